/* ∇²z = 0, in cells and not in metres. Every value is a weighted mean of others, so none lies
 * beyond the held ones. */
#include "grid/membrane_kernel.h"

#include "device/dialect.h"

/* Of damped Jacobi. The stencil's largest eigenvalue is 8. */
#define RATE 0.2f

/* Where a side is odd, its last coarse cells lack the quarters to the east or the south. */
KERNEL_INLINE bool has_quarter(Grid grid, Cell c, int quarter) {
    return c.inner || (2 * c.x + quarter % 2 < grid.width && 2 * c.y + quarter / 2 < grid.height);
}

KERNEL_INLINE int quarter_index(Grid grid, Cell c, int quarter) {
    return (2 * c.y + quarter / 2) * grid.width + 2 * c.x + quarter % 2;
}

/* By bits, or the compiler would branch around the arithmetic and leave the loop scalar. */
KERNEL_INLINE float held_or(float held, float own, float moved) {
    const uint32_t kept = held > 0 ? ~0u : 0;
    return float_from_bits((float_bits(own) & kept) | (float_bits(moved) & ~kept));
}

STENCIL_KERNEL(pegs_halve, 1) {
    float sum = 0;
    float count = 0;
    UNROLL
    for (int quarter = 0; quarter < 4; quarter++) {
        if (has_quarter(a->grid, c, quarter)) {
            const int fine = quarter_index(a->grid, c, quarter);
            sum = fmaf(a->pegs[fine], a->field[fine], sum);
            count += a->pegs[fine];
        }
    }
    a->coarse[c.i] = sum / maxf(count, 1);
    a->coarse_pegs[c.i] = minf(count, 1);
}

/* Bilinear. */
STENCIL_KERNEL(gaps_start, 1) {
    const float *z = a->coarse;
    UNROLL
    for (int quarter = 0; quarter < 4; quarter++) {
        if (has_quarter(a->grid, c, quarter)) {
            const int dx = 2 * (quarter % 2) - 1;
            const int dy = 2 * (quarter / 2) - 1;
            const float near = mix(z[c.i], z[grid_near(a->half, c, dx, 0)], 0.25f);
            const float far =
                mix(z[grid_near(a->half, c, 0, dy)], z[grid_near(a->half, c, dx, dy)], 0.25f);
            const int fine = quarter_index(a->grid, c, quarter);
            a->field[fine] = held_or(a->held[fine], a->field[fine], mix(near, far, 0.25f));
        }
    }
}

STENCIL_KERNEL(gaps_relax, 1) {
    const float *z = a->from;
    const float own = z[c.i];
    const float across =
        (z[grid_near(a->grid, c, -1, 0)] - own) + (z[grid_near(a->grid, c, 1, 0)] - own);
    const float down =
        (z[grid_near(a->grid, c, 0, -1)] - own) + (z[grid_near(a->grid, c, 0, 1)] - own);
    a->to[c.i] = held_or(a->held[c.i], own, flush_tiny(fmaf(RATE, across + down, own)));
}
