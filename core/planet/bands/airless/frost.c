/* The frost layer: polar caps, and frost on cold heights. */
#include "planet/bands/airless/frost_kernel.h"
#include "planet/bands/surface/climate.h"
#include "planet/planet.h"

typedef struct {
    float below_k, cap_m, color[3];
} Frost;

static const Param PARAMS[] = {
    PARAM(Frost, below_k, PARAM_FLOAT, NULL, 0, 1000, "K",
          "It lies where the year's mean is under this. Default: 168 on a body with air and no "
          "sea, and else none."),
    PARAM(Frost, cap_m, PARAM_FLOAT, NULL, 0, 1e4, "m",
          "The thickness of the caps at the poles. Default: a tenth of the body's relief."),
    PARAM(Frost, color, PARAM_COLOR, "[0.78, 0.75, 0.71]", 0, 1, "", "Of clean frost."),
    {0}};

static const float USUAL_BELOW_K = 168;
static const float LEAST_AIR = 0.05f;
static const double WIDEST_CAP = 0.35;
static const double STEEPEST_CAP = 0.01;
enum { CAP_STEPS = 256 };

/* How far from the axis the ground at height 0 is frosty, up to the widest. */
static double cap_reach(Warmth warmth, float below_k) {
    double z;
    double height_m = 0;
    const Sites site = {.z = &z, .shape = {[SHAPE_HEIGHT] = &height_m, [SHAPE_WATER] = &height_m}};
    for (int step = CAP_STEPS; step > 0; step--) {
        const double out = WIDEST_CAP * step / CAP_STEPS;
        z = sqrt(1 - out * out);
        if (site_warmth_k(&site, 0, warmth) < below_k) {
            return out;
        }
    }
    return 0;
}

static bool prepare(Stage *stage) {
    const Frost *frost = stage->params;
    const Body *body = stage->body;
    const Warmth warmth = climate_warmth(planet_stage(stage->planet, &CLIMATE_BAND), body);
    const float below_k =
        given_or(frost->below_k, body->air > LEAST_AIR && body->ocean == 0 ? USUAL_BELOW_K : 0);
    const double reach = cap_reach(warmth, below_k);
    const float usual_m =
        minf(0.1f * body->relief_m, (float)(STEEPEST_CAP * reach * body->radius_m));
    *(band_frost_args *)stage->state =
        (band_frost_args){.warmth = warmth,
                          .color = vec3_from(frost->color),
                          .below_k = below_k,
                          .radius_m = body->radius_m,
                          .cap_m = reach > 0 ? (double)given_or(frost->cap_m, usual_m) : 0,
                          .cap_reach = reach > 0 ? reach : WIDEST_CAP,
                          .seed = stage->seed};
    return below_k > 0;
}

static void apply(const Stage *stage, const Sites *sites) {
    band_frost_args args = *(const band_frost_args *)stage->state;
    args.sites = *sites;
    device_run(stage->device, &band_frost, &args, sites->count, 1);
}

const Band FROST_BAND = {
    .type = {.name = "frost",
             .help = "Frost where it is cold, by latitude and height, and ice caps on the poles.",
             .example = "{ 'type': 'frost', 'below_k': 230, 'cap_m': 1500 }",
             .params = PARAMS,
             .params_bytes = sizeof(Frost)},
    .state_bytes = sizeof(band_frost_args),
    .prepare = prepare,
    .apply = apply};
