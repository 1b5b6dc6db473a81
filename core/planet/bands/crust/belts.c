/* The belts layer: what the crust's movements build. */
#include "planet/bands/crust/belts_kernel.h"
#include "planet/bands/crust/tectonics.h"

typedef struct {
    float height_m, old;
} Belts;

static const Param PARAMS[] = {
    PARAM(Belts, height_m, PARAM_FLOAT, NULL, 0, 1e5, "m",
          "The mean height of a great range, without its peaks. Default: by the body's relief."),
    PARAM(Belts, old, PARAM_FLOAT, "0.25", 0, 1, "",
          "The height of old, worn ranges within the continents, as a share of that."),
    {0}};

static bool prepare(Stage *stage) {
    Tectonics *tectonics = stage->state;
    tectonics_find(tectonics, stage);
    return tectonics->count > 1;
}

static void apply(const Stage *stage, const Sites *sites) {
    const Belts *belts = stage->params;
    const Tectonics *tectonics = stage->state;
    const Body *body = stage->body;
    RUN_LIST(stage->device, belts_fold, sites->count, .sites = *sites, .margins = tectonics->there,
             .seed = stage->seed, .radius_m = body->radius_m,
             .height_m = (double)given_or(belts->height_m, 0.68f * body->relief_m),
             .old = (double)belts->old);
}

const Band BELTS_BAND = {
    .type = {.name = "belts",
             .help = "Ranges, trenches, rifts and ridges where plates meet and part; or scarps.",
             .example = "{ 'type': 'belts', 'height_m': 5000 }",
             .params = PARAMS,
             .params_bytes = sizeof(Belts)},
    .state_bytes = sizeof(Tectonics),
    .prepare = prepare,
    .apply = apply};
