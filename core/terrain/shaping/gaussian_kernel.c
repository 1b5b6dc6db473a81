/* One axis of a Gaussian each, and unsharp masking. */
#include "terrain/shaping/gaussian_kernel.h"

#include "device/dialect.h"

/* As grid_fold, but from any distance: the taps may be longer than the grid. */
KERNEL_INLINE int fold_far(int at, int size, Edges edges) {
    return grid_fold(at < 0 || at >= size ? (at + 2 * size * GAUSSIAN_REACH) % (2 * size) : at,
                     size, edges);
}

/* Summing departures from the middle sample returns level ground exactly. */
KERNEL_INLINE float line_smooth(const GaussianPass *a, Cell c, int at, int stride) {
    const float middle = a->from[c.i];
    float sum = 0;
    UNROLL
    for (int tap = 1; tap <= GAUSSIAN_REACH; tap++) {
        const int back = c.inner ? -tap : fold_far(at - tap, a->size, a->edges) - at;
        const int on = c.inner ? tap : fold_far(at + tap, a->size, a->edges) - at;
        const float pair =
            (a->from[c.i + back * stride] - middle) + (a->from[c.i + on * stride] - middle);
        sum = fmaf(a->weights[tap - 1], pair, sum);
    }
    return middle + sum;
}

STENCIL_KERNEL(gaussian_rows, GAUSSIAN_REACH) {
    a->to[c.i] = line_smooth(a, c, c.x, 1);
}

STENCIL_KERNEL(gaussian_columns, GAUSSIAN_REACH) {
    a->to[c.i] = line_smooth(a, c, c.y, a->width);
}

/* A slope mirrored at an edge looks like a crest or a gully, so the effect fades there, in radii.
 */
#define UNTRUSTED_RADII 0.7f
#define TRUSTED_RADII 3.0f

/* z += gain × (z - smooth z) */
GRID_KERNEL(heights_sharpen) {
    const Grid grid = a->grid;
    const float room_m = minf(((float)mini(c.x, grid.width - 1 - c.x) + 0.5f) * grid.cell_x_m,
                              ((float)mini(c.y, grid.height - 1 - c.y) + 0.5f) * grid.cell_y_m);
    const float fade = smoothstep(UNTRUSTED_RADII, TRUSTED_RADII, room_m / a->radius_m);
    const float z = a->ground.height_m[c.i];
    const float detail_m = z - a->smooth_m[c.i];
    const float gain =
        (grid.edges == EDGES_WRAP ? 1 : fade) * (detail_m > 0 ? a->ridges : a->valleys);
    ground_set(a->ground, c.i, fmaf(gain, detail_m, z));
}
