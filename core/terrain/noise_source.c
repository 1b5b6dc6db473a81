/* Noise as the source of a mask. */
#include "math/hash.h"
#include "stack/mask.h"
#include "terrain/layers/fractal.h"

typedef struct {
    NoiseKind noise;
    float feature_m;
    int octaves;
    float gain;
    uint32_t seed;
} NoiseMask;

static const Param PARAMS[] = {
    PARAM(NoiseMask, noise, PARAM_CHOICE, NULL, 0, 0, "", "The kind, as for the noise layer.",
          .choices = NOISE_KINDS, .required = true),
    PARAM(NoiseMask, feature_m, PARAM_FLOAT, "2000", 0.01, 1e8, "m",
          "The size of the largest patches."),
    PARAM(NoiseMask, octaves, PARAM_INT, "4", 1, 24, "", "How many sizes of patch."),
    PARAM(NoiseMask, gain, PARAM_FLOAT, "0.5", 0, 1, "",
          "Each octave's weight over the last one's."),
    PARAM(NoiseMask, seed, PARAM_SEED, "0", 0, UINT32_MAX, "", "Another gives other patches."),
    {0},
};

static void compute(const SourceRequest *request) {
    const NoiseMask *mask = request->params;
    const Fractal fractal = {.noise = mask->noise,
                             .feature_m = mask->feature_m,
                             .octaves = mask->octaves,
                             .gain = mask->gain,
                             .lacunarity = 2};
    const Grid grid = request->terrain->grid;
    fractal_fill(request->device, request->values, grid, &fractal,
                 hash1(request->seed, (int32_t)mask->seed), 0.5f, 0.5f);
    RUN_LIST(request->device, mask_finish, grid_cells(grid), .weights = request->values, .rise = 1);
}

const MaskSource NOISE_SOURCE = {
    .name = "noise",
    .help = "Fractal noise from 0 to 1, with its middle near a half.",
    .example = "{ 'noise': 'perlin', 'feature_m': 1500, 'from': 0.55, 'fade': 0.1 }",
    .params = PARAMS,
    .params_bytes = sizeof(NoiseMask),
    .compute = compute};
