/* Two choices of fractal for all the shaping layers. */
#include "terrain/shaping/roughness.h"

#include "terrain/generators/placing.h"

static const float ROUGH_GAIN = 0.52f;
static const float SWELL_GAIN = 0.42f;

float *roughness_new(const Pass *pass, int variant, float feature_m, float amplitude) {
    return noise_new(pass, variant,
                     (Fractal){.feature_m = feature_m, .octaves = 8, .gain = ROUGH_GAIN},
                     amplitude);
}

float *swell_new(const Pass *pass, int variant, float feature_m) {
    return noise_new(pass, variant,
                     (Fractal){.feature_m = feature_m, .octaves = 8, .gain = SWELL_GAIN}, 1);
}
