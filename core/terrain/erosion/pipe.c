/* The pipe layer. */
#include "math/elementary.h"
#include "math/hash.h"
#include "stack/layer.h"
#include "terrain/erosion/pipe_storm.h"

typedef struct {
    int steps;
    float rain_m, travel_m;
    Capacity capacity;
    float strength_m, erosion, deposition, hardness, spread;
    float angle_deg, repose_deg, detail;
} Pipe;

static const char *const CAPACITIES[] = {"discharge", "velocity", NULL};

static const Param PARAMS[] = {
    PARAM(Pipe, steps, PARAM_INT, "300", 0, 1e5, "",
          "On the base grid; in each, water runs up to one cell."),
    PARAM(Pipe, rain_m, PARAM_FLOAT, "1.2", 0.001, 1000, "m",
          "All that falls. More makes rivers wider, and not stronger."),
    PARAM(Pipe, travel_m, PARAM_FLOAT, "6000", 0.01, 1e8, "m",
          "How far water runs before two thirds of it have dried up."),
    PARAM(Pipe, capacity, PARAM_CHOICE, "\"discharge\"", 0, 0, "",
          "What lets water carry ground: discharge cuts rivers, and velocity wears the slopes.",
          .choices = CAPACITIES),
    PARAM(Pipe, strength_m, PARAM_FLOAT, "30", 0, 1e4, "m",
          "How much ground water can carry: the scale of the wear on a steep slope 100 m long."),
    PARAM(Pipe, erosion, PARAM_FLOAT, "0.15", 0, 1, "",
          "The share of its spare capacity that water fills in a step."),
    PARAM(Pipe, deposition, PARAM_FLOAT, "0.15", 0, 1, "",
          "The share of its excess load that it drops in a step."),
    PARAM(Pipe, hardness, PARAM_FLOAT, "0.5", 0, 1, "",
          "Of the bedrock: at 0 it wears like sediment, and at 1 not at all."),
    PARAM(Pipe, spread, PARAM_FLOAT, "0.8", 0, 1, "",
          "How evenly what is taken and laid is shared with the eight cells around."),
    PARAM(Pipe, angle_deg, PARAM_FLOAT, "50", 0, 89, "degrees", "Steeper rock crumbles."),
    PARAM(Pipe, repose_deg, PARAM_FLOAT, "30", 0, 89, "degrees", "Steeper sediment slides."),
    PARAM(Pipe, detail, PARAM_FLOAT, "1", 0, 4, "", "The depth of rills on finer levels."),
    {0},
};

enum { FINE_STEPS = 24 };
static const float SLOPE_M = 100;
static const float FINE_STRENGTH = 0.5f;
static const float MOST_FINE_STRENGTH = 3; /* in cells: more strips all but the dry patches */
static const float FINE_RAIN = 0.1f;
static const float FINE_EROSION = 2;

/* The base's storm in miniature: too short to gather rivers, it cuts rills between the coarser
 * ones.
 */
static Storm shower_of(const Pass *pass, Storm storm) {
    const Pipe *pipe = pass->params;
    const float scale = grid_cell_m(pass->terrain->grid) / grid_cell_m(pass->base);
    storm.steps = mini(storm.steps, FINE_STEPS);
    storm.rain_m *= FINE_RAIN * scale;
    storm.strength_m =
        pass->doublings * minf(storm.strength_m * FINE_STRENGTH * scale * pipe->detail,
                               MOST_FINE_STRENGTH * grid_cell_m(pass->terrain->grid));
    storm.slope_m *= scale;
    storm.erosion = saturate(FINE_EROSION * storm.erosion);
    storm.finer = pass;
    storm.seed = hash1(pass->seed, pass->terrain->grid.width);
    return storm;
}

static void run(const Pass *pass) {
    const Pipe *pipe = pass->params;
    if (pipe->steps == 0 || pipe->strength_m == 0 || (pass->coarser && pipe->detail == 0)) {
        return;
    }
    Storm storm = {.steps = pipe->steps,
                   .rain_m = pipe->rain_m,
                   .travel_m = pipe->travel_m,
                   .capacity = pipe->capacity,
                   .strength_m = pipe->strength_m,
                   .slope_m = SLOPE_M,
                   .erosion = pipe->erosion,
                   .deposition = pipe->deposition,
                   .hardness = pipe->hardness,
                   .spread = pipe->spread,
                   .rock_slope = slope_of_degrees(pipe->angle_deg),
                   .loose_slope = slope_of_degrees(pipe->repose_deg),
                   .rain_mask = pass->controls[CONTROL_RAIN],
                   .hardness_mask = pass->controls[CONTROL_HARDNESS],
                   .seed = pass->seed,
                   .keeper = pass->keeper};
    if (pass->coarser) {
        storm = shower_of(pass, storm);
    }
    storm_run(pass->device, pass->terrain, &storm);
}

const LayerType PIPE_LAYER = {
    .name = "pipe",
    .help = "A storm runs off as shallow water, which cuts channels and spreads floors and fans.",
    .example = "{ 'type': 'pipe', 'steps': 200, 'capacity': 'velocity', 'strength_m': 20 }",
    .params = PARAMS,
    .params_bytes = sizeof(Pipe),
    .simulates = true,
    .controls = {[CONTROL_RAIN] = true, [CONTROL_HARDNESS] = true},
    .run = run};
