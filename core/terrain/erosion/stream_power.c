/* The stream_power layer: valleys on the base level, and gullies on each finer one. */
#include "grid/drainage.h"
#include "grid/field.h"
#include "grid/reduce.h"
#include "math/elementary.h"
#include "math/hash.h"
#include "stack/refine.h"
#include "terrain/erosion/incision.h"
#include "terrain/erosion/stream_power_kernel.h"
#include "terrain/layers/fractal.h"
#include "terrain/layers/shaping_kernel.h"
#include "terrain/maps/drainage.h"

typedef struct {
    float duration_yr;
    int steps;
    float erodibility, area_exponent;
    float uplift_m_yr, uplift_focus;
    float diffusion_m2_yr, max_slope_deg;
    float hardness_variation, hardness_feature_m;
    float lake_fill_yr;
    float wander, detail;
    Extremes base_m;
    float base_cell_m;
} StreamPower;

static const Param PARAMS[] = {
    PARAM(StreamPower, duration_yr, PARAM_FLOAT, "100000", 0, 1e9, "years",
          "How long the rivers work."),
    PARAM(StreamPower, steps, PARAM_INT, "30", 1, 100000, "",
          "How many times they are routed anew. More gives a better developed network."),
    PARAM(StreamPower, erodibility, PARAM_FLOAT, "2e-5", 0, 1, "",
          "K: a bed falls by K x area^m x slope metres a year, with the area in square metres."),
    PARAM(StreamPower, area_exponent, PARAM_FLOAT, "0.4", 0, 1, "",
          "m: higher makes large rivers flatter beside small ones."),
    PARAM(StreamPower, uplift_m_yr, PARAM_FLOAT, "0", 0, 0.1, "m a year",
          "How fast the land rises."),
    PARAM(
        StreamPower, uplift_focus, PARAM_FLOAT, "1", 0, 1, "",
        "0 lifts all land alike; 1 lifts it in proportion to its height, which keeps the layout."),
    PARAM(StreamPower, diffusion_m2_yr, PARAM_FLOAT, "0.004", 0, 100, "square metres a year",
          "Soil creep, which rounds ridges and spaces valleys."),
    PARAM(StreamPower, max_slope_deg, PARAM_FLOAT, "50", 1, 89, "degrees",
          "Steeper rock of middling hardness falls away."),
    PARAM(StreamPower, hardness_variation, PARAM_FLOAT, "0.5", 0, 1, "",
          "How much the rock differs from place to place; at 1, about fourfold either way."),
    PARAM(StreamPower, hardness_feature_m, PARAM_FLOAT, "1500", 0.01, 1e8, "m",
          "The size of the largest bodies of hard and soft rock."),
    PARAM(StreamPower, lake_fill_yr, PARAM_FLOAT, "20000", 0, 1e9, "years",
          "How long a lake takes to silt up by half; 0 is never."),
    PARAM(
        StreamPower, wander, PARAM_FLOAT, "0.9", 0, 1, "",
        "How freely water strays from the steepest way, which keeps it off the grid's directions."),
    PARAM(StreamPower, detail, PARAM_FLOAT, "1", 0, 4, "", "The depth of gullies on finer levels."),
    {0},
};

enum { SEED_HARDNESS, SEED_WANDER, SEED_GULLIES };

/* What a finer level does, in its own cells. Capping the area keeps it from cutting large forms. */
enum { GULLY_STEPS = 12, STEPS_BETWEEN_HOLDS = 4 };
static const float GULLY_AREA_CELLS = 400;
static const float GULLY_EXPONENT = 0.5f;
static const float GULLY_FACTOR = 0.7f;  /* of the implicit step, at that area */
static const float GULLY_SPREAD = 0.08f; /* creep in a step, in square cells */
static const float GULLY_SEED_CELLS = 4.5f;
static const float GULLY_SEED_HEIGHT = 1.5f;
/* Rock stands steeper over a shorter distance: by this power of the ratio of cell sizes. */
static const float SHORT_SLOPE_EXPONENT = 0.4f;

