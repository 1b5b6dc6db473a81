/* Noise that repeats with a map whose edges wrap. Valid as C and as CUDA. */
#pragma once
#include "grid/grid.h"
#include "math/noise.h"

/* How far a map runs before it repeats, in any unit. Both are 0 if it never does. */
typedef struct {
    float x, y;
} Period;

INLINE Period period_of(Grid grid, float unit_m) {
    const float scale = grid.edges == EDGES_WRAP ? 1 / unit_m : 0;
    const Period period = {scale * (float)grid.width * grid.cell_x_m,
                           scale * (float)grid.height * grid.cell_y_m};
    return period;
}

/* The whole number of waves in a period that comes nearest to this frequency. */
INLINE float period_waves(float period, float frequency) {
    return clampf(floorf(period * frequency + 0.5f), 1, 1e7f);
}

/* From 0 to `waves`. */
INLINE float period_fold(float at, float waves) {
    return clampf(at - waves * floorf(at / waves), 0, waves);
}

/* Gradient noise at (x, y), shifted by `phase` waves. Its lattice is turned by the angle of
 * (`along`, `across`), whose length is the frequency, unless it must repeat. */
INLINE float period_noise(Period period, uint32_t seed, float x, float y, float along, float across,
                          float phase_x, float phase_y) {
    if (period.x <= 0) {
        return noise_perlin(seed, clampf(along * x - across * y + phase_x, -1e8f, 1e8f),
                            clampf(across * x + along * y + phase_y, -1e8f, 1e8f));
    }
    const float waves_x = period_waves(period.x, length2(along, across));
    const float waves_y = period_waves(period.y, length2(along, across));
    return noise_periodic(seed, period_fold(x * (waves_x / period.x) + phase_x, waves_x),
                          period_fold(y * (waves_y / period.y) + phase_y, waves_y),
                          (int32_t)waves_x, (int32_t)waves_y);
}

/* Three octaves, the first about one unit long, of deviation about 1/3. */
INLINE float period_patches(Period period, uint32_t seed, float x, float y) {
    float along = 0.5f;
    float across = 0;
    float weight = 0.8f;
    float sum = 0;
    for (int octave = 0; octave < 3; octave++) {
        const float turned = 1.7f * along - 1.3f * across;
        across = 1.3f * along + 1.7f * across;
        along = turned;
        sum += weight * period_noise(period, hash1(seed, octave), x, y, along, across, 0.19f, 0.3f);
        weight *= 0.65f;
    }
    return sum;
}
