/* A hull has no list of faces. A plane is laid on its top point, and tipped by the least angle
 * until it meets a second, and then a third. */
#include "orbit/collide/footing.h"

#include "base/array.h"

/* The sine of the steepest tilt at which an edge or a face still counts. */
static const double STEEPEST = 0.85;

/* Of a hull's reach: points this near are one, or in one plane. A model's come from floats. */
static const double FLATNESS = 1e-5;

/* Of the turn from one corner of a disc to the next. */
static const double STEP_COSINE = 0.92387953251128674, STEP_SINE = 0.38268343236508977;

static Vec3d across(Vec3d v, Vec3d unit) {
    return vec3d_step(v, unit, -vec3d_dot(v, unit));
}

static Vec3d turned_a_step(Vec3d v, Vec3d axis) {
    return vec3d_step(vec3d_scale(v, STEP_COSINE), vec3d_cross(axis, v), STEP_SINE);
}

static ConvexFooting edge_footing(Vec3d from, Vec3d to, Vec3d toward) {
    const Vec3d along = vec3d_unit(vec3d_sub(to, from));
    const bool counts = vec3d_dot(along, along) > 0.5 && fabs(vec3d_dot(along, toward)) < STEEPEST;
    return (ConvexFooting){counts ? 2 : 0, {from, to}, vec3d_unit(across(toward, along))};
}

static ConvexFooting disc_footing(Vec3d rim, Vec3d toward) {
    ConvexFooting footing = {.count = FOOTING_MOST_CORNERS,
                             .facing = {0, 0, toward.z < 0 ? -1 : 1}};
    Vec3d spoke = vec3d(rim.x, rim.y, 0);
    for (int i = 0; i < footing.count; i++) {
        footing.corners[i] = vec3d(spoke.x, spoke.y, rim.z);
        spoke = turned_a_step(spoke, footing.facing);
    }
    return footing;
}

/* The point on which the plane through `top` would first land, if it turned about `hinge`, or with
 * a hinge of zero in any way. NULL if that is too steep. */
static const Vec3d *landing_find(const Convex *hull, Vec3d top, Vec3d facing, Vec3d hinge,
                                 double near) {
    const Vec3d *landing = NULL;
    double least = STEEPEST;
    for (int i = 0; i < hull->point_count; i++) {
        const Vec3d arm = across(vec3d_sub(hull->points[i], top), hinge);
        const double length = vec3d_length(arm);
        if (length > near && -vec3d_dot(arm, facing) < least * length) {
            least = -vec3d_dot(arm, facing) / length;
            landing = &hull->points[i];
        }
    }
    return landing;
}

/* The points in the plane that lie farthest in each of a ring of directions are in order. */
static ConvexFooting face_footing(const Convex *hull, Vec3d top, Vec3d facing, Vec3d along,
                                  double near) {
    Vec3d spokes[FOOTING_MOST_CORNERS];
    double most[FOOTING_MOST_CORNERS];
    Vec3d farthest[FOOTING_MOST_CORNERS];
    for (int k = 0; k < FOOTING_MOST_CORNERS; k++) {
        spokes[k] = k ? turned_a_step(spokes[k - 1], facing) : along;
        most[k] = 0;
        farthest[k] = top;
    }
    for (int i = 0; i < hull->point_count; i++) {
        const Vec3d arm = vec3d_sub(hull->points[i], top);
        if (vec3d_dot(arm, facing) < -near) {
            continue;
        }
        for (int k = 0; k < FOOTING_MOST_CORNERS; k++) {
            const double reach = vec3d_dot(arm, spokes[k]);
            farthest[k] = reach > most[k] ? hull->points[i] : farthest[k];
            most[k] = maxd(reach, most[k]);
        }
    }
    ConvexFooting footing = {.count = 1, .corners = {farthest[0]}, .facing = facing};
    for (int k = 1; k < FOOTING_MOST_CORNERS; k++) {
        if (vec3d_chord2(farthest[k], footing.corners[footing.count - 1]) > 4 * near * near &&
            vec3d_chord2(farthest[k], footing.corners[0]) > 4 * near * near) {
            footing.corners[footing.count++] = farthest[k];
        }
    }
    return footing;
}

