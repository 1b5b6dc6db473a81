/* Two choices of fractal for all the shaping layers. */
#include "terrain/shaping/roughness.h"

#include "math/hash.h"
#include "terrain/layers/fractal.h"

static const float ROUGH_GAIN = 0.52f;
static const float SWELL_GAIN = 0.42f;

static float *noise_new(const Pass *pass, int variant, float feature_m, float gain,
                        float amplitude) {
    const Grid grid = pass->terrain->grid;
    const Fractal fractal = {.feature_m = feature_m, .octaves = 8, .gain = gain, .lacunarity = 2};
    float *field = DEVICE_NEW(pass->device, float, grid_cells(grid));
    fractal_fill(pass->device, field, grid, &fractal, hash1(pass->seed, variant), 0, amplitude);
    return field;
}

float *roughness_new(const Pass *pass, int variant, float feature_m, float amplitude) {
    return noise_new(pass, variant, feature_m, ROUGH_GAIN, amplitude);
}

float *swell_new(const Pass *pass, int variant, float feature_m) {
    return noise_new(pass, variant, feature_m, SWELL_GAIN, 1);
}
