/* The stream_power layer: valleys on the base level, and gullies on each finer one. */
#include "grid/field.h"
#include "grid/reduce.h"
#include "math/elementary.h"
#include "math/hash.h"
#include "stack/keeper.h"
#include "terrain/erosion/alluvium.h"
#include "terrain/erosion/fine_beds.h"
#include "terrain/erosion/fine_gullies.h"

typedef struct {
    float duration_yr;
    int steps;
    float erodibility, area_exponent;
    float uplift_m_yr, uplift_focus;
    float diffusion_m2_yr, max_slope_deg;
    float hardness_variation, hardness_feature_m;
    float bed_m, bed_contrast;
    float channel_area_m2;
    float deposition, fan_slope_deg;
    float lake_fill_yr;
    float wander, detail, river_detail;
    bool record, record_slopes;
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
    PARAM(StreamPower, channel_area_m2, PARAM_FLOAT, "0", 0, 1e12, "square metres",
          "Streams that drain less cut nothing, which leaves whole faces between the gullies."),
    PARAM(StreamPower, uplift_m_yr, PARAM_FLOAT, "0", 0, 0.1, "m a year",
          "How fast the land rises."),
    PARAM(
        StreamPower, uplift_focus, PARAM_FLOAT, "1", 0, 1, "",
        "0 lifts all land alike; 1 lifts it in proportion to its height, which keeps the layout."),
    PARAM(StreamPower, diffusion_m2_yr, PARAM_FLOAT, NULL, 0, 100, "square metres a year",
          "Soil creep, which rounds ridges and spaces valleys. Default: just enough that slopes "
          "are not combed, and it spares the input's own crests."),
    PARAM(StreamPower, max_slope_deg, PARAM_FLOAT, "50", 1, 89, "degrees",
          "Steeper rock of middling hardness falls away."),
    PARAM(StreamPower, hardness_variation, PARAM_FLOAT, "0.5", 0, 1, "",
          "How much the rock differs from place to place; at 1, about fourfold either way."),
    PARAM(StreamPower, hardness_feature_m, PARAM_FLOAT, "1500", 0.01, 1e8, "m",
          "The size of the largest bodies of hard and soft rock."),
    PARAM(StreamPower, bed_contrast, PARAM_FLOAT, "0", 0, 1, "",
          "How much level beds of hard and soft rock differ. Hard ones make cliffs and benches."),
    PARAM(StreamPower, bed_m, PARAM_FLOAT, "120", 0.01, 1e6, "m",
          "From one hard bed to the next, on average."),
    PARAM(
        StreamPower, deposition, PARAM_FLOAT, "0.15", 0, 1, "",
        "The most of what was cut in the last 50,000 years that stays, as valley floors and fans."),
    PARAM(StreamPower, fan_slope_deg, PARAM_FLOAT, "7", 0.1, 30, "degrees",
          "Of the fan of a stream that drains a square kilometre. Smaller streams build steeper "
          "ones."),
    PARAM(StreamPower, lake_fill_yr, PARAM_FLOAT, "7000", 0, 1e9, "years",
          "How long a lake takes to silt up by half; 0 is never."),
    PARAM(
        StreamPower, wander, PARAM_FLOAT, "0.9", 0, 1, "",
        "How freely water strays from the steepest way, which keeps it off the grid's directions."),
    PARAM(StreamPower, detail, PARAM_FLOAT, "1", 0, 4, "", "The depth of gullies on finer levels."),
    PARAM(StreamPower, river_detail, PARAM_FLOAT, "0", 0, 4, "",
          "The depth of the beds that rivers cut anew on finer levels, in place of the base's "
          "enlarged ones. It suits a layer that a hardness_mask keeps to the valley floors."),
    PARAM(StreamPower, record, PARAM_BOOL, "true", 0, 0, "",
          "Whether it adds to the wear and deposit maps. A layer that builds whole mountains would "
          "drown all else in them."),
    PARAM(StreamPower, record_slopes, PARAM_BOOL, "true", 0, 0, "",
          "Whether that includes landslides and creep. Without them the wear shows the channels."),
    {0},
};

enum { SEED_ROCK, SEED_WANDER, SEED_SEDIMENT };

/* Landslides must climb a slope as fast as uplift steepens it, or it overshoots its limit. */
enum { MOST_SLIDE_SWEEPS = 16 };
static const float SLOPE_OVERSHOOT = 0.15f;

/* Rock stands steeper over a shorter distance: by this power of the ratio of cell sizes. */
static const float SHORT_SLOPE_EXPONENT = 0.15f;

/* Older sediment has been flushed out of the valleys. */
static const float SEDIMENT_AGE_YR = 50000;

