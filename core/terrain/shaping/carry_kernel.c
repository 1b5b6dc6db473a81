/* Finds where each cell's ground comes from, and fetches it bicubically. */
#include "terrain/shaping/carry_kernel.h"

#include "device/dialect.h"

RAGGED_KERNEL(field_fetch, 20) {
    a->to[c.i] = maxf(grid_sample(a->grid, a->from, a->from_x[c.i], a->from_y[c.i]), a->least);
}

KERNEL_INLINE float within_period(float at, float period) {
    return fmaf(-floorf(at / period), period, at);
}

/* There is no ground to fetch from beyond an edge, so the shift across it dies away before it. */
KERNEL_INLINE float shifted(int at, float shift, float reach, int size, Edges edges) {
    const float room = (float)mini(at, size - 1 - at);
    const float fading = room / (room + reach + 1e-6f);
    const float to = fmaf(shift, edges == EDGES_WRAP ? 1 : fading, (float)at);
    const float wrapped = within_period(to, (float)size);
    return edges == EDGES_WRAP ? wrapped : to;
}

GRID_KERNEL(warp_aim) {
    a->x[c.i] = shifted(c.x, a->x[c.i], a->reach_x, a->grid.width, a->grid.edges);
    a->y[c.i] = shifted(c.y, a->y[c.i], a->reach_y, a->grid.height, a->grid.edges);
}

/* Beyond its edges the ground repeats: as it is if they wrap, and otherwise mirrored. */
KERNEL_INLINE float transformed(AffineRow row, float x, float y, int size, Edges edges) {
    const float side = (float)size;
    const float at = fmaf(x, row.by_x, fmaf(y, row.by_y, row.at_middle)) + 0.5f;
    const float along = within_period(at, edges == EDGES_WRAP ? side : 2 * side);
    return minf(along, 2 * side - along) - 0.5f;
}

GRID_KERNEL(transform_aim) {
    const float x = fmaf(-0.5f, (float)(a->grid.width - 1), (float)c.x);
    const float y = fmaf(-0.5f, (float)(a->grid.height - 1), (float)c.y);
    a->x[c.i] = transformed(a->row_x, x, y, a->grid.width, a->grid.edges);
    a->y[c.i] = transformed(a->row_y, x, y, a->grid.height, a->grid.edges);
}
