/* Silts lakes up, or widens the slots that drain them into valleys. */
#include "terrain/shaping/lakes_kernel.h"

#include "device/dialect.h"
#include "grid/offset.h"

/* Water up to the given depth is all filled. From there the bed falls twice as steeply as it did,
 * and so meets the old one at twice that depth. */
LIST_KERNEL(lakes_silt) {
    const float z = a->height_m[i];
    const float full_m = a->full_m[i];
    const float left_m = 2 * maxf((full_m - z) - a->deepest_m, 0);
    const float silted_m = maxf(full_m - left_m, z);
    ledger_book(a->ledger, i, silted_m - z);
    a->height_m[i] = silted_m;
}

#define NO_SLOT_M (-1e30f)

LIST_KERNEL(slot_measure) {
    const float floor_m = a->depth_m[i];
    const float cut_m = a->height_m[i] - floor_m;
    a->cut_m[i] = a->share * cut_m;
    a->depth_m[i] = cut_m > 0 ? -floor_m : NO_SLOT_M;
}

LIST_KERNEL(valley_aim) {
    a->target_m[i] = maxf(a->height_m[i] - a->cut_m[i], -a->depth_m[i]);
}

GRID_KERNEL(cut_widen) {
    const Grid grid = a->grid;
    const float slope = a->slope * clampf(1 + a->roughness[c.i], 0.5f, 2);
    float cut_m = a->from_m[c.i];
    UNROLL
    for (int way = 0; way < 9; way++) {
        const int dx = step_within(c.x, (way % 3 - 1) * a->stride, grid.width, grid.edges);
        const int dy = step_within(c.y, (way / 3 - 1) * a->stride, grid.height, grid.edges);
        const float run_m = length2((float)dx * grid.cell_x_m, (float)dy * grid.cell_y_m);
        const int there = step_index(grid, c, dx, dy);
        cut_m = maxf(cut_m, fmaf(-slope, run_m, a->from_m[there]));
    }
    a->to_m[c.i] = cut_m;
}

LIST_KERNEL(ground_lower) {
    const float z = a->height_m[i];
    const float lowered_m = minf(a->target_m[i], z);
    ledger_book(a->ledger, i, lowered_m - z);
    a->height_m[i] = lowered_m;
}