static ConvexFooting hull_footing(const Convex *hull, Vec3d toward) {
    const double near = FLATNESS * convex_reach(hull);
    const Vec3d top = convex_core_support(hull, toward);
    const Vec3d *second = landing_find(hull, top, toward, vec3d(0, 0, 0), near);
    if (!second) {
        return (ConvexFooting){0};
    }
    const Vec3d hinge = vec3d_unit(vec3d_sub(*second, top));
    Vec3d facing = vec3d_unit(across(toward, hinge));
    const Vec3d *third = landing_find(hull, top, facing, hinge, near);
    if (third) {
        facing = vec3d_unit(across(facing, vec3d_unit(across(vec3d_sub(*third, top), hinge))));
    }
    return face_footing(hull, top, facing, hinge, near);
}

static ConvexFooting box_footing(const Convex *box, Vec3d toward) {
    static const double ROUND[][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    const Basis sides[] = {{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}},
                           {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
                           {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const Basis *side = sides;
    for (int i = 1; i < COUNT_OF(sides); i++) {
        const bool is_nearer =
            fabs(vec3d_dot(sides[i].z, toward)) > fabs(vec3d_dot(side->z, toward));
        side = is_nearer ? &sides[i] : side;
    }
    const double sign = vec3d_dot(side->z, toward) < 0 ? -1 : 1;
    const Vec3d half = basis_into(side, box->half);
    ConvexFooting footing = {.count = COUNT_OF(ROUND), .facing = vec3d_scale(side->z, sign)};
    for (int i = 0; i < footing.count; i++) {
        footing.corners[i] = basis_out_of(
            side, vec3d(sign * ROUND[i][0] * half.x, ROUND[i][1] * half.y, sign * half.z));
    }
    /* The side of a plate or a rod. */
    const double near = FLATNESS * maxd(half.x, half.y);
    return mind(half.x, half.y) > near
               ? footing
               : edge_footing(footing.corners[0], footing.corners[2], toward);
}

static ConvexFooting capsule_footing(const Convex *capsule, Vec3d toward) {
    const Vec3d end = convex_core_support(capsule, vec3d(0, 0, 1));
    const Vec3d skin = vec3d_scale(vec3d_unit(vec3d(toward.x, toward.y, 0)), capsule->half.x);
    return edge_footing(vec3d_sub(skin, end), vec3d_add(skin, end), toward);
}

static ConvexFooting cylinder_footing(const Convex *cylinder, Vec3d toward) {
    const Vec3d rim = convex_core_support(cylinder, toward);
    return toward.z * toward.z > 0.5 ? disc_footing(rim, toward)
                                     : edge_footing(rim, vec3d(rim.x, rim.y, -rim.z), toward);
}

static ConvexFooting cone_footing(const Convex *cone, Vec3d toward) {
    const Vec3d rim = convex_core_support(cone, vec3d(toward.x, toward.y, -1));
    const ConvexFooting slant = edge_footing(rim, vec3d(0, 0, cone->half.z), toward);
    return -toward.z > vec3d_dot(slant.facing, toward) ? disc_footing(rim, toward) : slant;
}

static ConvexFooting (*const FOOTINGS[])(const Convex *, Vec3d) = {
    [CONVEX_BOX] = box_footing,         [CONVEX_SPHERE] = capsule_footing,
    [CONVEX_CAPSULE] = capsule_footing, [CONVEX_CYLINDER] = cylinder_footing,
    [CONVEX_CONE] = cone_footing,       [CONVEX_HULL] = hull_footing,
};

ConvexFooting convex_footing(const Convex *shape, Vec3d toward) {
    return FOOTINGS[shape->kind](shape, toward);
}
