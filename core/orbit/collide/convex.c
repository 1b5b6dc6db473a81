/* What each kind of shape knows of itself: its farthest points. */
#include "orbit/collide/convex.h"

#include "orbit/unfused.h"

static double signed_as(double size, double sign) {
    return sign < 0 ? -size : size;
}

static Vec3d rim_support(double radius, double z, Vec3d toward) {
    const double across = sqrt(toward.x * toward.x + toward.y * toward.y);
    return across > 1e-150 ? vec3d(radius * (toward.x / across), radius * (toward.y / across), z)
                           : vec3d(radius, 0, z);
}

static Vec3d box_support(const Convex *shape, Vec3d toward) {
    return vec3d(signed_as(shape->half.x, toward.x), signed_as(shape->half.y, toward.y),
                 signed_as(shape->half.z, toward.z));
}

static Vec3d sphere_support(const Convex *shape, Vec3d toward) {
    (void)shape;
    (void)toward;
    return vec3d(0, 0, 0);
}

static Vec3d capsule_support(const Convex *shape, Vec3d toward) {
    return vec3d(0, 0, signed_as(maxd(shape->half.z - shape->half.x, 0), toward.z));
}

static Vec3d cylinder_support(const Convex *shape, Vec3d toward) {
    return rim_support(shape->half.x, signed_as(shape->half.z, toward.z), toward);
}

static Vec3d cone_support(const Convex *shape, Vec3d toward) {
    const Vec3d rim = rim_support(shape->half.x, -shape->half.z, toward);
    return vec3d_dot(rim, toward) > shape->half.z * toward.z ? rim : vec3d(0, 0, shape->half.z);
}

static Vec3d hull_support(const Convex *shape, Vec3d toward) {
    Vec3d farthest = vec3d(0, 0, 0);
    double most = -(double)INFINITY;
    for (int i = 0; i < shape->point_count; i++) {
        const Vec3d point = shape->points[i];
        const double height = unfused_dot(point, toward);
        if (height > most) {
            most = height;
            farthest = point;
        }
    }
    return farthest;
}

static Vec3d (*const CORE_SUPPORTS[])(const Convex *, Vec3d) = {
    [CONVEX_BOX] = box_support,         [CONVEX_SPHERE] = sphere_support,
    [CONVEX_CAPSULE] = capsule_support, [CONVEX_CYLINDER] = cylinder_support,
    [CONVEX_CONE] = cone_support,       [CONVEX_HULL] = hull_support,
};

Vec3d convex_core_support(const Convex *shape, Vec3d toward) {
    return CORE_SUPPORTS[shape->kind](shape, toward);
}

double convex_rounding(const Convex *shape) {
    return shape->kind == CONVEX_SPHERE || shape->kind == CONVEX_CAPSULE ? shape->half.x : 0;
}

Vec3d convex_support(const PlacedConvex *convex, Vec3d toward) {
    const Vec3d core = convex_core_support(convex->shape, basis_into(&convex->axes, toward));
    return vec3d_add(convex->at, vec3d_step(basis_out_of(&convex->axes, core), vec3d_unit(toward),
                                            convex_rounding(convex->shape)));
}

double convex_reach(const Convex *shape) {
    if (shape->kind != CONVEX_HULL) {
        return vec3d_length(convex_core_support(shape, vec3d(1, 0, -1))) + convex_rounding(shape);
    }
    double most = 0;
    for (int i = 0; i < shape->point_count; i++) {
        most = maxd(most, vec3d_dot(shape->points[i], shape->points[i]));
    }
    return sqrt(most);
}