/* Landslides must climb a slope as fast as uplift steepens it, or it overshoots its limit. */
enum { MOST_SLIDE_SWEEPS = 16 };
static const float SLOPE_OVERSHOOT = 0.15f;

static Incision incision_of(const Pass *pass) {
    const StreamPower *power = pass->params;
    const Grid grid = pass->terrain->grid;
    float *strength = DEVICE_NEW(pass->device, float, grid_cells(grid));
    const Fractal rock = {
        .feature_m = power->hardness_feature_m, .octaves = 12, .gain = 0.75f, .lacunarity = 2};
    fractal_fill(pass->device, strength, grid, &rock, hash1(pass->seed, SEED_HARDNESS), 0,
                 1.5f * power->hardness_variation);
    RUN_LIST(pass->device, strength_shape, grid_cells(grid), .strength = strength);
    return (Incision){.strength = strength,
                      .slide_sweeps = 1,
                      .area_exponent = power->area_exponent,
                      .most_slope = slope_of_degrees(power->max_slope_deg),
                      .base_level_m = power->base_m.low,
                      .wander = power->wander,
                      .seed = hash2(pass->seed, SEED_WANDER, grid.width)};
}

static void valleys_cut(const Pass *pass) {
    Device *device = pass->device;
    StreamPower *power = pass->params;
    const Terrain *terrain = pass->terrain;
    const int cells = grid_cells(terrain->grid);
    const float step_yr = power->duration_yr / (float)power->steps;
    power->base_m = field_extremes(device, terrain->fields[FIELD_HEIGHT], cells);
    power->base_cell_m = grid_cell_m(terrain->grid);

    const Span span = span_of(power->base_m.low, power->base_m.high);
    float *uplift_m = DEVICE_NEW(device, float, cells);
    RUN_LIST(device, uplift_shape, cells, .uplift_m = uplift_m,
             .height_m = terrain->fields[FIELD_HEIGHT], .low_m = span.low_m, .per_m = span.per_m,
             .most_m = power->uplift_m_yr * step_yr,
             .focus = span.per_m > 0 ? power->uplift_focus : 0);
    Incision incision = incision_of(pass);
    incision.uplift_m = uplift_m;
    incision.cutting = power->erodibility * step_yr;
    incision.most_area_m2 = 1e30f;
    incision.slide_sweeps = clampi(
        1 + floor_to_int(power->uplift_m_yr * step_yr / (SLOPE_OVERSHOOT * power->base_cell_m)), 1,
        MOST_SLIDE_SWEEPS);
    incision.spread_m2 = power->diffusion_m2_yr * step_yr;
    incision.lake_fill =
        power->lake_fill_yr > 0 ? 1 - math_exp2(-step_yr / power->lake_fill_yr) : 0;
    for (int step = 0; step < power->steps; step++) {
        incision_step(device, terrain, &incision);
    }
}

/* From 0 to 1: how far rivers of a gully's size got on the base, in a few of its cells. */
static float gully_maturity(const StreamPower *power) {
    const float area_m2 = GULLY_AREA_CELLS * power->base_cell_m * power->base_cell_m;
    const float retreat_m =
        power->erodibility * power->duration_yr * math_pow(area_m2, power->area_exponent);
    return retreat_m / (retreat_m + 4 * power->base_cell_m);
}

static void gullies_start(const Pass *pass, const float *start_m, float strength) {
    Device *device = pass->device;
    const int mark = device_mark(device);
    const Grid grid = pass->terrain->grid;
    const float cell_m = grid_cell_m(grid);
    float *noise = DEVICE_NEW(device, float, grid_cells(grid));
    const Fractal bumps = {.feature_m = GULLY_SEED_CELLS * cell_m, .octaves = 1, .lacunarity = 2};
    fractal_fill(device, noise, grid, &bumps, hash2(pass->seed, SEED_GULLIES, grid.width), 0, 1);
    RUN_CELLS(device, gullies_seed, grid, .to = pass->terrain->fields[FIELD_HEIGHT],
              .height_m = start_m, .noise = noise, .grid = grid,
              .scale_m = GULLY_SEED_HEIGHT * strength * pass->doublings * cell_m);
    device_release(device, mark);
}

