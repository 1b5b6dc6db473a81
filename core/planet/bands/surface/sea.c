/* Finds the level that floods a share of the planet. */
#include "planet/bands/surface/sea.h"

#include "planet/bands/surface/sea_kernel.h"
#include "planet/bands/survey.h"
#include "planet/planet.h"

typedef struct {
    float share, level_m, plain_m, beach_m;
} Flood;

static const Param PARAMS[] = {
    PARAM(Flood, share, PARAM_FLOAT, NULL, 0, 1, "",
          "Of the area that it floods. Default: the body's ocean."),
    PARAM(Flood, level_m, PARAM_FLOAT, NULL, -1e5, 1e5, "m",
          "Floods to this height, in place of a share."),
    PARAM(Flood, plain_m, PARAM_FLOAT, "90", 0, 1e4, "m",
          "The depth of the shelves and the height of the coastal plains that it levels."),
    PARAM(Flood, beach_m, PARAM_FLOAT, "4", 0, 100, "m",
          "The height of the beaches that it cuts into steeper coasts."),
    {0}};

enum { SURVEY_SIDE = 64, SURVEY_BLURS_A_RADIUS = 2000 };

/* The samples are sharper than their spacing, since a blurred planet has another coast. */
static float level_find(const Stage *stage, float share) {
    Device *device = stage->device;
    const int mark = device_mark(device);
    Layout layout = layout_of_cube(device, SURVEY_SIDE, 0);
    layout.blur_m = stage->body->radius_m / SURVEY_BLURS_A_RADIUS;
    float *heights = DEVICE_NEW(device, float, layout.width *layout.height);
    planet_sample(stage->planet, layout, &(Harvest){.shape[SHAPE_HEIGHT] = heights});
    const double level_m = survey_level(device, heights, SURVEY_SIDE, (double)share);
    device_release(device, mark);
    return (float)level_m;
}

static bool has_water(const Flood *flood, const Body *body) {
    return !isnan(flood->level_m) || given_or(flood->share, body->ocean) > 0;
}

bool sea_floods(const Preset *preset, const Body *body) {
    bool floods = false;
    for (const Layer *layer = preset->layers; layer < preset->layers + preset->layer_count;
         layer++) {
        floods |= layer->runs && layer->kind == &SEA_BAND.type && has_water(layer->params, body);
    }
    return floods;
}

static bool prepare(Stage *stage) {
    Flood *flood = stage->params;
    if (!has_water(flood, stage->body)) {
        return false;
    }
    if (isnan(flood->level_m)) {
        flood->level_m = level_find(stage, given_or(flood->share, stage->body->ocean));
    }
    stage->planet->sea = (Sea){.present = true, .level_m = 0};
    return true;
}

static void apply(const Stage *stage, const Sites *sites) {
    const Flood *flood = stage->params;
    RUN_LIST(stage->device, band_sea, sites->count, .sites = *sites,
             .level_m = (double)flood->level_m, .plain_m = (double)flood->plain_m,
             .beach_m = (double)flood->beach_m);
}

const Band SEA_BAND = {
    .type = {.name = "sea",
             .help = "Floods the low ground, and moves all heights so that the sea is at 0.",
             .example = "{ 'type': 'sea', 'share': 0.5 }",
             .params = PARAMS,
             .params_bytes = sizeof(Flood)},
    .prepare = prepare,
    .apply = apply};
