/* Reads a ship's timed burns and changes of spin. */
#include "orbit/ships/shipyard.h"

typedef struct {
    double start, duration;
    double force, delta_v, torque, spin_deg;
    const char *part, *about;
    Vec3d direction;
    AimFrame frame;
    int toward;
} BurnKeys;

static const char *const FRAMES[] = {"ship", "system", "orbit", NULL};

/* In pairs, along the axes of the track. */
static const char *const HEADINGS[] = {"outward", "inward",     "prograde", "retrograde",
                                       "normal",  "antinormal", NULL};

const Param BURN_PARAMS[] = {
    PARAM(BurnKeys, start, PARAM_DOUBLE, "0", 0, SHIP_MOST, "", "Its time."),
    PARAM(BurnKeys, duration, PARAM_DOUBLE, "0", 0, SHIP_MOST, "",
          "With 0, a \"delta_v\" or a \"spin_deg\" comes at once."),
    PARAM(BurnKeys, force, PARAM_DOUBLE, NULL, -SHIP_MOST, SHIP_MOST, "",
          "A burn has this or one of the next three."),
    PARAM(BurnKeys, delta_v, PARAM_DOUBLE, NULL, -SHIP_MOST, SHIP_MOST, "",
          "The speed that it adds to the ship."),
    PARAM(BurnKeys, torque, PARAM_DOUBLE, NULL, -SHIP_MOST, SHIP_MOST, "", "About its direction."),
    PARAM(BurnKeys, spin_deg, PARAM_DOUBLE, NULL, -SHIP_MOST, SHIP_MOST, "deg",
          "The spin that it adds about its direction, in a unit of time."),
    PARAM(BurnKeys, part, PARAM_TEXT, NULL, 0, 0, "",
          "The part that it acts on. Default: the whole ship, evenly."),
    PARAM(BurnKeys, direction, PARAM_VECTOR, NULL, -SHIP_MOST, SHIP_MOST, "",
          "In its frame. Default: z."),
    PARAM(BurnKeys, frame, PARAM_CHOICE, NULL, 0, 0, "",
          "The orbit's axes are radial, along the track and normal. Default: ship.",
          .choices = FRAMES),
    PARAM(BurnKeys, toward, PARAM_CHOICE, NULL, 0, 0, "", "In place of a direction and a frame.",
          .choices = HEADINGS),
    PARAM(BurnKeys, about, PARAM_TEXT, NULL, 0, 0, "",
          "The body of that orbit. Default: the one whose tide is then the strongest."),
    {0},
};

static bool burn_aim(Shipyard *yard, const ShipyardEntry *entry, const BurnKeys *keys, Burn *burn) {
    burn->frame = keys->frame;
    burn->amount = isnan(keys->direction.x) ? vec3d(0, 0, 1) : vec3d_unit(keys->direction);
    if (json_member(entry->node, "toward")) {
        if (!isnan(keys->direction.x) || json_member(entry->node, "frame")) {
            return SHIPYARD_FAIL(yard, entry, "toward",
                                 "give \"toward\", or \"direction\" and \"frame\", but not both");
        }
        const int axis = keys->toward / 2;
        burn->frame = AIM_TRACK;
        burn->amount =
            vec3d_scale(vec3d(axis == 0, axis == 1, axis == 2), keys->toward % 2 ? -1 : 1);
    }
    if (vec3d_length(burn->amount) < 0.5) {
        return SHIPYARD_FAIL(yard, entry, "direction", "\"direction\" has no length; give it one");
    }
    if (burn->frame >= AIM_ORBIT && yard->armada->rigging->launches[burn->ship].around < 0) {
        return SHIPYARD_FAIL(yard, entry, "toward",
                             "no body has mass, so there is no orbit to steer by; give a "
                             "\"direction\" in the ship's or the system's frame");
    }
    burn->about = keys->about ? shipyard_body(yard, entry, "about") : -1;
    return !keys->about || burn->about >= 0;
}

bool burn_read(Shipyard *yard, const ShipyardEntry *entry) {
    BurnKeys keys = {0};
    if (!shipyard_keys(yard, entry, BURN_PARAMS, &keys)) {
        return false;
    }
    Rigging *rigging = yard->armada->rigging;
    if (rigging->burn_count == ARMADA_MOST_BURNS) {
        return SHIPYARD_FAIL(yard, entry, "start", "the ships may have %d burns in all",
                             ARMADA_MOST_BURNS);
    }
    Burn burn = {.ship = yard->armada->ship_count - 1,
                 .part = keys.part ? shipyard_part(yard, entry, "part") : -1,
                 .start = keys.start,
                 .end = keys.start + keys.duration};
    if ((keys.part && burn.part < 0) || !burn_aim(yard, entry, &keys, &burn)) {
        return false;
    }
    const double amounts[] = {keys.force, keys.delta_v, keys.torque,
                              keys.spin_deg * PRECISE_DEGREE};
    int stated = 0;
    for (BurnKind kind = BURN_FORCE; kind <= BURN_SPIN; kind++) {
        if (!isnan(amounts[kind])) {
            stated++;
            burn.kind = kind;
        }
    }
    if (stated != 1) {
        return SHIPYARD_FAIL(yard, entry, "force",
                             "give one of \"force\", \"delta_v\", \"torque\" and \"spin_deg\"");
    }
    if (burn.end == burn.start && (burn.kind == BURN_FORCE || burn.kind == BURN_TORQUE)) {
        return SHIPYARD_FAIL(yard, entry, "duration", "a force or a torque needs a \"duration\"");
    }
    burn.amount = vec3d_scale(burn.amount, amounts[burn.kind]);
    rigging->burns[rigging->burn_count++] = burn;
    return true;
}
