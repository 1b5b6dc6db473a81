/* Reads a system's ropes. */
#include "base/memory.h"
#include "base/suggest.h"
#include "math/hash.h"
#include "orbit/ships/shipyard.h"

#include <string.h>

/* A rope's mass and radius, unless stated, as shares of those of the lighter part that it holds. */
static const double USUAL_MASS = 0.01;
static const double USUAL_RADIUS = 0.04;

typedef struct {
    const char *name, *from, *to;
    Vec3d from_at, to_at;
    double site_deg[2];
    double length, mass, radius, stiffness, damping, breaking_load, breeze, gust_time;
    int knots, passes;
    float color[3];
} TetherKeys;

const Param TETHER_PARAMS[] = {
    PARAM(TetherKeys, name, PARAM_TEXT, NULL, 0, 0, "", "Default: rope-1, rope-2 and so on."),
    PARAM(TetherKeys, from, PARAM_TEXT, NULL, 0, 0, "",
          "A part, as SHIP/PART; or a ship, for its first part.", .required = true),
    PARAM(TetherKeys, to, PARAM_TEXT, NULL, 0, 0, "",
          "The same, or a body. Without it, the end is free."),
    PARAM(TetherKeys, from_at, PARAM_VECTOR, "[0, 0, 0]", -SHIP_MOST, SHIP_MOST, "",
          "Where it is tied, in that part's own axes."),
    PARAM(TetherKeys, to_at, PARAM_VECTOR, "[0, 0, 0]", -SHIP_MOST, SHIP_MOST, "",
          "The same. A free end starts in this direction, in the first part's axes, or else along "
          "-z."),
    PARAM(TetherKeys, site_deg, PARAM_PAIR, NULL, -360, 360, "deg",
          "The latitude and longitude at which it is tied to a body's surface."),
    PARAM(TetherKeys, length, PARAM_DOUBLE, NULL, SHIP_LEAST, SHIP_MOST, "",
          "Default: the distance between its ends at time 0."),
    PARAM(TetherKeys, knots, PARAM_INT, "17", 3, 1024, "", "Its ends included."),
    PARAM(TetherKeys, mass, PARAM_DOUBLE, NULL, SHIP_LEAST, SHIP_MOST, "",
          "Default: a hundredth of the lighter part that it holds."),
    PARAM(TetherKeys, radius, PARAM_DOUBLE, NULL, SHIP_LEAST, SHIP_MOST, "",
          "As it is drawn. Default: by the size of that part."),
    PARAM(TetherKeys, color, PARAM_COLOR, "\"#e6e2d6\"", 0, 1, "", "As it is drawn."),
    PARAM(TetherKeys, stiffness, PARAM_DOUBLE, NULL, SHIP_LEAST, SHIP_MOST, "",
          "Force for a unit of stretch. Default: it does not stretch."),
    PARAM(TetherKeys, damping, PARAM_DOUBLE, "0", 0, SHIP_MOST, "",
          "The rate at which it loses its motion relative to its ends."),
    PARAM(TetherKeys, passes, PARAM_INT, "8", 1, 1024, "",
          "Over its links in a step, before a sturdier way takes over."),
    PARAM(TetherKeys, breaking_load, PARAM_DOUBLE, NULL, 0, SHIP_MOST, "",
          "The tension that parts it. Default: none does."),
    PARAM(TetherKeys, breeze, PARAM_DOUBLE, "0", 0, SHIP_MOST, "",
          "The acceleration of a noise that stirs it."),
    PARAM(TetherKeys, gust_time, PARAM_DOUBLE, "4", SHIP_LEAST, SHIP_MOST, "",
          "How long a gust of that lasts."),
    {0},
};

static int part_named(const Armada *armada, Suggestion *suggestion) {
    for (int i = 0; i < armada->part_count; i++) {
        const ShipPart *part = &armada->parts[i];
        if (strcmp(part->name, suggestion->wrong) == 0 ||
            strcmp(armada->ships[part->ship].name, suggestion->wrong) == 0) {
            return i;
        }
        suggestion_offer(suggestion, part->name);
    }
    return -1;
}