/* Creep that is not given keeps pace with the gullies, up to a limit in each step. It smooths only
 * what they cut, until they have got so far that the first forms are gone. */
static const float SPREAD_A_RETREAT = 0.14f;
static const float MOST_RETREAT_CELLS = 4;
static const float FORGETTING_CELLS = 16;

/* How far up a stream of a gully's size on the base a step in its bed travels in that time. */
static float retreat_m(const StreamPower *power, float time_yr) {
    const float area_m2 = GULLY_AREA_CELLS * power->base_cell_m * power->base_cell_m;
    return power->erodibility * time_yr * math_pow(area_m2, power->area_exponent);
}

static Rock rock_of(const Pass *pass) {
    const StreamPower *power = pass->params;
    Rock rock = {.variation = power->hardness_variation,
                 .feature_m = power->hardness_feature_m,
                 .bed_m = power->bed_m,
                 .bed_contrast = power->bed_contrast,
                 .seed = hash1(pass->seed, SEED_ROCK)};
    rock_begin(pass, &rock);
    return rock;
}

/* What all levels share. It lifts nothing, so any field serves as its pattern of uplift. */
static Incision incision_of(const Pass *pass, const Rock *rock) {
    const StreamPower *power = pass->params;
    const Grid grid = pass->terrain->grid;
    return (Incision){.uplift = {.pattern = rock->bodies},
                      .strength = rock->strength,
                      .rain = pass->controls[CONTROL_RAIN],
                      .most_slope =
                          slope_of_degrees(power->max_slope_deg) *
                          math_pow(power->base_cell_m / grid_cell_m(grid), SHORT_SLOPE_EXPONENT),
                      .slide_sweeps = 1,
                      .base_level_m = power->base_m.low,
                      .wander = power->wander,
                      .record = power->record,
                      .seed = hash2(pass->seed, SEED_WANDER, grid.width)};
}

/* The same, with the layer's own law at work for that long. */
static Incision rivers_of(const Pass *pass, const Rock *rock, float time_yr) {
    const StreamPower *power = pass->params;
    Incision incision = incision_of(pass, rock);
    incision.rivers_only = !power->record_slopes;
    incision.cutting = power->erodibility * time_yr;
    incision.area_exponent = power->area_exponent;
    incision.least_area_m2 = power->channel_area_m2;
    incision.most_area_m2 = 1e30f;
    return incision;
}

static Uplift uplift_of(const Pass *pass, float step_yr) {
    const StreamPower *power = pass->params;
    const int cells = grid_cells(pass->terrain->grid);
    const Span span = span_of(power->base_m.low, power->base_m.high);
    float *pattern = DEVICE_NEW(pass->device, float, cells);
    const float *height_m = pass->terrain->fields[FIELD_HEIGHT];
    const float *mask = pass->controls[CONTROL_UPLIFT];
    RUN_LIST(pass->device, uplift_shape, cells, .pattern = pattern, .height_m = height_m,
             .mask = mask ? mask : height_m, .masked = mask != NULL, .span = span,
             .focus = span.per_m > 0 ? power->uplift_focus : 0);
    return (Uplift){.pattern = pattern, .most_m = power->uplift_m_yr * step_yr};
}

/* `uncut_m` is where the ground would be with uplift alone, and is used up. */
static void sediment_settle(const Pass *pass, float *uncut_m) {
    const StreamPower *power = pass->params;
    const int cells = grid_cells(pass->terrain->grid);
    field_add(pass->device, uncut_m, uncut_m, -1, pass->terrain->fields[FIELD_HEIGHT], 0, cells);
    field_scale(pass->device, uncut_m,
                power->deposition * minf(SEDIMENT_AGE_YR / power->duration_yr, 1), 0, cells);
    alluvium_lay(pass->device, pass->terrain,
                 &(Alluvium){.load_m = uncut_m,
                             .rain = pass->controls[CONTROL_RAIN],
                             .fan_slope = slope_of_degrees(power->fan_slope_deg),
                             .seed = hash1(pass->seed, SEED_SEDIMENT),
                             .record = power->record});
}

static void creep_choose(const Pass *pass, Incision *incision, float step_yr) {
    const StreamPower *power = pass->params;
    const int cells = grid_cells(pass->terrain->grid);
    const float cell_m = power->base_cell_m;
    const float forgotten = retreat_m(power, power->duration_yr) / (FORGETTING_CELLS * cell_m);
    incision->kept_m = field_new_copy(pass->device, pass->terrain->fields[FIELD_HEIGHT], cells);
    incision->kept_share = 1 / fmaf(forgotten, forgotten, 1);
    incision->spread_m2 =
        SPREAD_A_RETREAT * cell_m * minf(retreat_m(power, step_yr), MOST_RETREAT_CELLS * cell_m);
}

