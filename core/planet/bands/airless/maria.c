/* The maria layer: basins, then the craters that came before the lava, then the flood. */
#include "planet/bands/airless/craters.h"
#include "planet/bands/airless/craters_kernel.h"
#include "planet/bands/airless/maria_kernel.h"
#include "planet/bands/survey.h"
#include "planet/planet.h"

typedef struct {
    float basins, basin_m, depth_m, swell_m, flooded;
    float latitude_deg, longitude_deg;
} Maria;

static const Param PARAMS[] = {
    PARAM(Maria, basins, PARAM_FLOAT, NULL, 0, MOST_BASINS, "",
          "How many basins there are. Default: 20, or fewer where craters do not last."),
    PARAM(Maria, basin_m, PARAM_FLOAT, NULL, 1e3, 2e7, "m",
          "The diameter of the largest, up to the body's radius. Default: 0.68 of that."),
    PARAM(Maria, depth_m, PARAM_FLOAT, NULL, 1, 1e5, "m",
          "The depth of the largest. Default: 0.4 of a fresh crater's."),
    PARAM(Maria, swell_m, PARAM_FLOAT, NULL, 0, 1e5, "m",
          "The height of the broad rises between them. Default: 0.6 of that depth."),
    PARAM(Maria, flooded, PARAM_FLOAT, NULL, 0, 1, "",
          "The share of the body under lava. Default: 0.17 on airless rock, and else none."),
    PARAM(Maria, latitude_deg, PARAM_FLOAT, "15", -90, 90, "degrees",
          "Of the middle of the side that has the largest basins and most of the lava."),
    PARAM(Maria, longitude_deg, PARAM_FLOAT, "0", -360, 360, "degrees", "Of the same."),
    {0}};

static const double USUAL_BASINS = 20;
static const float USUAL_FLOODED = 0.17f;
static const double SIZE_POWER = -0.42; /* of a basin's rank */
static const double DROWNED_YOUNGEST = 0.3;
static const double DROWNED_DEPTH = 0.7;
enum { DROWNED_RUNGS = 3, NEAR_BASINS = 7, YOUNGEST_BASIN = 1, PLACES_TRIED = 6, SURVEY_SIDE = 48 };

typedef struct {
    band_basins_args basins;
    Ladder drowned;
    double level_m;
    bool floods;
} Flooding;

/* Of a few places, the one that is clearest of the basins so far. */
static Vec3d basin_place(const band_basins_args *args, int rank, uint32_t luck) {
    Vec3d best = args->near_side;
    double most_room = -1e9;
    for (int n = 0; n < PLACES_TRIED; n++) {
        const double pull = rank == 0                ? 3
                            : rank == YOUNGEST_BASIN ? -0.5
                            : rank < NEAR_BASINS     ? 1.15
                                                     : 0;
        const Vec3d place =
            vec3d_unit(vec3d_step(direction_by_luck(hash1(luck, n)), args->near_side, pull));
        double room = 0.3;
        for (const Basin *other = args->basins + args->count - rank;
             other < args->basins + args->count; other++) {
            room = mind(room, sqrt(vec3d_chord2(place, other->centre)) - other->radius);
        }
        if (room > most_room) {
            most_room = room;
            best = place;
        }
    }
    return best;
}

static void basins_place(band_basins_args *args, double largest_m) {
    const Magma *magma = &args->magma;
    for (int rank = 0; rank < args->count; rank++) {
        const uint32_t luck = hash1(magma->seed, rank);
        const float size = math_pow((float)(rank + 1), (float)SIZE_POWER);
        const double crisp =
            rank == 0 || rank == YOUNGEST_BASIN ? 1 : mixd(0.35, 0.9, luck_draw(luck, -1));
        args->basins[args->count - 1 - rank] = (Basin){
            .centre = basin_place(args, rank, luck),
            .radius = 0.5 * (double)size * largest_m / magma->radius_m,
            .depth_m = magma->depth_m * (double)math_pow(size, COMPLEX_DEPTH_POWER) * sqrt(crisp),
            .crisp = crisp};
    }
}

