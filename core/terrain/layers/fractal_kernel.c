/* Fractional Brownian motion, and Musgrave's ridged multifractal. */
#include "terrain/layers/fractal_kernel.h"

#include "device/dialect.h"
#include "math/noise.h"

KERNEL_INLINE float octave_at(const Octave *o, Cell c, bool wraps) {
    const float x = (float)c.x + 0.5f;
    const float y = (float)c.y + 0.5f;
    const float u = fmaf(x, o->x_by_x, fmaf(y, o->x_by_y, o->x_at_0));
    const float v = fmaf(x, o->y_by_x, fmaf(y, o->y_by_y, o->y_at_0));
    return wraps ? noise_periodic(o->seed, u, v, o->period_x, o->period_y)
                 : noise_perlin(o->seed, u, v);
}

KERNEL_INLINE float perlin_octaves(const Octaves *a, Cell c, bool wraps) {
    float sum = a->begins ? a->start : a->field[c.i];
    UNROLL
    for (int o = 0; o < OCTAVES_A_LAUNCH; o++) {
        sum = fmaf(a->octaves[o].amplitude, octave_at(&a->octaves[o], c, wraps), sum);
    }
    return sum;
}

/* Taking out the mean lets an octave fade without the ground sinking. */
#define RIDGE_MEAN 0.58f
#define RIDGE_SCALE 1.6f

/* ridge = (1 - |noise|)². Each octave is weighted by the one before, so valleys stay smooth. */
KERNEL_INLINE void ridged_octaves(const Octaves *a, Cell c, bool wraps) {
    float sum = a->begins ? a->start : a->field[c.i];
    float weight = a->begins ? 1 : a->weights[c.i];
    UNROLL
    for (int o = 0; o < OCTAVES_A_LAUNCH; o++) {
        const float crest = maxf(1 - fabsf(octave_at(&a->octaves[o], c, wraps)), 0);
        const float ridge = crest * crest;
        sum = fmaf(a->octaves[o].amplitude * RIDGE_SCALE * weight, ridge - RIDGE_MEAN, sum);
        weight = clampf(2 * ridge * weight, 0.05f, 1);
    }
    a->field[c.i] = sum;
    a->weights[c.i] = weight;
}

KERNEL_INLINE void perlin_add_keep(const Octaves *a, int i, float sum) {
    a->field[i] = sum;
}

STRIP_KERNEL(perlin_add, 0, 4, float) {
    return perlin_octaves(a, c, false);
}

GRID_KERNEL(perlin_tile) {
    a->field[c.i] = perlin_octaves(a, c, true);
}

GRID_KERNEL(ridged_add) {
    ridged_octaves(a, c, false);
}

GRID_KERNEL(ridged_tile) {
    ridged_octaves(a, c, true);
}
