/* Reads the ships of a system, and how each starts. */
#include "base/memory.h"
#include "base/suggest.h"
#include "orbit/ships/shipyard.h"

#include <string.h>

typedef enum { ATTITUDE_SYSTEM, ATTITUDE_ORBIT } AttitudeFrame;

typedef struct {
    const char *name, *beside, *on;
    cJSON *parts, *links, *burns;
    double site_deg[2], height;
    Vec3d attitude_deg, spin_deg;
    AttitudeFrame frame;
    bool turn_with_orbit, label, trail;
    Whereabouts whereabouts;
} ShipKeys;

static const char *const FRAMES[] = {"system", "orbit", NULL};

const Param SHIP_PARAMS[] = {
    PARAM(ShipKeys, name, PARAM_TEXT, NULL, 0, 0, "", "Default: ship-1, ship-2 and so on."),
    PARAM(ShipKeys, parts, PARAM_LIST, NULL, 0, 0, "", "What it is made of.", .required = true),
    PARAM(ShipKeys, links, PARAM_LIST, NULL, 0, 0, "",
          "What joins them. A part that no link names is welded to the one before it."),
    PARAM(ShipKeys, burns, PARAM_LIST, NULL, 0, 0, "", "Timed forces and torques."),
    PARAM(ShipKeys, beside, PARAM_TEXT, NULL, 0, 0, "",
          "An earlier ship. Then \"position\" and \"velocity\" are from it, in the turning axes of "
          "its orbit."),
    PARAM(ShipKeys, on, PARAM_TEXT, NULL, 0, 0, "",
          "A body on whose surface it starts, at \"site_deg\", which it then needs. Its attitude "
          "and its \"velocity\" over the ground are in the axes east, north and up."),
    PARAM(ShipKeys, site_deg, PARAM_PAIR, NULL, -360, 360, "deg",
          "Its latitude and longitude there."),
    PARAM(ShipKeys, height, PARAM_DOUBLE, NULL, 0, SHIP_MOST, "",
          "Of its lowest point over that surface. Default: it stands on it."),
    PARAM(ShipKeys, attitude_deg, PARAM_VECTOR, "[0, 0, 0]", -360, 360, "deg",
          "About the x, then y, then z of its frame."),
    PARAM(ShipKeys, frame, PARAM_CHOICE, "\"system\"", 0, 0, "",
          "The orbit's axes are radial, along the track and normal.", .choices = FRAMES),
    PARAM(ShipKeys, spin_deg, PARAM_VECTOR, "[0, 0, 0]", -SHIP_MOST, SHIP_MOST, "deg",
          "In a unit of time, about its own axes, at time 0."),
    PARAM(ShipKeys, turn_with_orbit, PARAM_BOOL, "false", 0, 0, "",
          "Adds the spin with which its orbit's axes then turn."),
    PARAM(ShipKeys, label, PARAM_BOOL, "true", 0, 0, "", "Whether pictures may name it."),
    PARAM(ShipKeys, trail, PARAM_BOOL, "true", 0, 0, "", "Whether pictures may show its path."),
    {0},
};

static int ship_named(const Armada *armada, int count, Suggestion *suggestion) {
    for (int i = 0; i < count; i++) {
        if (strcmp(armada->ships[i].name, suggestion->wrong) == 0) {
            return i;
        }
        suggestion_offer(suggestion, armada->ships[i].name);
    }
    return -1;
}

static bool name_check(Shipyard *yard, const ShipyardEntry *entry, const char *name) {
    if (!*name || strchr(name, '/')) {
        return SHIPYARD_FAIL(yard, entry, "name",
                             "a ship's name cannot be empty or hold a \"/\", which sets off the "
                             "names of its parts");
    }
    Error ignored;
    Suggestion suggestion = {.wrong = name};
    return (ship_named(yard->armada, yard->armada->ship_count, &suggestion) < 0 &&
            roster_find(yard->roster, name, &ignored) < 0) ||
           SHIPYARD_FAIL(yard, entry, "name",
                         "a body or another ship is named \"%.80s\" too; rename one", name);
}

static int strongest_tide(const Roster *roster, Vec3d at) {
    int strongest = -1;
    double most = 0;
    for (int i = 0; i < roster->count; i++) {
        const double apart = maxd(vec3d_length(vec3d_sub(roster->bodies[i].at, at)), SHIP_LEAST);
        const double tide = roster->bodies[i].mass / (apart * apart * apart);
        if (tide > most) {
            most = tide;
            strongest = i;
        }
    }
    return strongest;
}

/* Gives the axes of its orbit, and their spin. With no orbit, they are the system's. */
static Basis launch_frame(const Roster *roster, const Departure *launch, Vec3d *spin) {
    *spin = vec3d(0, 0, 0);
    if (launch->around < 0) {
        return basis_unturned();
    }
    const Orbiter *body = &roster->bodies[launch->around];
    const Vec3d offset = vec3d_add(vec3d_sub(launch->at, body->at), launch->offset);
    const Vec3d velocity = vec3d_sub(launch->velocity, body->velocity);
    *spin = vec3d_scale(vec3d_cross(vec3d_unit(offset), velocity),
                        1 / maxd(vec3d_length(offset), SHIP_LEAST));
    return attitude_of_orbit(offset, velocity);
}

