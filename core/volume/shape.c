/* What all shapes share. */
#include "volume/shape.h"

const char *const OP_NAMES[] = {"build", "dig", NULL};

Piece piece_of(const Stuff *stuff) {
    return (Piece){.op = stuff->op,
                   .smooth_m = stuff->smooth_m,
                   .density_kg_m3 = stuff->density_kg_m3,
                   .albedo = vec3_from(stuff->color),
                   .axes = axes_turned(0)};
}

Piece piece_placed(Piece piece, Vec3 origin_m, const Axes *axes) {
    const Cuboid own = piece.bounds;
    piece.bounds = cuboid_none();
    for (int k = 0; k < 8; k++) {
        const Vec3 corner = vec3(k & 1 ? own.high.x : own.low.x, k & 2 ? own.high.y : own.low.y,
                                 k & 4 ? own.high.z : own.low.z);
        const Vec3 at_m = vec3_add(origin_m, axes_out_of(axes, corner));
        piece.bounds = cuboid_join(piece.bounds, (Cuboid){at_m, at_m});
    }
    piece.center_m = vec3_add(origin_m, axes_out_of(axes, piece.center_m));
    piece.axes = axes_within(axes, piece.axes);
    return piece;
}