/* Enlarging and holding leave small dams in the valleys. */
static void drainage_restore(const Pass *pass, float share) {
    Device *device = pass->device;
    const Terrain *terrain = pass->terrain;
    const int cells = grid_cells(terrain->grid);
    float *coarse_lake_m = DEVICE_NEW(device, float, grid_cells(pass->coarser->grid));
    float *level_m = DEVICE_NEW(device, float, cells);
    const Drainage drainage = {.graph = {terrain->grid},
                               .height_m = terrain->fields[FIELD_HEIGHT],
                               .receivers = DEVICE_NEW(device, int32_t, cells)};
    drainage_descend(device, &drainage);
    drainage_route(device, &drainage, level_m);
    map_drainage(device, pass->coarser, NULL, coarse_lake_m);
    float *lake_m = DEVICE_NEW(device, float, cells);
    field_resample(device, lake_m, terrain->grid, coarse_lake_m, pass->coarser->grid);
    RUN_LIST(device, pits_fill, cells, .height_m = terrain->fields[FIELD_HEIGHT],
             .level_m = level_m, .lake_m = lake_m, .share = share);
}

static void gullies_cut(const Pass *pass, float strength) {
    Device *device = pass->device;
    const StreamPower *power = pass->params;
    const Terrain *terrain = pass->terrain;
    const int mark = device_mark(device);
    const int cells = grid_cells(terrain->grid);
    const float cell_m = grid_cell_m(terrain->grid);
    float *start_m = DEVICE_NEW(device, float, cells);
    float *no_uplift_m = DEVICE_NEW(device, float, cells);
    device_copy(device, start_m, terrain->fields[FIELD_HEIGHT], cells);
    field_fill(device, no_uplift_m, 0, cells);
    gullies_start(pass, start_m, strength);

    Incision incision = incision_of(pass);
    incision.uplift_m = no_uplift_m;
    incision.most_area_m2 = GULLY_AREA_CELLS * cell_m * cell_m;
    incision.area_exponent = GULLY_EXPONENT;
    incision.cutting =
        strength * GULLY_FACTOR * cell_m / math_pow(incision.most_area_m2, incision.area_exponent);
    incision.spread_m2 = strength * GULLY_SPREAD * cell_m * cell_m;
    incision.most_slope *= math_pow(power->base_cell_m / cell_m, SHORT_SLOPE_EXPONENT);
    const int steps = refine_steps(pass, GULLY_STEPS);
    for (int step = 1; step <= steps; step++) {
        incision_step(device, terrain, &incision);
        if (step % STEPS_BETWEEN_HOLDS == 0 || step == steps) {
            refine_hold(pass, start_m);
        }
    }
    device_copy(device, start_m, terrain->fields[FIELD_HEIGHT], cells);
    RUN_CELLS(device, crests_sharpen, terrain->grid, .to = terrain->fields[FIELD_HEIGHT],
              .height_m = start_m, .grid = terrain->grid,
              .amount = saturate(2 * strength) * pass->doublings);
    device_release(device, mark);
}

static void run(const Pass *pass) {
    const StreamPower *power = pass->params;
    if (power->duration_yr == 0) {
        return;
    }
    if (!pass->coarser) {
        valleys_cut(pass);
    } else if (power->detail > 0 && power->erodibility > 0) {
        const float strength = power->detail * gully_maturity(power);
        gullies_cut(pass, strength);
        drainage_restore(pass, saturate(4 * strength));
    }
}

const LayerType STREAM_POWER_LAYER = {
    .name = "stream_power",
    .help = "Rivers cut branching valleys into rising land, over geological time.",
    .params = PARAMS,
    .params_bytes = sizeof(StreamPower),
    .simulates = true,
    .run = run};
