/* The grit layer of planets. */
#include "planet/band.h"
#include "planet/bands/airless/grit_kernel.h"

typedef struct {
    float feature_m, finest_m, roughness, mottling;
} Grit;

static const Param PARAMS[] = {
    PARAM(Grit, feature_m, PARAM_FLOAT, "8", 0.01, 100, "m", "The size of the largest swells."),
    PARAM(Grit, finest_m, PARAM_FLOAT, "0.005", 0.002, 100, "m", "The size of the smallest clods."),
    PARAM(Grit, roughness, PARAM_FLOAT, NULL, 0, 4, "",
          "Scales its height; 1 is lunar soil. Default: 1, or less under air."),
    PARAM(Grit, mottling, PARAM_FLOAT, "1", 0, 4, "", "Scales its patches of light and dark."),
    {0}};

static void apply(const Stage *stage, const Sites *sites) {
    const Grit *grit = stage->params;
    RUN_LIST(stage->device, band_grit, sites->count, .sites = *sites,
             .octaves = octaves_between(stage->seed, stage->body->radius_m, (double)grit->feature_m,
                                        (double)grit->finest_m, 1),
             .roughness = (double)given_or(grit->roughness, 1 - 0.35f * stage->body->air),
             .mottling = (double)grit->mottling);
}

const Band GRIT_BAND = {
    .type = {.name = "grit",
             .help = "The roughness and mottling of soil, from metres down to millimetres. It "
                     "belongs after the layers that colour the ground.",
             .example = "{ 'type': 'grit', 'roughness': 1.5 }",
             .params = PARAMS,
             .params_bytes = sizeof(Grit)},
    .apply = apply};
