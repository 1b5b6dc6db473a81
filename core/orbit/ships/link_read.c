/* Reads the links between a ship's parts. One that can neither give nor break is a weld. */
#include "orbit/ships/shipyard.h"

typedef struct {
    const char *from, *to;
    Vec3d from_at, to_at;
    double length, stiffness, damping, breaking_load;
    double twist_deg, twist_stiffness, twist_damping, bend_stiffness, bend_damping;
} LinkKeys;

const Param LINK_PARAMS[] = {
    PARAM(LinkKeys, from, PARAM_TEXT, NULL, 0, 0, "", "A part.", .required = true),
    PARAM(LinkKeys, to, PARAM_TEXT, NULL, 0, 0, "", "Another.", .required = true),
    PARAM(LinkKeys, from_at, PARAM_VECTOR, "[0, 0, 0]", -SHIP_MOST, SHIP_MOST, "",
          "Where it holds the first, in that part's own axes."),
    PARAM(LinkKeys, to_at, PARAM_VECTOR, "[0, 0, 0]", -SHIP_MOST, SHIP_MOST, "",
          "Where it holds the second."),
    PARAM(LinkKeys, length, PARAM_DOUBLE, NULL, SHIP_LEAST, SHIP_MOST, "",
          "At rest. Default: as built."),
    PARAM(LinkKeys, stiffness, PARAM_DOUBLE, NULL, 0, SHIP_MOST, "",
          "Force for a unit of stretch. Default: rigid."),
    PARAM(LinkKeys, damping, PARAM_DOUBLE, "0", 0, SHIP_MOST, "",
          "Force for a unit of its speed of stretching."),
    PARAM(LinkKeys, twist_deg, PARAM_DOUBLE, "0", -180, 180, "deg",
          "At rest, the second part is turned so far about the link from how it is built."),
    PARAM(LinkKeys, twist_stiffness, PARAM_DOUBLE, NULL, 0, SHIP_MOST, "",
          "Torque for a radian of twist; 0 makes an axle. Default: rigid, unless its ends swivel."),
    PARAM(LinkKeys, twist_damping, PARAM_DOUBLE, "0", 0, SHIP_MOST, "",
          "Torque for a unit of its rate of twisting."),
    PARAM(LinkKeys, bend_stiffness, PARAM_DOUBLE, NULL, 0, SHIP_MOST, "",
          "Torque for a radian of bend at each end; 0 lets both swivel. Default: rigid."),
    PARAM(LinkKeys, bend_damping, PARAM_DOUBLE, "0", 0, SHIP_MOST, "",
          "Torque for a unit of its rate of bending."),
    PARAM(LinkKeys, breaking_load, PARAM_DOUBLE, NULL, 0, SHIP_MOST, "",
          "The force, in any direction, that breaks it. Default: none does."),
    {0},
};

static bool is_weld(const LinkKeys *keys) {
    return isnan(keys->length) && isnan(keys->stiffness) && keys->twist_deg == 0 &&
           isnan(keys->twist_stiffness) && isnan(keys->bend_stiffness) &&
           isnan(keys->breaking_load);
}

bool link_read(Shipyard *yard, const ShipyardEntry *entry) {
    LinkKeys keys = {0};
    if (!shipyard_keys(yard, entry, LINK_PARAMS, &keys)) {
        return false;
    }
    const int from = shipyard_part(yard, entry, "from");
    const int to = from < 0 ? -1 : shipyard_part(yard, entry, "to");
    if (to < 0) {
        return false;
    }
    if (from == to) {
        return SHIPYARD_FAIL(yard, entry, "to", "joins a part to itself; name another");
    }
    yard->built[from].is_linked = true;
    yard->built[to].is_linked = true;
    if (is_weld(&keys)) {
        forest_join(&yard->welds, (uint32_t)from, (uint32_t)to, false);
        return true;
    }
    Rigging *rigging = yard->armada->rigging;
    if (rigging->link_count == ARMADA_MOST_LINKS) {
        return SHIPYARD_FAIL(yard, entry, "from",
                             "the ships may have %d links that give, turn or break; weld the rest",
                             ARMADA_MOST_LINKS);
    }
    const Vec3d start = emplacement_point(&yard->built[from].emplacement, keys.from_at);
    const Vec3d end = emplacement_point(&yard->built[to].emplacement, keys.to_at);
    const Vec3d along = vec3d_sub(end, start);
    if (vec3d_length(along) < 1e-6 * rigging->mounts[from].size) {
        return SHIPYARD_FAIL(yard, entry, "to",
                             "its ends are at one point, so it has no direction; move one with "
                             "\"from_at\" or \"to_at\"");
    }
    const Basis axes = attitude_along(along, vec3d(1, 0, 0));
    rigging->links[rigging->link_count++] = (ShipLink){
        .parts = {from, to},
        .ends = {{start, axes}, {end, axes}},
        .length = stated_or(keys.length, vec3d_length(along)),
        .twist = keys.twist_deg * PRECISE_DEGREE,
        .stretch = {stated_or(keys.stiffness, HUGE_VAL), keys.damping},
        .bend = {stated_or(keys.bend_stiffness, HUGE_VAL), keys.bend_damping},
        .turn = {stated_or(keys.twist_stiffness, keys.bend_stiffness == 0 ? 0 : HUGE_VAL),
                 keys.twist_damping},
        .breaking_load = stated_or(keys.breaking_load, HUGE_VAL)};
    return true;
}
