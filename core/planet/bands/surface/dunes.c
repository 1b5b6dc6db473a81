/* The dunes layer of planets. */
#include "planet/bands/surface/climate.h"
#include "planet/bands/surface/dunes_kernel.h"
#include "planet/planet.h"

typedef struct {
    float cover, spacing_m, height_m;
    float color[3];
} Dunes;

static const Param PARAMS[] = {
    PARAM(Dunes, cover, PARAM_FLOAT, NULL, 0, 1, "",
          "Roughly the share of the dry plains that is sand. Default: by the air, and more with a "
          "sea."),
    PARAM(Dunes, spacing_m, PARAM_FLOAT, "2000", 50, 10000, "m",
          "From crest to crest of the great dunes. Smaller ones ride on them."),
    PARAM(Dunes, height_m, PARAM_FLOAT, NULL, 0, 1000, "m",
          "Of the great dunes. Default: a twentieth of their spacing."),
    PARAM(Dunes, color, PARAM_COLOR, NULL, 0, 1, "",
          "Of the sand, unless a later layer paints it. Default: quartz on a body with a sea, and "
          "else dark basalt."),
    {0}};

/* Rivers and waves grind far more sand than wind alone does. */
static const float COVER_WITH_SEA = 0.55f;
static const float COVER_WITHOUT = 0.15f;
static const Vec3 QUARTZ = {0.5f, 0.34f, 0.17f};
static const Vec3 BASALT = {0.1f, 0.07f, 0.05f};

/* Great dunes, dunes, low dunes, drifts and ripples. A slip face stands near 32 degrees. */
static void rungs_fill(DuneRung *rungs, double spacing_m, double height_m) {
    const double dune_m = spacing_m / 7;
    const double low_m = maxd(dune_m / 7, 4);
    const double steep = mind(height_m / spacing_m, 0.07);
    rungs[0] = (DuneRung){spacing_m, height_m, 0.94, 0.34, 0.22, 0.4, 1.6, 0.3};
    rungs[1] = (DuneRung){dune_m, 1.5 * steep * dune_m, 0.87, -0.5, 0.15, 0.6, 1.8, 1};
    rungs[2] = (DuneRung){low_m, 0.9 * steep * low_m, 1, 0, 0.13, 0.55, 4, 0.9};
    rungs[3] = (DuneRung){2.2, 0.035, 0.94, -0.34, 0.35, 0.4, 1.5, 0};
    rungs[4] = (DuneRung){0.11, 0.008, 0.98, -0.2, 0.3, 0.16, 0, 0};
}

static bool prepare(Stage *stage) {
    const Dunes *dunes = stage->params;
    const Body *body = stage->body;
    band_dunes_args *args = stage->state;
    const float usual = body->ocean > 0 ? COVER_WITH_SEA : COVER_WITHOUT;
    const float cover = given_or(dunes->cover, usual * smoothstep(0.15f, 0.7f, body->air));
    const float lean = 1 - 2 * cover;
    args->rain_m = climate_rain(planet_stage(stage->planet, &CLIMATE_BAND));
    args->radius_m = body->radius_m;
    args->seed = stage->seed;
    args->bar = (double)(lean * (0.45f + 1.6f * math_pow(lean * lean, 6)));
    args->per_m = 1.2 / (double)body->relief_m;
    args->color = !isnan(dunes->color[0]) ? vec3_from(dunes->color)
                  : body->ocean > 0       ? QUARTZ
                                          : BASALT;
    rungs_fill(args->rungs, (double)dunes->spacing_m,
               (double)given_or(dunes->height_m, dunes->spacing_m / 20));
    return cover > 0;
}

static void apply(const Stage *stage, const Sites *sites) {
    band_dunes_args args = *(const band_dunes_args *)stage->state;
    args.sites = *sites;
    device_run(stage->device, &band_dunes, &args, sites->count, 1);
}

const Band DUNES_BAND = {
    .type = {.name = "dunes",
             .help = "Seas of sand on dry plains, from great dunes down to ripples.",
             .example = "{ 'type': 'dunes', 'cover': 0.8, 'spacing_m': 1200 }",
             .params = PARAMS,
             .params_bytes = sizeof(Dunes)},
    .state_bytes = sizeof(band_dunes_args),
    .prepare = prepare,
    .apply = apply};
