/* The stream_power layer of planets: rivers that are eroded once on the whole sphere, and their
 * tributaries at every finer scale. */
#include "planet/erosion/stream_power.h"

#include "base/array.h"
#include "math/elementary.h"
#include "planet/bands/surface/climate.h"
#include "planet/erosion/bake.h"
#include "planet/planet.h"

typedef struct {
    int cells, steps;
    float duration_yr, erodibility, area_exponent, lake_fill_yr;
    float depth_m, max_slope_deg, dissection, finest_m;
} StreamPower;

static const Param PARAMS[] = {
    PARAM(StreamPower, cells, PARAM_INT, "256", 16, 2048, "",
          "Along each side of the cube on which the rivers are worked out. Time and memory go as "
          "its square."),
    PARAM(StreamPower, duration_yr, PARAM_FLOAT, "2e6", 0, 1e10, "years",
          "How long the rivers work."),
    PARAM(StreamPower, steps, PARAM_INT, "6", 1, 1000, "",
          "How many times they are routed anew. More gives a better developed network."),
    PARAM(StreamPower, erodibility, PARAM_FLOAT, "1e-6", 0, 1, "",
          "K: a bed falls by K x area^m x slope metres a year, with the area in square metres."),
    PARAM(StreamPower, area_exponent, PARAM_FLOAT, "0.45", 0, 1, "",
          "m: higher makes large rivers flatter beside small ones."),
    PARAM(StreamPower, lake_fill_yr, PARAM_FLOAT, "1e6", 0, 1e10, "years",
          "How long a lake takes to silt up by half; 0 is never."),
    PARAM(StreamPower, depth_m, PARAM_FLOAT, NULL, 0, 3e4, "m",
          "From floor to summit in the most rugged ground, before the rivers cut deeper. Default: "
          "half the body's relief, up to 3 km."),
    PARAM(StreamPower, max_slope_deg, PARAM_FLOAT, "38", 1, 60, "degrees",
          "Of the hillsides in the most rugged ground."),
    PARAM(StreamPower, dissection, PARAM_FLOAT, NULL, 0, 1, "",
          "How far tributaries remake the ground between the rivers. Under 1 they are dry, and "
          "older forms such as craters show. Default: 1 with a sea, and otherwise 0.2."),
    PARAM(StreamPower, finest_m, PARAM_FLOAT, "12", 1, 1e7, "m",
          "The least distance between gullies."),
    {0}};

static const float DEEPEST_M = 3000;
static const float DRY_DISSECTION = 0.2f;
static const double TYPICAL_SHRINKING = 0.75; /* of a cell, from its size in a face's middle */
static const float LEAST_WET_CELL_M = 1500;
/* The warp's octaves move the ground by these shares of their size: most where they bend the
 * streams' links. More would marble the hills. */
static const float LEAST_WARP = 0.018f;
static const float MOST_WARP = 0.04f;
static const float MOST_WARPED_M = 6000;
static const float WARP_OCTAVES = 4; /* from there to where half of the difference is left */
static const double WARP_STEP = 2.7;
static const double LARGEST_CRAG_M = 150;
static const double CRAG_SHARE = 0.25; /* of its size, is a crag's height */
/* A stream of this length is half as steep as the hillsides. */
static const float HALF_STEEP_M = 2000;
/* The long valleys stay low, so that the short ones make peaks and not a plateau. */
static const float HEADROOM_SHARES[] = {0.16f, 0.16f, 0.16f, 0.26f, 0.35f};
static const float GULLY_WHIM = 0.15f;
static const float FULL_WHIM_M = 3000;
static const float STRAIGHT_CELLS = 4000;    /* a river that drains more is too wide for detours */
static const float LAST_STRAIGHT_CELLS = 12; /* at the level where it is drawn */

static void warp_plan(valleys_warp_args *warp, const Stage *stage, double cell_m, double finest_m) {
    const double radius_m = stage->body->radius_m;
    double size_m = mind(2 * cell_m, 0.2 * radius_m);
    while (size_m > finest_m && warp->count < WARP_MOST_OCTAVES) {
        const float away = math_log2((float)size_m / MOST_WARPED_M) / WARP_OCTAVES;
        const float share = mix(LEAST_WARP, MOST_WARP, math_exp2(-away * away));
        const Solid solid = solid_new(hash1(stage->seed, warp->count), radius_m / size_m);
        warp->octaves[warp->count++] =
            (WarpOctave){solid, size_m, (double)share * size_m / radius_m,
                         CRAG_SHARE * size_m * eased(2 - size_m / LARGEST_CRAG_M)};
        size_m /= WARP_STEP;
    }
}

/* A stream's slope, over the hillsides'. It rises as its basin shrinks. */
static float steepness(float length_m) {
    return HALF_STEEP_M / (length_m + HALF_STEEP_M);
}

