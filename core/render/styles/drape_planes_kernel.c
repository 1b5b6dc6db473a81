/* Surveys and prepares the planes of a chart, once for all the beams that drape_kernel.c shades. */
#include "device/dialect.h"
#include "render/styles/drape_kernel.h"
#include "terrain/maps/relief_kernel.h"

RAGGED_KERNEL(drape_survey, 20) {
    const Grid grid = a->chart.grid;
    const int x = (2 * c.x + 1) * grid.width / (2 * a->across);
    const int y = (2 * c.y + 1) * grid.height / (2 * a->down);
    const Cell cell = {x, y, y * grid.width + x, false};
    float value = a->plane[cell.i];
    if (a->of_slopes) {
        const Gradient gradient = grid_gradient(grid, a->plane, cell);
        value = length2(gradient.x, gradient.y);
    }
    a->values[c.i] = a->chart.valid && a->chart.valid[cell.i] < 0.5f ? SURVEY_VOID : value;
}

/* Shares stop a little past the ends, so that one wild value does not stain its neighbours. */
SCATTER_KERNEL(drape_share, 5) {
    a->shares[i] = clampf(axis_share(a->axis, a->values[i]), -0.25f, 1.25f);
}

LIST_KERNEL(drape_decode) {
    a->plane[i] = linear_of_srgb(a->plane[i]);
}

RAGGED_KERNEL(drape_waters, 25) {
    const Grid grid = a->grid;
    const float height_m = a->height_m[c.i];
    float water_m = maxf(grid_sea_m(grid), height_m - 2 * grid_cell_m(grid));
    float flooded = 0;
    for (int n = 0; n < 9; n++) {
        const int near = grid_index(grid, c.x + n % 3 - 1, c.y + n / 3 - 1);
        const float lake_m = a->level_m[near] - a->puddle_m;
        const bool is_lake = lake_m > a->height_m[near];
        flooded += is_lake ? 1.0f / 9 : 0;
        water_m =
            a->lakes && is_lake && lake_m <= a->level_m[c.i] ? maxf(water_m, lake_m) : water_m;
    }
    const bool is_inked = a->paper[c.i] < CLEAR_PAPER && (a->lakes || flooded < 0.95f);
    a->depth_m[c.i] = water_m - height_m;
    a->river[c.i] = is_inked ? 1 - (float)(int32_t)a->paper[c.i] / CLEAR_PAPER : 0;
}