/* Outlets left behind by a young uplift would lie in a moat. Outlets that followed an old one,
 * which builds all the relief, would stand as a rim and turn rivers along the edge. */
static float outside_lift(const StreamPower *power) {
    const float relief_m = maxf(power->base_m.high - power->base_m.low, 1e-6f);
    return smoothstep(1.8f, 0.7f, power->uplift_m_yr * power->duration_yr / relief_m);
}

static void valleys_cut(const Pass *pass) {
    const StreamPower *power = pass->params;
    const Terrain *terrain = pass->terrain;
    const float step_yr = power->duration_yr / (float)power->steps;
    const int cells = grid_cells(terrain->grid);
    const Rock rock = rock_of(pass);
    Incision incision = rivers_of(pass, &rock, step_yr);
    incision.uplift = uplift_of(pass, step_yr);
    incision.outside_lift = outside_lift(power);
    incision.spread_m2 = power->diffusion_m2_yr * step_yr;
    if (isnan(power->diffusion_m2_yr)) {
        creep_choose(pass, &incision, step_yr);
    }
    incision.slide_sweeps +=
        mini(floor_to_int(incision.uplift.most_m / (SLOPE_OVERSHOOT * power->base_cell_m)),
             MOST_SLIDE_SWEEPS - 1);
    incision.lake_fill =
        power->lake_fill_yr > 0 ? 1 - math_exp2(-step_yr / power->lake_fill_yr) : 0;
    float *uncut_m = DEVICE_NEW(pass->device, float, cells);
    field_add(pass->device, uncut_m, terrain->fields[FIELD_HEIGHT],
              power->uplift_m_yr * power->duration_yr, incision.uplift.pattern, NO_LEAST, cells);
    const KeptLoop loop = {.steps = power->steps,
                           .arrays = {{"rock", rock.bodies, cells, KEPT_FLOATS},
                                      {"uplift", incision.uplift.pattern, cells, KEPT_FLOATS},
                                      {"first_m", incision.kept_m, cells, KEPT_FLOATS},
                                      {"uncut_m", uncut_m, cells, KEPT_FLOATS}}};
    for (int step = 0; keeper_loop(pass->keeper, &loop, &step); step++) {
        rock_expose(pass, &rock);
        incision_step(pass->device, terrain, &incision);
    }
    if (power->deposition > 0) {
        sediment_settle(pass, uncut_m);
    }
}

/* From 0 to 1: how far rivers of a gully's size got on the base, in a few of its cells. */
static float gully_maturity(const StreamPower *power) {
    const float whole_m = retreat_m(power, power->duration_yr);
    return whole_m / (whole_m + 4 * power->base_cell_m);
}

/* A bed that is half as wide needs half the time. */
static void rivers_refine(const Pass *pass, const Rock *rock) {
    const StreamPower *power = pass->params;
    const float narrowing = grid_cell_m(pass->terrain->grid) / power->base_cell_m;
    beds_cut(pass, rock,
             rivers_of(pass, rock, power->river_detail * narrowing * power->duration_yr));
}

static void base_measure(const Pass *pass) {
    StreamPower *power = pass->params;
    power->base_cell_m = grid_cell_m(pass->base);
    if (!pass->coarser) {
        power->base_m = field_extremes(pass->device, pass->terrain->fields[FIELD_HEIGHT],
                                       grid_cells(pass->base));
    }
    keeper_note(pass->keeper, "lowest_m", &power->base_m.low);
    keeper_note(pass->keeper, "highest_m", &power->base_m.high);
}

static void run(const Pass *pass) {
    const StreamPower *power = pass->params;
    if (power->duration_yr == 0) {
        return;
    }
    base_measure(pass);
    if (!pass->coarser) {
        valleys_cut(pass);
        return;
    }
    if (power->erodibility == 0 || (power->detail == 0 && power->river_detail == 0)) {
        return;
    }
    const Rock rock = rock_of(pass);
    if (power->river_detail > 0 && !keeper_returns(pass->keeper)) {
        rivers_refine(pass, &rock);
    }
    if (power->detail > 0) {
        gullies_cut(pass, &rock, incision_of(pass, &rock), power->detail * gully_maturity(power));
    }
}

const LayerType STREAM_POWER_LAYER = {
    .name = "stream_power",
    .help = "Rivers cut branching valleys into rising land, over geological time.",
    .example = "{ 'type': 'stream_power', 'duration_yr': 200000, 'uplift_m_yr': 0.002 }",
    .params = PARAMS,
    .params_bytes = sizeof(StreamPower),
    .simulates = true,
    .controls = {[CONTROL_RAIN] = true, [CONTROL_HARDNESS] = true, [CONTROL_UPLIFT] = true},
    .run = run};
