/* Gullies as stripes that run down the slope, after Rune Skovbo Johansen's erosion filter. Points
 * of a jittered lattice each start a wave across the slope. Their phasors are blended, and the
 * angle of the sum, folded into a triangle, is a V that forks where waves disagree. Each size of
 * gully adds its walls to the slope that the next one follows, so small gullies branch off large
 * ones. */
#include "terrain/shaping/furrows_kernel.h"

#include "device/dialect.h"
#include "math/hash.h"

/* Rises from 0 with slope 2, and levels out at 1. */
KERNEL_INLINE float ease_out(float t) {
    const float rest = 1 - saturate(t);
    return fmaf(-rest, rest, 1);
}

STENCIL_KERNEL(furrows_begin, 1) {
    const Gradient gradient = grid_gradient(a->grid, a->smooth_m, c);
    const float slope = length2(gradient.x, gradient.y);
    const float per_slope = 1 / maxf(slope, 1e-9f);
    const float stand = (a->smooth_m[c.i] - a->broad_m[c.i]) / a->stand_m;
    a->furrows.slope_x[c.i] = gradient.x * per_slope;
    a->furrows.slope_y[c.i] = gradient.y * per_slope;
    a->furrows.freedom[c.i] = smoothstep(0, 1, slope / a->full_slope);
    a->furrows.stand[c.i] = stand / (1 + fabsf(stand));
}

/* Close to sin(2 pi turns), from two parabolas. */
KERNEL_INLINE float wave(float turns) {
    const float t = turns - floorf(turns + 0.5f);
    const float arch = 8 * t * fmaf(-2, fabsf(t), 1);
    return arch * fmaf(0.225f, fabsf(arch), 0.775f);
}

KERNEL_INLINE int32_t lattice_line(int32_t line, int32_t period) {
    const int32_t once = line + (line < 0 ? period : 0) - (line >= period ? period : 0);
    return period == 1 ? 0 : once;
}

/* A point lies anywhere in its lattice cell. With this reach only the 16 nearest can matter. */
#define POINT_REACH 1.5f
/* A sum shorter than this is where waves disagree, and its gully fades. */
#define FULL_PHASOR 0.5f
/* A crest or a crease, which smaller gullies spare, is this share of a wall. */
#define SPARED_WALL 0.6f

GRID_KERNEL(furrows_add) {
    const float u = ((float)c.x + 0.5f) * a->steps_x;
    const float v = ((float)c.y + 0.5f) * a->steps_y;
    const int32_t column = floor_to_int(u - 0.5f);
    const int32_t row = floor_to_int(v - 0.5f);
    const float slope_x = a->furrows.slope_x[c.i];
    const float slope_y = a->furrows.slope_y[c.i];
    const float per_slope = 1 / maxf(length2(slope_x, slope_y), 1e-9f);
    const float across_x = -slope_y * per_slope;
    const float across_y = slope_x * per_slope;
    const float sway = fmaf(a->sway, a->roughness[c.i], 0.25f);
    float cosines = 0;
    float sines = 0;
    float weights = 1e-9f;
    UNROLL
    for (int point = 0; point < 16; point++) {
        const int32_t x = column + point % 4 - 1;
        const int32_t y = row + point / 4 - 1;
        const uint32_t luck =
            hash2(a->seed, lattice_line(x, a->period_x), lattice_line(y, a->period_y));
        const float dx = u - (float)x - hash_unit(luck);
        const float dy = v - (float)y - hash_unit(luck << 12);
        const float near = maxf(1 - fmaf(dx, dx, dy * dy) * (1 / (POINT_REACH * POINT_REACH)), 0);
        const float weight = near * near * near * near;
        const float turns = fmaf(WAVES_A_STEP, fmaf(dx, across_x, dy * a->aspect * across_y), sway);
        cosines = fmaf(weight, wave(turns + 0.25f), cosines);
        sines = fmaf(weight, wave(turns), sines);
        weights += weight;
    }
    const float strength = ease_out(length2(cosines, sines) / (FULL_PHASOR * weights));
    const float ridge = cosines / maxf(fabsf(cosines) + fabsf(sines), 1e-20f);
    const float vigour = clampf(fmaf(0.7f, a->roughness[c.i], 1), 0.3f, 1.5f);

    const float freedom = a->furrows.freedom[c.i];
    const float stand = mix(a->furrows.stand[c.i], ridge * strength, freedom);
    const float turn = (sines > 0 ? -a->turning : a->turning) * strength * freedom;
    const float wall = ease_out((1 - fabsf(ridge)) * strength / SPARED_WALL);
    a->change_m[c.i] = fmaf(a->amplitude_m * vigour, stand, a->change_m[c.i]);
    a->furrows.stand[c.i] = stand;
    a->furrows.slope_x[c.i] = fmaf(turn, across_x, slope_x);
    a->furrows.slope_y[c.i] = fmaf(turn, across_y, slope_y);
    a->furrows.freedom[c.i] = mix(freedom, ease_out(freedom), 0.6f) * wall;
}

LIST_KERNEL(furrows_cut) {
    ground_set(a->ground, i, a->ground.height_m[i] + a->change_m[i]);
}