static bool launch_beside(Shipyard *yard, const ShipyardEntry *entry, const ShipKeys *keys,
                          Departure *launch) {
    Suggestion suggestion = {.wrong = keys->beside};
    const int other = ship_named(yard->armada, yard->armada->ship_count - 1, &suggestion);
    if (other < 0) {
        return SHIPYARD_FAIL(
            yard, entry, "beside", "no earlier ship is named \"%.80s\"; %s", keys->beside,
            yard->armada->ship_count > 1 ? suggestion_advice(&suggestion) : "put that one first");
    }
    *launch = yard->armada->rigging->launches[other];
    if (launch->ground >= 0) {
        return SHIPYARD_FAIL(yard, entry, "beside",
                             "\"%.80s\" starts on a body; give this ship \"on\" and \"site_deg\"",
                             keys->beside);
    }
    Vec3d spin;
    const Basis frame = launch_frame(yard->roster, launch, &spin);
    const Vec3d offset = basis_out_of(&frame, vector_or_zero(keys->whereabouts.position));
    const Vec3d drift = basis_out_of(&frame, vector_or_zero(keys->whereabouts.velocity));
    launch->offset = vec3d_add(launch->offset, offset);
    launch->velocity = vec3d_add(launch->velocity, vec3d_add(drift, vec3d_cross(spin, offset)));
    return true;
}

static bool launch_on(Shipyard *yard, const ShipyardEntry *entry, const ShipKeys *keys,
                      Departure *launch, Basis *frame) {
    launch->ground = shipyard_body(yard, entry, "on");
    if (launch->ground < 0 || !shipyard_check_site(yard, entry, keys->site_deg)) {
        return false;
    }
    if (yard->roster->bodies[launch->ground].radius <= 0) {
        return SHIPYARD_FAIL(yard, entry, "on", "\"%.80s\" has no surface; give it a \"radius\"",
                             keys->on);
    }
    if (vec3d_length(vector_or_zero(keys->whereabouts.position)) > 0) {
        return SHIPYARD_FAIL(yard, entry, "position",
                             "a ship on a body is placed by \"site_deg\" and \"height\"");
    }
    const Basis body = cohort_axes(roster_cohort(yard->roster, launch->ground), 0);
    const Basis site = attitude_of_site(keys->site_deg);
    *frame = attitude_within(&body, &site);
    launch->around = launch->ground;
    launch->up = frame->z;
    launch->height = stated_or(keys->height, 0);
    launch->velocity = basis_out_of(frame, vector_or_zero(keys->whereabouts.velocity));
    return true;
}

static bool launch_free(Shipyard *yard, const ShipyardEntry *entry, const ShipKeys *keys,
                        Departure *launch) {
    const WhereaboutsQuery query = {.json = yard->json,
                                    .node = entry->node,
                                    .path = entry->path,
                                    .roster = yard->roster,
                                    .G = yard->G};
    Orbiter state = {0};
    if (!whereabouts_settle(&keys->whereabouts, &query, &state, &launch->around, yard->error)) {
        return false;
    }
    launch->at = state.at;
    launch->velocity = state.velocity;
    launch->around = launch->around >= 0 ? launch->around : strongest_tide(yard->roster, state.at);
    return true;
}

static bool launch_read(Shipyard *yard, const ShipyardEntry *entry, const ShipKeys *keys) {
    const Whereabouts *where = &keys->whereabouts;
    if (!!keys->on + !!keys->beside + (where->around || where->orbit) > 1) {
        return SHIPYARD_FAIL(yard, entry, keys->on ? "on" : "beside",
                             "a ship starts \"on\" a body, \"beside\" a ship or \"around\" a body; "
                             "give one of them");
    }
    if (!keys->on && (json_member(entry->node, "site_deg") || !isnan(keys->height))) {
        return SHIPYARD_FAIL(yard, entry, "site_deg",
                             "\"site_deg\" and \"height\" need \"on\", which names the body");
    }
    Departure *launch = &yard->armada->rigging->launches[yard->armada->ship_count - 1];
    launch->ground = -1;
    Basis frame = basis_unturned();
    if (!(keys->on       ? launch_on(yard, entry, keys, launch, &frame)
          : keys->beside ? launch_beside(yard, entry, keys, launch)
                         : launch_free(yard, entry, keys, launch))) {
        return false;
    }
    Vec3d orbit_spin = {0};
    if (keys->frame == ATTITUDE_ORBIT || keys->turn_with_orbit) {
        if (keys->on || launch->around < 0) {
            return SHIPYARD_FAIL(yard, entry, keys->turn_with_orbit ? "turn_with_orbit" : "frame",
                                 "the ship starts on no orbit; put it \"around\" a body with mass");
        }
        const Basis orbit = launch_frame(yard->roster, launch, &orbit_spin);
        frame = keys->frame == ATTITUDE_ORBIT ? orbit : frame;
    }
    const Basis attitude = attitude_of_angles(keys->attitude_deg);
    launch->axes = attitude_within(&frame, &attitude);
    launch->spin =
        vec3d_step(basis_out_of(&launch->axes, vec3d_scale(keys->spin_deg, PRECISE_DEGREE)),
                   orbit_spin, keys->turn_with_orbit);
    return true;
}

