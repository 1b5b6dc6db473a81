/* The rocks layer of planets. */
#include "planet/band.h"
#include "planet/bands/airless/rocks_kernel.h"

typedef struct {
    float abundance, largest_m, smallest_m, rounding;
} Rocks;

static const Param PARAMS[] = {
    PARAM(Rocks, abundance, PARAM_FLOAT, NULL, 0, 20, "",
          "At 1 they cover about a fifth of a bare plain. Default: 0.2 without air, 1.2 under "
          "dry air and 0.4 on a body with a sea."),
    PARAM(Rocks, largest_m, PARAM_FLOAT, "5.12", 0.02, 50, "m", "The width of the largest."),
    PARAM(Rocks, smallest_m, PARAM_FLOAT, "0.01", 0.01, 50, "m", "The width of the smallest."),
    PARAM(Rocks, rounding, PARAM_FLOAT, NULL, 0, 1, "",
          "From sharp edges to worn ones. Default: 0.25, or 0.5 on a body with a sea."),
    {0}};

static const float DUST = 0.25f;

static bool prepare(Stage *stage) {
    const Rocks *rocks = stage->params;
    const Body *body = stage->body;
    const bool is_wet = body->ocean > 0;
    const float usual = is_wet ? 0.4f : mix(0.2f, 1.2f, smoothstep(0.05f, 0.3f, body->air));
    const float halvings = math_log2(rocks->largest_m / rocks->smallest_m);
    band_rocks_args *args = stage->state;
    *args = (band_rocks_args){.radius_m = body->radius_m,
                              .largest_m = (double)rocks->largest_m,
                              .rounding = (double)given_or(rocks->rounding, is_wet ? 0.5f : 0.25f),
                              .abundance = given_or(rocks->abundance, usual),
                              .dust = is_wet ? 0 : DUST,
                              .rungs = maxi(floor_to_int(halvings + 0.5f), 1),
                              .seed = stage->seed};
    return args->abundance > 0;
}

static void apply(const Stage *stage, const Sites *sites) {
    band_rocks_args args = *(const band_rocks_args *)stage->state;
    args.sites = *sites;
    device_run(stage->device, &band_rocks, &args, sites->count, 1);
}

const Band ROCKS_BAND = {
    .type = {.name = "rocks",
             .help = "Stones and boulders: thick on fresh ejecta and rugged ground, and few on "
                     "sand, ice and plants. It belongs after the layers that colour the ground.",
             .example = "{ 'type': 'rocks', 'abundance': 1.5, 'largest_m': 2 }",
             .params = PARAMS,
             .params_bytes = sizeof(Rocks)},
    .state_bytes = sizeof(band_rocks_args),
    .prepare = prepare,
    .apply = apply};
