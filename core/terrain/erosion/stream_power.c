/* The stream_power layer: valleys on the base level, and gullies on each finer one. */
#include "grid/reduce.h"
#include "math/elementary.h"
#include "math/hash.h"
#include "terrain/erosion/gullies.h"
#include "terrain/layers/fractal.h"

typedef struct {
    float duration_yr;
    int steps;
    float erodibility, area_exponent;
    float uplift_m_yr, uplift_focus;
    float diffusion_m2_yr, max_slope_deg;
    float hardness_variation, hardness_feature_m;
    float lake_fill_yr;
    float wander, detail;
    bool record;
    Extremes base_m;
    float base_cell_m;
} StreamPower;

static const Param PARAMS[] = {
    PARAM(StreamPower, duration_yr, PARAM_FLOAT, "50000", 0, 1e9, "years",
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
    PARAM(StreamPower, record, PARAM_BOOL, "true", 0, 0, "",
          "Whether it adds to the wear and deposit maps. A layer that builds whole mountains would "
          "drown all else in them."),
    {0},
};

enum { SEED_ROCK, SEED_WANDER };

/* Landslides must climb a slope as fast as uplift steepens it, or it overshoots its limit. */
enum { MOST_SLIDE_SWEEPS = 16 };
static const float SLOPE_OVERSHOOT = 0.15f;

/* Rock stands steeper over a shorter distance: by this power of the ratio of cell sizes. */
static const float SHORT_SLOPE_EXPONENT = 0.4f;

/* What all levels share. It lifts nothing, so any field serves as its pattern of uplift. */
static Incision incision_of(const Pass *pass) {
    const StreamPower *power = pass->params;
    const Grid grid = pass->terrain->grid;
    float *strength = DEVICE_NEW(pass->device, float, grid_cells(grid));
    const Fractal rock = {
        .feature_m = power->hardness_feature_m, .octaves = 12, .gain = 0.75f, .lacunarity = 2};
    fractal_fill(pass->device, strength, grid, &rock, hash1(pass->seed, SEED_ROCK), 0,
                 1.5f * power->hardness_variation);
    RUN_LIST(pass->device, strength_shape, grid_cells(grid), .strength = strength);
    return (Incision){.uplift = {.pattern = strength},
                      .strength = strength,
                      .most_slope =
                          slope_of_degrees(power->max_slope_deg) *
                          math_pow(power->base_cell_m / grid_cell_m(grid), SHORT_SLOPE_EXPONENT),
                      .slide_sweeps = 1,
                      .base_level_m = power->base_m.low,
                      .wander = power->wander,
                      .record = power->record,
                      .seed = hash2(pass->seed, SEED_WANDER, grid.width)};
}

static Uplift uplift_of(const Pass *pass, float step_yr) {
    const StreamPower *power = pass->params;
    const int cells = grid_cells(pass->terrain->grid);
    const Span span = span_of(power->base_m.low, power->base_m.high);
    float *pattern = DEVICE_NEW(pass->device, float, cells);
    RUN_LIST(pass->device, uplift_shape, cells, .pattern = pattern,
             .height_m = pass->terrain->fields[FIELD_HEIGHT], .span = span,
             .focus = span.per_m > 0 ? power->uplift_focus : 0);
    return (Uplift){.pattern = pattern, .most_m = power->uplift_m_yr * step_yr};
}

static void valleys_cut(const Pass *pass) {
    StreamPower *power = pass->params;
    const Terrain *terrain = pass->terrain;
    const float step_yr = power->duration_yr / (float)power->steps;
    power->base_m =
        field_extremes(pass->device, terrain->fields[FIELD_HEIGHT], grid_cells(terrain->grid));
    power->base_cell_m = grid_cell_m(terrain->grid);

    Incision incision = incision_of(pass);
    incision.uplift = uplift_of(pass, step_yr);
    incision.cutting = power->erodibility * step_yr;
    incision.area_exponent = power->area_exponent;
    incision.most_area_m2 = 1e30f;
    incision.spread_m2 = power->diffusion_m2_yr * step_yr;
    incision.slide_sweeps +=
        mini(floor_to_int(incision.uplift.most_m / (SLOPE_OVERSHOOT * power->base_cell_m)),
             MOST_SLIDE_SWEEPS - 1);
    incision.lake_fill =
        power->lake_fill_yr > 0 ? 1 - math_exp2(-step_yr / power->lake_fill_yr) : 0;
    for (int step = 0; step < power->steps; step++) {
        incision_step(pass->device, terrain, &incision);
    }
}

/* From 0 to 1: how far rivers of a gully's size got on the base, in a few of its cells. */
static float gully_maturity(const StreamPower *power) {
    const float area_m2 = GULLY_AREA_CELLS * power->base_cell_m * power->base_cell_m;
    const float retreat_m =
        power->erodibility * power->duration_yr * math_pow(area_m2, power->area_exponent);
    return retreat_m / (retreat_m + 4 * power->base_cell_m);
}

static void run(const Pass *pass) {
    const StreamPower *power = pass->params;
    if (power->duration_yr == 0) {
        return;
    }
    if (!pass->coarser) {
        valleys_cut(pass);
    } else if (power->detail > 0 && power->erodibility > 0) {
        gullies_cut(pass, incision_of(pass), power->detail * gully_maturity(power));
    }
}

const LayerType STREAM_POWER_LAYER = {
    .name = "stream_power",
    .help = "Rivers cut branching valleys into rising land, over geological time.",
    .example = "{ 'type': 'stream_power', 'duration_yr': 200000, 'uplift_m_yr': 0.002 }",
    .params = PARAMS,
    .params_bytes = sizeof(StreamPower),
    .simulates = true,
    .run = run};