static bool ship_read(Shipyard *yard, const ShipyardEntry *entry) {
    Armada *armada = yard->armada;
    ShipKeys keys = {0};
    const ParamBinding bindings[] = {{SHIP_PARAMS, &keys}, {WHEREABOUTS_PARAMS, &keys.whereabouts}};
    if (!params_read(yard->json, entry->node, entry->path, bindings, 2, yard->error)) {
        return false;
    }
    const char *name =
        keys.name ? keys.name : shipyard_keep(yard, text_new("ship-%d", armada->ship_count + 1));
    if (!name_check(yard, entry, name)) {
        return false;
    }
    if (!keys.parts->child) {
        return SHIPYARD_FAIL(yard, entry, "parts", "a ship needs a part, as in [{ \"mass\": 1 }]");
    }
    armada->ships[armada->ship_count++] = (Ship){
        .name = name, .first_part = armada->part_count, .label = keys.label, .trail = keys.trail};
    const int first_link = armada->rigging->link_count;
    if (!shipyard_each(yard, entry, "parts", keys.parts, part_read) ||
        !shipyard_each(yard, entry, "links", keys.links, link_read)) {
        return false;
    }
    ship_assemble(yard, first_link);
    return launch_read(yard, entry, &keys) &&
           shipyard_each(yard, entry, "burns", keys.burns, burn_read);
}

bool armada_read(Armada *armada, Preset *preset, cJSON *ships, cJSON *ropes, const Roster *roster,
                 double G, Error *error) {
    *armada = (Armada){0};
    const size_t ship_count = (size_t)cJSON_GetArraySize(ships);
    const size_t rope_count = (size_t)cJSON_GetArraySize(ropes);
    const size_t most_parts = ship_count ? ARMADA_MOST_PARTS : 1;
    Rigging *rigging = memory_new(1, sizeof *rigging);
    armada->rigging = rigging;
    armada->ships = memory_new(ship_count + 1, sizeof *armada->ships);
    armada->parts = memory_new(most_parts, sizeof *armada->parts);
    armada->tethers = memory_new(rope_count + 1, sizeof *armada->tethers);
    rigging->launches = memory_new(ship_count + 1, sizeof *rigging->launches);
    rigging->cordages = memory_new(rope_count + 1, sizeof *rigging->cordages);
    rigging->mounts = memory_new(most_parts, sizeof *rigging->mounts);
    rigging->rigids = memory_new(most_parts, sizeof *rigging->rigids);
    rigging->links = memory_new(ship_count ? ARMADA_MOST_LINKS : 1, sizeof *rigging->links);
    rigging->burns = memory_new(ship_count ? ARMADA_MOST_BURNS : 1, sizeof *rigging->burns);
    Shipyard yard = {.armada = armada,
                     .preset = preset,
                     .json = &preset->draft.json,
                     .roster = roster,
                     .G = G,
                     .built = memory_new(most_parts, sizeof *yard.built),
                     .welds = forest_new(most_parts),
                     .error = error};
    const bool is_read = shipyard_each(&yard, NULL, "ships", ships, ship_read) &&
                         shipyard_each(&yard, NULL, "ropes", ropes, tether_read);
    forest_free(&yard.welds);
    free(yard.built);
    return is_read;
}

int armada_list_flying(const Armada *armada, Orbiter *starts) {
    int count = 0;
    for (int i = 0; i < armada->ship_count; i++) {
        const Departure *launch = &armada->rigging->launches[i];
        if (launch->ground < 0) {
            starts[count++] = (Orbiter){.at = vec3d_add(launch->at, launch->offset),
                                        .velocity = launch->velocity};
        }
    }
    return count;
}

static void rigging_free(Rigging *rigging) {
    for (size_t i = 0; i < rigging->models.count; i++) {
        Maquette *model = ((Maquette **)rigging->models.items)[i];
        maquette_free(model);
        free(model);
    }
    for (size_t i = 0; i < rigging->blocks.count; i++) {
        free(((void **)rigging->blocks.items)[i]);
    }
    free(rigging->models.items);
    free(rigging->blocks.items);
    free(rigging->burns);
    free(rigging->links);
    free(rigging->rigids);
    free(rigging->mounts);
    free(rigging->cordages);
    free(rigging->launches);
    free(rigging);
}

void armada_free(Armada *armada) {
    if (armada->rigging) {
        rigging_free(armada->rigging);
    }
    free(armada->tethers);
    free(armada->parts);
    free(armada->ships);
    *armada = (Armada){0};
}