static void grades_plan(valleys_carve_args *carve, float cell_m, float finest_m) {
    for (int level = 0; level < NETWORK_MOST_LEVELS; level++) {
        const float cells = (float)(1 << level);
        const float size_m = cell_m / cells;
        const bool is_wet = level == 0 || size_m > LEAST_WET_CELL_M;
        const bool is_last_wet = size_m <= 2 * LEAST_WET_CELL_M;
        carve->watered = is_wet ? level : carve->watered;
        carve->finest = size_m >= finest_m ? level : carve->finest;
        carve->grades[level] =
            (Grade){.headroom = HEADROOM_SHARES[mini(level, COUNT_OF(HEADROOM_SHARES) - 1)],
                    .rise = steepness(size_m) / cells,
                    .crest = (1.2f * steepness(0.25f * size_m) - 1.08f * steepness(size_m)) / cells,
                    .whim = mix(GULLY_WHIM, 1, smoothstep(0, FULL_WHIM_M, size_m)),
                    .cell_m2 = size_m * size_m,
                    .straight_m2 = is_wet ? (is_last_wet ? LAST_STRAIGHT_CELLS : STRAIGHT_CELLS) *
                                                size_m * size_m
                                          : carve->grades[carve->watered].cell_m2,
                    .is_wet = is_wet};
    }
}

/* Two networks would cross each other, so an earlier layer keeps only its baked change. */
static void earlier_rivers_retire(const Planet *planet) {
    const Stage *earlier = planet_stage(planet, &STREAM_POWER_BAND);
    if (earlier) {
        Valleys *valleys = earlier->state;
        valleys->warp.count = 0;
        valleys->carve.finest = -1;
        valleys->carve.wet = 0;
    }
}

static bool prepare(Stage *stage) {
    const StreamPower *power = stage->params;
    const Body *body = stage->body;
    const Sea sea = stage->planet->sea;
    if (body->air < BODY_RAINING_AIR && !sea.present) {
        return false;
    }
    const float step_yr = power->duration_yr / (float)power->steps;
    const Bake bake = {.side = power->cells,
                       .steps = power->steps,
                       .cutting = power->erodibility * power->duration_yr,
                       .area_exponent = power->area_exponent,
                       .lake_fill = power->lake_fill_yr > 0
                                        ? 1 - math_exp2(-minf(step_yr / power->lake_fill_yr, 64))
                                        : 0,
                       .depth_m = given_or(power->depth_m, minf(0.5f * body->relief_m, DEEPEST_M)),
                       .most_slope = slope_of_degrees(power->max_slope_deg)};
    Valleys *valleys = stage->state;
    valleys_carve_args *carve = &valleys->carve;
    earlier_rivers_retire(stage->planet);
    carve->wet = rivers_bake(stage, &bake, &carve->rivers);
    carve->cell_m = 2 * body->radius_m / power->cells;
    carve->sea_m = valleys->warp.sea_m = sea.present ? (double)sea.level_m : NO_WATER_M;
    carve->dissection = (double)given_or(power->dissection, sea.present ? 1 : DRY_DISSECTION);
    const Stage *climate = planet_stage(stage->planet, &CLIMATE_BAND);
    carve->lapse_k_m = climate ? climate_warmth(climate, body).lapse_k_m : 0;
    const double cell_m = TYPICAL_SHRINKING * carve->cell_m;
    grades_plan(carve, (float)cell_m, power->finest_m);
    warp_plan(&valleys->warp, stage, cell_m, 0.25 * (double)power->finest_m);
    return true;
}

static void apply(const Stage *stage, const Sites *sites) {
    Device *device = stage->device;
    Valleys valleys = *(const Valleys *)stage->state;
    Places places;
    places.x = DEVICE_NEW(device, double, sites->count);
    places.y = DEVICE_NEW(device, double, sites->count);
    places.z = DEVICE_NEW(device, double, sites->count);
    places.crags_m = DEVICE_NEW(device, double, sites->count);
    valleys.warp.sites = valleys.carve.sites = *sites;
    valleys.warp.places = valleys.carve.places = places;
    device_run(device, &valleys_warp, &valleys.warp, sites->count, 1);
    device_run(device, &valleys_carve, &valleys.carve, maxi(sites->count, CARVE_LEAST_ITEMS), 1);
}

const Band STREAM_POWER_BAND = {
    .type = {.name = "stream_power",
             .help =
                 "Rivers that are eroded once over the whole sphere, with their lakes, valleys, "
                 "tributaries and gullies.",
             .example = "{ 'type': 'stream_power', 'cells': 128, 'depth_m': 2000 }",
             .params = PARAMS,
             .params_bytes = sizeof(StreamPower),
             .simulates = true},
    .state_bytes = sizeof(Valleys),
    .prepare = prepare,
    .apply = apply};
