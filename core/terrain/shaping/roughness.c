/* Fractals on a pass's grid, seeded from its layer. */
#include "terrain/shaping/roughness.h"

#include "math/hash.h"

static const float ROUGH_GAIN = 0.52f;
static const float SWELL_GAIN = 0.42f;

float *noise_new(const Pass *pass, int variant, Fractal fractal, float amplitude) {
    fractal.lacunarity = 2;
    return fractal_new(pass->device, pass->terrain->grid, &fractal, hash1(pass->seed, variant), 0,
                       amplitude);
}

float *roughness_new(const Pass *pass, int variant, float feature_m, float amplitude) {
    return noise_new(pass, variant,
                     (Fractal){.feature_m = feature_m, .octaves = 8, .gain = ROUGH_GAIN},
                     amplitude);
}

float *swell_new(const Pass *pass, int variant, float feature_m) {
    return noise_new(pass, variant,
                     (Fractal){.feature_m = feature_m, .octaves = 8, .gain = SWELL_GAIN}, 1);
}
