/* Within each bed, the share f of the way up becomes s(f): a tread, a foot that steepens into a
 * riser, and a short shoulder. Both halves of s are the hyperbola f / (f + k (1 - f)), whose slope
 * runs from 1 / k to k. It always rises, so no slope is turned round. */
#include "terrain/shaping/beds_kernel.h"

#include "device/dialect.h"
#include "math/hash.h"

/* A plane cannot tile, so on a wrapping map beds bend into one fold, as steep in the middle. */
KERNEL_INLINE float run_along(float place_m, float length_m, Edges edges) {
    const float radius_m = length_m * (0.5f / MATH_PI);
    const float folded_m = radius_m * math_sin(place_m / radius_m);
    return edges == EDGES_WRAP ? folded_m : place_m;
}

GRID_KERNEL(beds_tilt) {
    const Grid grid = a->grid;
    const Vec3 place = grid_place(grid, (float)c.x, (float)c.y, 0);
    const float east_m = run_along(place.x, grid_side_x_m(grid), grid.edges);
    const float north_m = run_along(place.y, grid_side_y_m(grid), grid.edges);
    a->level_m[c.i] += a->height_m[c.i] + fmaf(a->dip_east, east_m, a->dip_north * north_m);
}

/* The share of the way up a bed at which its riser is steepest. */
#define RIM 0.75f
/* Under 1, so that no bed is pinched out. */
#define MOST_UNEVENNESS 0.9f
#define MOST_BEDS 4e6f

KERNEL_INLINE float bed_bottom(Beds beds, int bed) {
    return fmaf(MOST_UNEVENNESS * beds.unevenness, hash_unit(hash1(beds.seed, bed)) - 0.5f,
                (float)bed);
}

/* s - f, with level and result in mean thicknesses. */
KERNEL_INLINE float bed_shift(Beds beds, float level) {
    const int nearest = floor_to_int(level + 0.5f);
    const int bed = nearest - (level < bed_bottom(beds, nearest) ? 1 : 0);
    const float bottom = bed_bottom(beds, bed);
    const float thickness = maxf(bed_bottom(beds, bed + 1) - bottom, 1 - MOST_UNEVENNESS);
    const float up = saturate((level - bottom) / thickness);
    const float part = up < RIM ? RIM : RIM - 1;
    const float f = (up < RIM ? up : up - 1) / part;
    const float shift = part * (f / fmaf(beds.steepening, 1 - f, f) - f);
    const float luck = hash_unit(hash1(~beds.seed, bed));
    const float hardness = saturate(fmaf(3, luck - beds.soft_share, 1 - 1.5f * beds.soft_share));
    return thickness * hardness * shift;
}

enum { BED_SAMPLES = 3 };

/* Averaged over the levels that the cell spans, so that risers are not jagged. Beds too thin for
 * the cells fade out. */
KERNEL_INLINE float cell_shift_m(Beds beds, Grid grid, const float *level_m, Cell c) {
    const float across_m = level_m[grid_near(grid, c, 1, 0)] - level_m[grid_near(grid, c, -1, 0)];
    const float down_m = level_m[grid_near(grid, c, 0, 1)] - level_m[grid_near(grid, c, 0, -1)];
    const float span = minf(0.5f * length2(across_m, down_m) / beds.thickness_m, 1);
    const float level = clampf(level_m[c.i] / beds.thickness_m, -MOST_BEDS, MOST_BEDS);
    float sum = 0;
    UNROLL
    for (int s = 0; s < BED_SAMPLES; s++) {
        sum += bed_shift(beds, fmaf(span, 0.45f * (float)(s - 1), level));
    }
    return sum * (beds.thickness_m / BED_SAMPLES) * smoothstep(0.8f, 0.35f, span);
}

STENCIL_KERNEL(terraces_cut, 1) {
    ground_set(a->ground, c.i, a->level_m[c.i] + cell_shift_m(a->beds, a->grid, a->level_m, c));
}

/* Loose cover this deep, in thicknesses, hides the beds. */
#define HIDING_COVER 0.3f

STENCIL_KERNEL(ledges_cut, 1) {
    const float bare =
        smoothstep(HIDING_COVER * a->beds.thickness_m, 0, a->ground.sediment_m[c.i]) *
        smoothstep(-0.6f, 0.2f, a->patchiness[c.i]);
    const float shift_m = cell_shift_m(a->beds, a->grid, a->level_m, c);
    ground_set(a->ground, c.i, fmaf(bare, shift_m, a->ground.height_m[c.i]));
}