static bool end_tie(Shipyard *yard, const ShipyardEntry *entry, const char *key, Vec3d at,
                    TetherEnd *end) {
    Suggestion suggestion = {.wrong = json_text(entry->node, key)};
    *end = (TetherEnd){.part = part_named(yard->armada, &suggestion), .body = -1};
    if (end->part < 0) {
        return SHIPYARD_FAIL(yard, entry, key, "no ship or part is named \"%.80s\"; %s",
                             suggestion.wrong,
                             yard->armada->part_count ? suggestion_advice(&suggestion)
                                                      : "a rope needs one of \"ships\"");
    }
    end->at = emplacement_point(&yard->armada->rigging->mounts[end->part].emplacement, at);
    return true;
}

static bool far_end_read(Shipyard *yard, const ShipyardEntry *entry, const TetherKeys *keys,
                         TetherEnd ends[2]) {
    ends[1] = (TetherEnd){.part = -1, .body = -1};
    if (!keys->to) {
        const Vec3d toward = vec3d_length(keys->to_at) > 0 ? keys->to_at : vec3d(0, 0, -1);
        ends[1].at = basis_out_of(&yard->armada->rigging->mounts[ends[0].part].emplacement.axes,
                                  vec3d_unit(toward));
        return !isnan(keys->length) ||
               SHIPYARD_FAIL(yard, entry, "from", "a rope with no \"to\" needs a \"length\"");
    }
    Error ignored;
    if (roster_find(yard->roster, keys->to, &ignored) < 0) {
        return end_tie(yard, entry, "to", keys->to_at, &ends[1]);
    }
    ends[1].body = shipyard_body(yard, entry, "to");
    ends[1].at = attitude_of_site(keys->site_deg).z;
    return ends[1].body >= 0 && shipyard_check_site(yard, entry, keys->site_deg);
}

bool tether_read(Shipyard *yard, const ShipyardEntry *entry) {
    Armada *armada = yard->armada;
    TetherKeys keys = {0};
    TetherEnd ends[2];
    if (!shipyard_keys(yard, entry, TETHER_PARAMS, &keys) ||
        !end_tie(yard, entry, "from", keys.from_at, &ends[0]) ||
        !far_end_read(yard, entry, &keys, ends)) {
        return false;
    }
    if (armada->knot_count + keys.knots > ARMADA_MOST_KNOTS) {
        return SHIPYARD_FAIL(yard, entry, "knots", "the ropes may have %d knots in all",
                             ARMADA_MOST_KNOTS);
    }
    const bool is_second_lighter =
        ends[1].part >= 0 && armada->parts[ends[1].part].mass < armada->parts[ends[0].part].mass;
    const int lighter = ends[is_second_lighter].part;
    const int index = armada->tether_count++;
    Tether *tether = &armada->tethers[index];
    *tether = (Tether){
        .name = keys.name ? keys.name : shipyard_keep(yard, text_new("rope-%d", index + 1)),
        .first_knot = armada->knot_count,
        .knot_count = keys.knots,
        .radius = stated_or(keys.radius, USUAL_RADIUS * armada->rigging->mounts[lighter].size)};
    memcpy(tether->color, keys.color, sizeof tether->color);
    armada->knot_count += keys.knots;
    armada->rigging->cordages[index] =
        (Cordage){.ends = {ends[0], ends[1]},
                  .length = keys.length,
                  .mass = stated_or(keys.mass, USUAL_MASS * armada->parts[lighter].mass),
                  .stiffness = stated_or(keys.stiffness, HUGE_VAL),
                  .damping = keys.damping,
                  .breaking_load = stated_or(keys.breaking_load, HUGE_VAL),
                  .passes = keys.passes,
                  .breeze = keys.breeze,
                  .gust_time = keys.gust_time,
                  .seed = hash_text(yard->preset->settings.seed, tether->name)};
    return true;
}
