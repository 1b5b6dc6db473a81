/* The noise layer. */
#include "stack/layer.h"
#include "terrain/layers/fractal.h"

typedef struct {
    NoiseKind noise;
    float feature_m, height_m;
    int octaves;
    float gain, lacunarity;
} Noise;

static const Param PARAMS[] = {
    PARAM(Noise, noise, PARAM_CHOICE, "\"perlin\"", 0, 0, "",
          "In order: rolling hills, sharp ridges, even hills, creased mounds, hollows, ridges "
          "with fluted flanks, and rough hills on smooth plains.",
          .choices = NOISE_KINDS),
    PARAM(Noise, feature_m, PARAM_FLOAT, "3000", 0.01, 1e8, "m", "The size of the largest forms."),
    PARAM(Noise, height_m, PARAM_FLOAT, "1500", 0, 1e6, "m", "Heights lie mostly from 0 to this."),
    PARAM(Noise, octaves, PARAM_INT, "12", 1, 24, "",
          "How many sizes of form. Those finer than the cells are left out."),
    PARAM(Noise, gain, PARAM_FLOAT, "0.48", 0, 1, "", "Each octave's height over the last one's."),
    PARAM(Noise, lacunarity, PARAM_FLOAT, "2", 1.1, 8, "", "How many times finer each octave is."),
    {0},
};

static void run(const Pass *pass) {
    const Noise *noise = pass->params;
    const Fractal fractal = {.noise = noise->noise,
                             .feature_m = noise->feature_m,
                             .octaves = noise->octaves,
                             .gain = noise->gain,
                             .lacunarity = noise->lacunarity};
    fractal_fill(pass->device, pass->terrain->fields[FIELD_HEIGHT], pass->terrain->grid, &fractal,
                 pass->seed, noise->height_m / 2, noise->height_m / 2);
}

const LayerType NOISE_LAYER = {
    .name = "noise",
    .help = "Fractal noise: the raw shape of hills or ranges.",
    .example = "{ 'type': 'noise', 'noise': 'ridged', 'feature_m': 4000, 'height_m': 1800 }",
    .params = PARAMS,
    .params_bytes = sizeof(Noise),
    .blend = BLEND_ADD,
    .generates = true,
    .run = run};
