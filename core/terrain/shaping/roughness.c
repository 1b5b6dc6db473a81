/* One choice of fractal for all the shaping layers. */
#include "terrain/shaping/roughness.h"

#include "math/hash.h"
#include "terrain/layers/fractal.h"

float *roughness_new(const Pass *pass, int variant, float feature_m, float amplitude) {
    const Grid grid = pass->terrain->grid;
    const Fractal fractal = {.feature_m = feature_m, .octaves = 8, .gain = 0.52f, .lacunarity = 2};
    float *field = DEVICE_NEW(pass->device, float, grid_cells(grid));
    fractal_fill(pass->device, field, grid, &fractal, hash1(pass->seed, variant), 0, amplitude);
    return field;
}
