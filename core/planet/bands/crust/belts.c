/* The belts layer: what the crust's movements build. */
#include "planet/bands/crust/belts_kernel.h"
#include "planet/bands/crust/tectonics.h"
#include "planet/cube.h"

typedef struct {
    float height_m, old, scarp_m, rift_m, rift_length_m, latitude_deg, longitude_deg, heading_deg;
} Belts;

static const Param PARAMS[] = {
    PARAM(Belts, height_m, PARAM_FLOAT, NULL, 0, 1e5, "m",
          "The mean height of a great range, without its peaks. Default: by the body's relief."),
    PARAM(Belts, old, PARAM_FLOAT, "0.3", 0, 1, "",
          "The height of old, worn ranges within the continents, as a share of that."),
    PARAM(Belts, scarp_m, PARAM_FLOAT, NULL, 0, 1e5, "m",
          "The height of the scarps that a single plate has instead. Default: by the body's size."),
    PARAM(Belts, rift_m, PARAM_FLOAT, "0", 0, 1e5, "m", "The depth of one great canyon."),
    PARAM(Belts, rift_length_m, PARAM_FLOAT, NULL, 1e3, 1e8, "m",
          "Its length, up to twice the radius. Default: the radius."),
    PARAM(Belts, latitude_deg, PARAM_FLOAT, "0", -90, 90, "degrees", "Of its middle."),
    PARAM(Belts, longitude_deg, PARAM_FLOAT, "0", -360, 360, "degrees", "Of the same."),
    PARAM(Belts, heading_deg, PARAM_FLOAT, "100", -360, 360, "degrees",
          "The way that it runs, clockwise from north."),
    {0}};

static const float SCARP_RADII = 4e-4f;

/* After Valles Marineris: a long main trough, a broad middle, and shorter ones beside them. */
static const Trough TROUGHS[RIFT_TROUGHS] = {
    {-0.45, 0, 0.5, 0.028, 0.03},     {0.42, -0.02, 0.58, 0.034, -0.05},
    {-0.02, -0.015, 0.2, 0.07, -0.2}, {-0.05, 0.095, 0.24, 0.04, -0.06},
    {0, 0.17, 0.11, 0.028, 0.05},     {-0.55, 0.07, 0.3, 0.014, 0.06},
    {0.88, 0.03, 0.2, 0.05, 0.6}};

static bool prepare(Stage *stage) {
    Belts *belts = stage->params;
    const Body *body = stage->body;
    Tectonics *tectonics = stage->state;
    tectonics_find(tectonics, stage);
    const float usual_m = minf(SCARP_RADII * (float)body->radius_m, 0.06f * body->relief_m);
    belts->scarp_m = tectonics->count > 1 ? 0 : given_or(belts->scarp_m, usual_m * (1 - body->icy));
    return tectonics->count > 1 || belts->scarp_m > 0 || belts->rift_m > 0;
}

static void rift_open(const Stage *stage, const Sites *sites) {
    const Belts *belts = stage->params;
    const double radius_m = stage->body->radius_m;
    const Basis there = basis_at((double)belts->latitude_deg, (double)belts->longitude_deg);
    const double heading = (double)belts->heading_deg * PRECISE_DEGREE;
    const Vec3d along = basis_out_of(&there, vec3d(precise_sin(heading), precise_cos(heading), 0));
    belts_rift_args args = {
        .sites = *sites,
        .axes = {along, vec3d_cross(there.z, along), there.z},
        .seed = stage->seed,
        .radius_m = radius_m,
        .half_m = mind(0.5 * (double)given_or(belts->rift_length_m, (float)radius_m), radius_m),
        .depth_m = maxd((double)belts->rift_m, 1)};
    for (int n = 0; n < RIFT_TROUGHS; n++) {
        args.troughs[n] = TROUGHS[n];
        args.troughs[n].along += 0.06 * hash_signed(hash2(stage->seed, n, 0));
        args.troughs[n].across += 0.01 * hash_signed(hash2(stage->seed, n, 1));
    }
    device_run(stage->device, &belts_rift, &args, sites->count, 1);
}

static void apply(const Stage *stage, const Sites *sites) {
    const Belts *belts = stage->params;
    const Tectonics *tectonics = stage->state;
    const Body *body = stage->body;
    if (tectonics->count > 1) {
        RUN_LIST(stage->device, belts_fold, sites->count, .sites = *sites,
                 .margins = tectonics->there, .seed = stage->seed, .radius_m = body->radius_m,
                 .height_m = (double)given_or(belts->height_m, 0.54f * body->relief_m),
                 .old = (double)belts->old);
    }
    if (belts->scarp_m > 0) {
        RUN_LIST(stage->device, belts_thrust, sites->count, .sites = *sites, .seed = stage->seed,
                 .radius_m = body->radius_m, .height_m = (double)belts->scarp_m);
    }
    if (belts->rift_m > 0) {
        rift_open(stage, sites);
    }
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
