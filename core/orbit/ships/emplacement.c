/* Turns, frames and inertia. */
#include "orbit/ships/emplacement.h"

enum { JACOBI_SWEEPS = 12 };

Basis attitude_within(const Basis *outer, const Basis *inner) {
    return (Basis){basis_out_of(outer, inner->x), basis_out_of(outer, inner->y),
                   basis_out_of(outer, inner->z)};
}

Basis attitude_seen_from(const Basis *outer, const Basis *axes) {
    return (Basis){basis_into(outer, axes->x), basis_into(outer, axes->y),
                   basis_into(outer, axes->z)};
}

Vec3d emplacement_point(const Emplacement *emplacement, Vec3d own) {
    return vec3d_add(emplacement->at, basis_out_of(&emplacement->axes, own));
}

Emplacement emplacement_within(const Emplacement *outer, const Emplacement *inner) {
    return (Emplacement){emplacement_point(outer, inner->at),
                         attitude_within(&outer->axes, &inner->axes)};
}

Emplacement emplacement_seen_from(const Emplacement *outer, const Emplacement *emplacement) {
    return (Emplacement){basis_into(&outer->axes, vec3d_sub(emplacement->at, outer->at)),
                         attitude_seen_from(&outer->axes, &emplacement->axes)};
}

/* By the unit quaternion (scalar, vector). */
static Vec3d rotated(Vec3d v, double scalar, Vec3d vector) {
    const Vec3d twice = vec3d_scale(vec3d_cross(vector, v), 2);
    return vec3d_add(v, vec3d_add(vec3d_scale(twice, scalar), vec3d_cross(vector, twice)));
}

Basis attitude_turned(const Basis *axes, Vec3d turn) {
    const double angle = vec3d_length(turn);
    if (angle == 0) {
        return *axes;
    }
    const double half = 0.5 * angle - PRECISE_PI * floor(angle / (2 * PRECISE_PI) + 0.5);
    const double sine = precise_sin(half);
    const double cosine = fabs(half) < 1 ? sqrt(1 - sine * sine) : precise_cos(half);
    const Vec3d vector = vec3d_scale(turn, sine / angle);
    const Vec3d x = rotated(axes->x, cosine, vector);
    const Vec3d y = rotated(axes->y, cosine, vector);
    return (Basis){x, y, vec3d_cross(x, y)};
}

Basis attitude_of_angles(Vec3d angles_deg) {
    const Vec3d angles = vec3d_scale(angles_deg, PRECISE_DEGREE);
    Basis axes = basis_unturned();
    axes = attitude_turned(&axes, vec3d(angles.x, 0, 0));
    axes = attitude_turned(&axes, vec3d(0, angles.y, 0));
    return attitude_turned(&axes, vec3d(0, 0, angles.z));
}

Basis attitude_along(Vec3d z, Vec3d hint) {
    z = vec3d_length(z) > 0 ? vec3d_unit(z) : vec3d(0, 0, 1);
    Vec3d y = vec3d_cross(z, vec3d_unit(hint));
    if (vec3d_length(y) < 1e-9) {
        y = vec3d_cross(z, fabs(z.x) < 0.9 ? vec3d(1, 0, 0) : vec3d(0, 1, 0));
    }
    const Vec3d x = vec3d_unit(vec3d_cross(y, z));
    return (Basis){x, vec3d_cross(z, x), z};
}

Basis attitude_of_orbit(Vec3d offset, Vec3d velocity) {
    const Basis axes = attitude_along(offset, velocity);
    return (Basis){axes.z, axes.x, axes.y};
}

Basis attitude_of_site(const double site_deg[2]) {
    return attitude_of_angles(vec3d(90 - site_deg[0], 0, 90 + site_deg[1]));
}

/* weight × v vᵀ */
static Basis outer_product(double weight, Vec3d v) {
    return (Basis){vec3d_scale(v, weight * v.x), vec3d_scale(v, weight * v.y),
                   vec3d_scale(v, weight * v.z)};
}

Basis inertia_add(Basis a, Basis b) {
    return (Basis){vec3d_add(a.x, b.x), vec3d_add(a.y, b.y), vec3d_add(a.z, b.z)};
}

Basis inertia_of_point(double mass, Vec3d at) {
    Basis tensor = outer_product(-mass, at);
    tensor.x.x = mass * (at.y * at.y + at.z * at.z);
    tensor.y.y = mass * (at.z * at.z + at.x * at.x);
    tensor.z.z = mass * (at.x * at.x + at.y * at.y);
    return tensor;
}

