/* The thermal layer. */
#include "math/elementary.h"
#include "stack/refine.h"
#include "terrain/erosion/talus.h"

typedef struct {
    float angle_deg, repose_deg, rate;
    int steps;
} Thermal;

static const Param PARAMS[] = {
    PARAM(Thermal, angle_deg, PARAM_FLOAT, "50", 0, 89, "degrees", "Steeper rock crumbles."),
    PARAM(Thermal, repose_deg, PARAM_FLOAT, "33", 0, 89, "degrees",
          "Steeper scree and sediment slide."),
    PARAM(Thermal, rate, PARAM_FLOAT, "1", 0, 1, "", "How much of the excess moves in a step."),
    PARAM(Thermal, steps, PARAM_INT, "30", 0, 1e6, "",
          "Sweeps of the base grid; in each, scree slides by up to one cell."),
    {0},
};

/* Enough to settle what a finer level adds. So little moves that there is no drift to undo. */
enum { FINE_STEPS = 6 };

static void run(const Pass *pass) {
    const Thermal *thermal = pass->params;
    const int most_steps = pass->coarser ? refine_steps(pass, FINE_STEPS) : thermal->steps;
    talus_settle(pass->device, pass->terrain,
                 (Talus){.rock_slope = slope_of_degrees(thermal->angle_deg),
                         .loose_slope = slope_of_degrees(thermal->repose_deg),
                         .rate = thermal->rate,
                         .hardness = pass->controls[CONTROL_HARDNESS],
                         .sweeps = mini(most_steps, thermal->steps),
                         .keeper = pass->keeper});
}

const LayerType THERMAL_LAYER = {
    .name = "thermal",
    .help = "Cliffs crumble, and their debris slides to rest as scree. Nothing leaves the map.",
    .example = "{ 'type': 'thermal', 'angle_deg': 40, 'steps': 60 }",
    .params = PARAMS,
    .params_bytes = sizeof(Thermal),
    .simulates = true,
    .controls = {[CONTROL_HARDNESS] = true},
    .run = run};
