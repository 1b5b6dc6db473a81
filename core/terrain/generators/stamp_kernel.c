/* Samples a placed file, and lays it over the ground. */
#include "terrain/generators/stamp_kernel.h"

#include "device/dialect.h"

/* `inside` runs from 0 at the outline to 1 in the middle. A hard edge is still one cell wide. */
KERNEL_INLINE float edge_cover(const stamp_gather_args *a, float inside, float half_m) {
    const float half_cell = 0.5f * grid_cell_least_m(a->placement.grid) / half_m;
    return smoothstep(-half_cell, maxf(a->edge, half_cell), inside);
}

RAGGED_KERNEL(stamp_gather, 60) {
    const Placed at = placement_find(&a->placement, c, 0, 0);
    const float x = at.x_m / a->half_x_m;
    const float y = at.y_m / a->half_y_m;
    const float round = edge_cover(a, 1 - length2(x, y), minf(a->half_x_m, a->half_y_m));
    const float square =
        edge_cover(a, 1 - fabsf(x), a->half_x_m) * edge_cover(a, 1 - fabsf(y), a->half_y_m);
    const float outlined = at.weight * (a->outline == OUTLINE_ROUND ? round : square);
    if (outlined > 0) {
        const float column = fmaf(0.5f * (1 + clampf(x, -1, 1)), (float)a->patch.width, -0.5f);
        const float row = fmaf(0.5f * (1 - clampf(y, -1, 1)), (float)a->patch.height, -0.5f);
        const float cover = outlined * saturate(grid_sample(a->patch, a->valid, column, row));
        a->sum_m[c.i] = fmaf(cover, grid_sample(a->patch, a->height_m, column, row), a->sum_m[c.i]);
        a->cover[c.i] += cover;
    }
}

LIST_KERNEL(stamp_press) {
    const float cover = minf(a->cover[i], 1);
    const float file_m = a->sum_m[i] / maxf(a->cover[i], 1e-20f);
    const float stamp_m =
        clampf(fmaf(a->scale, file_m - a->datum_m, a->offset_m), -HIGHEST_M, HIGHEST_M);
    const float ground_m = a->ground.height_m[i];
    const Pressing how = a->pressing;
    const float laid_m = mix(ground_m, stamp_m, cover);
    const float bounded_m = clampf(laid_m, ground_m - how.most_cut_m, ground_m + how.most_fill_m);
    const float operand = mix(how.neutral, stamp_m, cover);
    ground_set(a->ground, i, fmaf(how.sign, operand, bounded_m));
    a->ground.height_m[i] = how.gives_operand ? operand : bounded_m;
}