/* All that comes before the lava. It allocates the magma's planes. */
static Magma ground_batter(const Stage *stage, const Sites *sites) {
    const Flooding *flooding = stage->state;
    band_basins_args basins = flooding->basins;
    basins.sites = *sites;
    basins.magma.head_m = DEVICE_NEW(stage->device, double, sites->count);
    basins.magma.plain_m = DEVICE_NEW(stage->device, double, sites->count);
    device_run(stage->device, &band_basins, &basins, sites->count, 1);
    if (flooding->floods && flooding->drowned.density > 0) {
        RUN_LIST(stage->device, band_craters, sites->count, .sites = *sites,
                 .ladder = flooding->drowned);
    }
    return basins.magma;
}

typedef struct {
    const Stage *stage;
    float *freeboard_m;
} Sounding;

static void sounding_take(void *context, const Sites *sites, int first, int count) {
    const Sounding *sounding = context;
    Device *device = sounding->stage->device;
    const int mark = device_mark(device);
    const Magma magma = ground_batter(sounding->stage, sites);
    RUN_LIST(device, maria_sound, count, .freeboard_m = sounding->freeboard_m + first,
             .height_m = sites->shape[SHAPE_HEIGHT], .head_m = magma.head_m);
    device_release(device, mark);
}

static double level_flooding(const Stage *stage, double share) {
    Device *device = stage->device;
    const int mark = device_mark(device);
    const int cells = CUBE_FACES * SURVEY_SIDE * SURVEY_SIDE;
    Sounding sounding = {stage, DEVICE_NEW(device, float, cells)};
    planet_sweep(stage->planet, layout_of_cube(device, SURVEY_SIDE, 0), sounding_take, &sounding);
    const double level_m = survey_level(device, sounding.freeboard_m, SURVEY_SIDE, share);
    device_release(device, mark);
    return level_m;
}

static bool prepare(Stage *stage) {
    const Maria *maria = stage->params;
    const Body *body = stage->body;
    Flooding *flooding = stage->state;
    const float radius_m = (float)body->radius_m;
    const double largest_m = (double)minf(given_or(maria->basin_m, 0.68f * radius_m), radius_m);
    const float depth_m = given_or(
        maria->depth_m, 0.4f * (float)crater_fresh_depth_m(largest_m, (double)body->transition_m));
    const double kept = craters_usual_density(body);
    const float flooded = given_or(maria->flooded, USUAL_FLOODED * (float)kept * (1 - body->icy) *
                                                       smoothstep(0.2f, 0.05f, body->air));
    flooding->basins = (band_basins_args){
        .magma = {.depth_m = (double)depth_m, .radius_m = body->radius_m, .seed = stage->seed},
        .near_side = basis_at((double)maria->latitude_deg, (double)maria->longitude_deg).z,
        .swell_m = (double)given_or(maria->swell_m, 0.6f * depth_m),
        .count = (int)given_or(maria->basins, (float)(USUAL_BASINS * kept * kept))};
    basins_place(&flooding->basins, largest_m);
    flooding->floods = flooded > 0;
    if (flooding->floods) {
        flooding->drowned = ladder_of_body(body, stage->seed);
        flooding->drowned.rungs = DROWNED_RUNGS;
        flooding->drowned.depth = DROWNED_DEPTH;
        flooding->drowned.youngest = DROWNED_YOUNGEST;
        flooding->level_m = level_flooding(stage, (double)flooded);
    }
    return flooding->floods || flooding->basins.count > 0;
}

static void apply(const Stage *stage, const Sites *sites) {
    const Flooding *flooding = stage->state;
    const Magma magma = ground_batter(stage, sites);
    if (flooding->floods) {
        RUN_LIST(stage->device, band_maria, sites->count, .sites = *sites, .magma = magma,
                 .level_m = flooding->level_m);
    }
}

const Band MARIA_BAND = {
    .type = {.name = "maria",
             .help = "Giant ringed basins, and seas of dark lava in the low ground of one side.",
             .example = "{ 'type': 'maria', 'basins': 12, 'flooded': 0.3 }",
             .params = PARAMS,
             .params_bytes = sizeof(Maria)},
    .state_bytes = sizeof(Flooding),
    .prepare = prepare,
    .apply = apply};
