/* What all shapes share. */
#include "volume/shape.h"

#include "math/quaternion.h"
#include "volume/shapes/textures.h"

const char *const OP_NAMES[] = {"build", "dig", NULL};
const char *const SUBSTANCE_NAMES[] = {"rock",    "regolith", "soil",  "grass", "sand",
                                       "snow",    "ice",      "water", "wood",  "brick",
                                       "masonry", "metal",    "plain", NULL};

Piece piece_of(const Stuff *stuff) {
    return (Piece){.op = stuff->op,
                   .smooth_m = stuff->smooth_m,
                   .density_kg_m3 = stuff->density_kg_m3,
                   .material = stuff->material,
                   .albedo = isnan(stuff->color[0]) ? substance_albedo(stuff->material)
                                                    : vec3_from(stuff->color),
                   .axes = axes_turned(0)};
}

Axes axes_rotated(const float degrees[3]) {
    const Vec3 turns = vec3_scale(vec3_from(degrees), RADIANS_PER_DEGREE);
    const Quat turn =
        quat_mul(quat_about(vec3(0, 0, 1), turns.z),
                 quat_mul(quat_about(vec3(0, 1, 0), turns.y), quat_about(vec3(1, 0, 0), turns.x)));
    return (Axes){quat_rotate(turn, vec3(1, 0, 0)), quat_rotate(turn, vec3(0, 1, 0)),
                  quat_rotate(turn, vec3(0, 0, 1))};
}

/* How far a box, or else an ellipsoid, of these half sides reaches along the volume's axes. */
static Vec3 turned_reach(const Axes *axes, Vec3 half, bool is_box) {
    const Vec3 rows[] = {vec3_mul(vec3(axes->x.x, axes->y.x, axes->z.x), half),
                         vec3_mul(vec3(axes->x.y, axes->y.y, axes->z.y), half),
                         vec3_mul(vec3(axes->x.z, axes->y.z, axes->z.z), half)};
    float reach[3];
    for (int k = 0; k < 3; k++) {
        reach[k] =
            is_box ? fabsf(rows[k].x) + fabsf(rows[k].y) + fabsf(rows[k].z) : vec3_length(rows[k]);
    }
    return vec3_from(reach);
}

Cuboid piece_bounds(const Piece *piece) {
    const Axes *axes = &piece->axes;
    const Vec3 center = piece->center_m;
    const Vec3 size = piece->size_m;
    if (piece->form == FORM_CAPSULE) {
        return cuboid_join(cuboid_around(center, vec3_all(size.x)),
                           cuboid_around(vec3_step(center, axes->z, size.z), vec3_all(size.y)));
    }
    if (piece->form == FORM_SLAB) {
        const Vec3 reach = turned_reach(axes, vec3(0, 0, piece->round_m), true);
        const Vec3 third = vec3_add(center, axes_out_of(axes, vec3(size.y, size.z, 0)));
        return cuboid_join(cuboid_join(cuboid_around(center, reach), cuboid_around(third, reach)),
                           cuboid_around(vec3_step(center, axes->x, size.x), reach));
    }
    const bool is_box = piece->form == FORM_BOX;
    return cuboid_around(center,
                         piece->form == FORM_SPHERE
                             ? size
                             : turned_reach(axes, vec3_scale(size, is_box ? 0.5f : 1), is_box));
}

/* A smooth minimum swells a join by a quarter of its width at most. */
Cuboid piece_bounds_after(const Piece *piece, Cuboid before) {
    return piece->op == OP_DIG
               ? before
               : cuboid_grown(cuboid_join(before, piece->bounds), piece->smooth_m / 4);
}

float cuboid_radius_m(Cuboid box) {
    return cuboid_is_empty(box) ? 0 : vec3_dot(vec3_sub(box.high, box.low), vec3_all(1.0f / 6));
}

Piece piece_placed(Piece piece, Vec3 origin_m, const Axes *axes) {
    piece.center_m = vec3_add(origin_m, axes_out_of(axes, piece.center_m));
    piece.axes = axes_within(axes, piece.axes);
    piece.bounds = piece_bounds(&piece);
    return piece;
}
