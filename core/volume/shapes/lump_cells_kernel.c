/* A cell takes the mean of the file's cells that it overlaps, which keeps their mass. If the file's
 * axes are turned, the cell is taken as turned with them. */
#include "volume/shapes/lump_cells_kernel.h"

#include "device/dialect.h"

/* In the file's cells. Walls so near are one, so that a grid like the file's gets its very samples.
 */
#define SAME_WALL 2e-3f

/* Along one axis, where cell i runs from i to i + 1. */
typedef struct {
    float from, to;
    int first, last;
} Span;

KERNEL_INLINE float wall_snapped(float wall, float width) {
    const float whole = floorf(wall + 0.5f);
    return fabsf(wall - whole) < SAME_WALL * minf(width, 1) ? whole : wall;
}

KERNEL_INLINE Span span_of(float middle, float width, int size) {
    const float from = wall_snapped(middle + 0.5f - 0.5f * width, width);
    const float to = wall_snapped(middle + 0.5f + 0.5f * width, width);
    const Span span = {from, to, maxi(floor_to_int(from), 0), mini(-floor_to_int(-to), size) - 1};
    return span;
}

KERNEL_INLINE double span_share(const Span *span, int i) {
    const float width = span->to - span->from;
    return width > 0 ? (double)(minf(span->to, (float)(i + 1)) - maxf(span->from, (float)i)) /
                           (double)width
                     : 1;
}

KERNEL_INLINE float mean_density(const Lump *lump, Vec3 own_m, float cell_m) {
    const Vec3 middle = lump_locate(lump, own_m);
    const Vec3 width = lump_locate(lump, vec3_all(cell_m));
    const Span xs = span_of(middle.x, width.x, lump->size[0]);
    const Span ys = span_of(middle.y, width.y, lump->size[1]);
    const Span zs = span_of(middle.z, width.z, lump->size[2]);
    double sum = 0;
    for (int z = zs.first; z <= zs.last; z++) {
        for (int y = ys.first; y <= ys.last; y++) {
            const float *row = lump_densities(lump) + (z * lump->size[1] + y) * lump->size[0];
            const double share = span_share(&zs, z) * span_share(&ys, y);
            for (int x = xs.first; x <= xs.last; x++) {
                sum += share * span_share(&xs, x) * (double)row[x];
            }
        }
    }
    return (float)sum;
}

/* Whether the whole solid is there as the lump alone is, as far as a cell can tell. A dig also
 * takes matter that is too thin to be solid. */
KERNEL_INLINE bool is_untouched(const Sculpture *s, int number, Vec3 at_m, float cell_m) {
    const Matter whole = sculpture_matter(s, at_m);
    const float alone_m =
        pieces_distance_m(s->pieces + number, 1, s->pool, at_m, SCULPTURE_FAR_M, 0);
    bool is_same = clampf(whole.distance_m, -cell_m, cell_m) == clampf(alone_m, -cell_m, cell_m) &&
                   (whole.piece == number || alone_m >= cell_m);
    for (const Piece *piece = s->pieces + number + 1; piece < s->pieces + s->count; piece++) {
        is_same = is_same && !(piece->op == OP_DIG && piece->form < FORM_SEA &&
                               piece_own_m(piece, s->pool, at_m, 0, cell_m, ruler_safe(0)) < 0);
    }
    return is_same;
}

RAGGED_KERNEL(lump_cells_keep, 40) {
    const Sculpture *s = &a->sculpture;
    const Piece *piece = &s->pieces[a->piece];
    const float cell_m = a->voxels.cell_m;
    const Vec3 middle_m = voxels_place(a->voxels, c.x % a->voxels.side, c.x / a->voxels.side, c.y);
    const bool is_alone = s->count == 1;
    bool is_kept =
        is_alone || cuboids_meet(piece->bounds, cuboid_around(middle_m, vec3_all(cell_m)));
    for (int k = 0; k < 9 && is_kept && !is_alone; k++) {
        const Vec3 corner = vec3(k & 1 ? 0.5f : -0.5f, k & 2 ? 0.5f : -0.5f, k & 4 ? 0.5f : -0.5f);
        is_kept =
            is_untouched(s, a->piece, vec3_step(middle_m, corner, k < 8 ? cell_m : 0), cell_m);
    }
    if (is_kept) {
        a->density_kg_m3[c.i] =
            mean_density(PIECE_WORDS(Lump, piece, s->pool),
                         axes_into(&piece->axes, vec3_sub(middle_m, piece->center_m)), cell_m);
    }
}
