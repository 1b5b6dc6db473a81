/* The noise layer of planets. */
#include "planet/band.h"
#include "planet/bands/noise_kernel.h"

typedef struct {
    float feature_m, finest_m, height_m, offset_m, gain;
} Noise;

static const Param PARAMS[] = {
    PARAM(Noise, feature_m, PARAM_FLOAT, NULL, 0.01, 1e8, "m",
          "The size of the largest swells. Default: half the radius."),
    PARAM(Noise, finest_m, PARAM_FLOAT, "1", 0.01, 1e8, "m", "The size of the smallest."),
    PARAM(Noise, height_m, PARAM_FLOAT, NULL, -1e5, 1e5, "m",
          "The most that the largest rise and sink. Default: a quarter of the body's relief."),
    PARAM(Noise, offset_m, PARAM_FLOAT, "0", -1e5, 1e5, "m", "Is added everywhere."),
    PARAM(Noise, gain, PARAM_FLOAT, "0.5", 0, 1, "", "Each octave's height over the last one's."),
    {0}};

static void apply(const Stage *stage, const Sites *sites) {
    const Noise *noise = stage->params;
    const Body *body = stage->body;
    const float feature_m = given_or(noise->feature_m, 0.5f * (float)body->radius_m);
    RUN_LIST(stage->device, band_noise, sites->count, .sites = *sites,
             .octaves = octaves_between(stage->seed, body->radius_m, (double)feature_m,
                                        (double)noise->finest_m, (double)noise->gain),
             .height_m = (double)given_or(noise->height_m, 0.25f * body->relief_m),
             .offset_m = (double)noise->offset_m);
}

const Band NOISE_BAND = {
    .type = {.name = "noise",
             .help = "Plain fractal noise, with no seam or pole.",
             .example = "{ 'type': 'noise', 'feature_m': 400000, 'height_m': 1500 }",
             .params = PARAMS,
             .params_bytes = sizeof(Noise),
             .blend = BLEND_ADD,
             .generates = true},
    .apply = apply};