Basis inertia_of_moments(Vec3d moments, const Basis *axes) {
    return inertia_add(
        inertia_add(outer_product(moments.x, axes->x), outer_product(moments.y, axes->y)),
        outer_product(moments.z, axes->z));
}

/* Jacobi's rotation of two axes, after which the tensor has no product of inertia between them. */
static void pair_resolve(const Basis *tensor, Vec3d *a, Vec3d *b) {
    const double along_a = vec3d_dot(*a, basis_out_of(tensor, *a));
    const double along_b = vec3d_dot(*b, basis_out_of(tensor, *b));
    const double product = vec3d_dot(*a, basis_out_of(tensor, *b));
    if (fabs(product) <= 1e-15 * (along_a + along_b)) {
        return;
    }
    const double ratio = (along_b - along_a) / (2 * product);
    const double tangent = (ratio < 0 ? -1 : 1) / (fabs(ratio) + sqrt(ratio * ratio + 1));
    const Vec3d first = vec3d_unit(vec3d_step(*a, *b, -tangent));
    *b = vec3d_unit(vec3d_step(*b, *a, tangent));
    *a = first;
}

Vec3d inertia_resolve(Basis tensor, Basis *axes) {
    *axes = basis_unturned();
    for (int sweep = 0; sweep < JACOBI_SWEEPS; sweep++) {
        pair_resolve(&tensor, &axes->x, &axes->y);
        pair_resolve(&tensor, &axes->y, &axes->z);
        pair_resolve(&tensor, &axes->z, &axes->x);
    }
    const Basis images = attitude_within(&tensor, axes);
    return vec3d(vec3d_dot(axes->x, images.x), vec3d_dot(axes->y, images.y),
                 vec3d_dot(axes->z, images.z));
}

Vec3d inertia_times(Vec3d moments, const Basis *axes, Vec3d spin) {
    const Vec3d own = basis_into(axes, spin);
    return basis_out_of(axes, vec3d(own.x * moments.x, own.y * moments.y, own.z * moments.z));
}

Vec3d inertia_divide(Vec3d moments, const Basis *axes, Vec3d momentum) {
    return inertia_times(vec3d(1 / moments.x, 1 / moments.y, 1 / moments.z), axes, momentum);
}

/* With the inverse moments a, b and c, of which b lies between the others and nearer to a, the
 * energy is ½ b L² + ½ (c − b) L_c² + ½ (a − b) L_a². */
typedef struct {
    double middle, far_excess, near_excess;
    int far, near;
} TopSplit;

static TopSplit top_split(Vec3d moments) {
    const double inverses[3] = {1 / moments.x, 1 / moments.y, 1 / moments.z};
    const int smaller = inverses[1] < inverses[0];
    const int larger = 1 - smaller;
    const int low = inverses[2] < inverses[smaller] ? 2 : smaller;
    const int high = low == 2 || inverses[larger] > inverses[2] ? larger : 2;
    const double middle = inverses[low == 2 ? smaller : high == 2 ? larger : 2];
    const int far = inverses[high] - middle > middle - inverses[low] ? high : low;
    const int near = far == high ? low : high;
    return (TopSplit){middle, inverses[far] - middle, inverses[near] - middle, far, near};
}

static Basis turned_about_own(const Basis *axes, int which, Vec3d momentum, double factor) {
    const Vec3d axis = which == 0 ? axes->x : which == 1 ? axes->y : axes->z;
    return attitude_turned(axes, vec3d_scale(axis, vec3d_dot(axis, momentum) * factor));
}

/* Each term of the energy is a steady turn (McLachlan 1993; Touma and Wisdom 1994). So it is
 * symplectic, and exact for a symmetric top and for a spin about a principal axis. */
Basis inertia_tumble(Vec3d moments, const Basis *axes, Vec3d momentum, double time) {
    const TopSplit split = top_split(moments);
    Basis next = turned_about_own(axes, split.near, momentum, 0.5 * time * split.near_excess);
    next = turned_about_own(&next, split.far, momentum, time * split.far_excess);
    next = turned_about_own(&next, split.near, momentum, 0.5 * time * split.near_excess);
    next = attitude_turned(&next, vec3d_scale(momentum, time * split.middle));
    return attitude_along(next.z, next.x);
}

double inertia_wobble(Vec3d moments, Vec3d momentum) {
    const TopSplit split = top_split(moments);
    const bool is_symmetric = fabs(split.near_excess) < 1e-12 * split.middle;
    return is_symmetric ? 0
                        : vec3d_length(momentum) * sqrt(fabs(split.near_excess * split.far_excess));
}
