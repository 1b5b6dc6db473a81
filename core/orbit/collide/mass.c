/* The centre and the inertia of each kind of shape, from the means of its coordinates' products. */
#include "orbit/collide/convex.h"

#include "orbit/collide/polytope.h"

/* In steps of the lattice: a hull that is thinner is flat. */
static const double THINNEST = 16;

/* `spread` holds the means of xx, xy and so on, about the centre. */
static ConvexMass mass_of(Vec3d center, const Vec3d spread[3]) {
    const Vec3d x = spread[0];
    const Vec3d y = spread[1];
    const Vec3d z = spread[2];
    return (ConvexMass){center,
                        {{y.y + z.z, 0 - x.y, 0 - x.z},
                         {0 - x.y, x.x + z.z, 0 - y.z},
                         {0 - x.z, 0 - y.z, x.x + y.y}}};
}

static ConvexMass upright_mass(double center_z, double xx, double yy, double zz) {
    return mass_of(vec3d(0, 0, center_z), (Vec3d[]){{xx, 0, 0}, {0, yy, 0}, {0, 0, zz}});
}

static ConvexMass box_mass(const Convex *shape) {
    const Vec3d half = shape->half;
    return upright_mass(0, half.x * half.x / 3, half.y * half.y / 3, half.z * half.z / 3);
}

/* A tube, and half a ball at each end, whose own centre lies 3/8 of the radius out. */
static ConvexMass capsule_mass(const Convex *shape) {
    const double r = shape->half.x;
    const double h = convex_core_support(shape, vec3d(0, 0, 1)).z;
    const double tube = h > 0 ? h / (h + 2 * r / 3) : 0;
    const double xx = r * r * mixd(1.0 / 5, 1.0 / 4, tube);
    return upright_mass(0, xx, xx, mixd(h * h + 0.75 * h * r + r * r / 5, h * h / 3, tube));
}

static ConvexMass cylinder_mass(const Convex *shape) {
    const double xx = shape->half.x * shape->half.x / 4;
    return upright_mass(0, xx, xx, shape->half.z * shape->half.z / 3);
}

static ConvexMass cone_mass(const Convex *shape) {
    const double xx = 0.15 * shape->half.x * shape->half.x;
    return upright_mass(-shape->half.z / 2, xx, xx, 0.15 * shape->half.z * shape->half.z);
}

/* False if it is flat. */
static bool polytope_wrap(Polytope *polytope, const Convex *hull, double scale) {
    Vec3d start[4] = {lattice_point(convex_core_support(hull, vec3d(1, 0, 0)), scale)};
    for (int count = 1; count < 4; count++) {
        const Vec3d way = polytope_way_out(start, count);
        double most = 0;
        for (int sign = -1; sign <= 1; sign += 2) {
            const Vec3d at =
                lattice_point(convex_core_support(hull, vec3d_scale(way, sign)), scale);
            const double height = fabs(vec3d_dot(vec3d_sub(at, start[0]), way));
            start[count] = height > most ? at : start[count];
            most = maxd(height, most);
        }
        if (most < THINNEST) {
            return false;
        }
    }
    polytope_begin(polytope, start);
    for (int i = 0; i < hull->point_count; i++) {
        polytope_add(polytope, lattice_point(hull->points[i], scale));
    }
    return true;
}

static void spread_add(Vec3d spread[3], Vec3d v, double weight) {
    spread[0] = vec3d_step(spread[0], v, weight * v.x);
    spread[1] = vec3d_step(spread[1], v, weight * v.y);
    spread[2] = vec3d_step(spread[2], v, weight * v.z);
}

/* Tetrahedra from one corner to each facet. Over one with corners 0, a, b and c, whose sum is s,
 * the mean of r is s / 4 and that of r rᵀ is (a aᵀ + b bᵀ + c cᵀ + s sᵀ) / 20. */
static ConvexMass hull_mass(const Convex *shape) {
    const double scale = lattice_scale(convex_reach(shape));
    Polytope polytope;
    if (!polytope_wrap(&polytope, shape, scale)) {
        return box_mass(shape);
    }
    double volume = 0;
    Vec3d center = {0};
    Vec3d spread[3] = {0};
    for (int i = 0; i < polytope.facet_count; i++) {
        Vec3d at[4] = {0};
        for (int k = 0; k < 3; k++) {
            at[k] = vec3d_sub(polytope.points[polytope.facets[i].corners[k]], polytope.points[0]);
            at[3] = vec3d_add(at[3], at[k]);
        }
        const double weight = lattice_triple(at[0], at[1], at[2]);
        volume += weight;
        center = vec3d_step(center, at[3], weight / 4 / scale);
        for (int k = 0; k < 4; k++) {
            spread_add(spread, vec3d_scale(at[k], 1 / scale), weight / 20);
        }
    }
    center = vec3d_scale(center, 1 / volume);
    for (int k = 0; k < 3; k++) {
        spread[k] = vec3d_scale(spread[k], 1 / volume);
    }
    spread_add(spread, center, -1);
    return mass_of(vec3d_step(center, polytope.points[0], 1 / scale), spread);
}

static ConvexMass (*const MASSES[])(const Convex *) = {
    [CONVEX_BOX] = box_mass,         [CONVEX_SPHERE] = capsule_mass,
    [CONVEX_CAPSULE] = capsule_mass, [CONVEX_CYLINDER] = cylinder_mass,
    [CONVEX_CONE] = cone_mass,       [CONVEX_HULL] = hull_mass,
};

ConvexMass convex_mass(const Convex *shape) {
    return MASSES[shape->kind](shape);
}
