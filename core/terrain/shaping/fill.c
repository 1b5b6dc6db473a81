/* The fill layer. */
#include "stack/layer.h"
#include "terrain/shaping/lakes_kernel.h"
#include "terrain/shaping/outflow.h"

typedef struct {
    float depth_m, grade;
} Fill;

static const Param PARAMS[] = {
    PARAM(Fill, depth_m, PARAM_FLOAT, NULL, 0, 1e6, "m",
          "Only water up to this deep becomes land, and beds twice as deep stay as they are. "
          "Without it, all."),
    PARAM(Fill, grade, PARAM_FLOAT, "0.0002", 0, 0.01, "",
          "How much the new plains fall for each metre towards their outlets."),
    {0},
};

static const float ANY_DEPTH_M = 1e30f;
/* The hollows that are new on a finer level are about this deep, in cell sizes. Filling by the
 * whole depth again would shrink the lakes that the base left. */
static const float NEW_HOLLOW_CELLS = 0.25f;

static void run(const Pass *pass) {
    const Fill *fill = pass->params;
    const Grid grid = pass->terrain->grid;
    float *height_m = pass->terrain->fields[FIELD_HEIGHT];
    float *full_m = DEVICE_NEW(pass->device, float, grid_cells(grid));
    outflow_make(pass->device, full_m, pass->terrain, OUTFLOW_RAISE, fill->grade, pass->seed);
    const float most_m = pass->coarser ? NEW_HOLLOW_CELLS * grid_cell_m(grid) : ANY_DEPTH_M;
    RUN_LIST(pass->device, lakes_silt, grid_cells(grid), .height_m = height_m,
             .ledger = LEDGER_OF(pass->terrain), .full_m = full_m,
             .deepest_m = isnan(fill->depth_m) ? ANY_DEPTH_M : minf(fill->depth_m, most_m));
}

const LayerType FILL_LAYER = {.name = "fill",
                              .help = "Fills lakes with sediment, as plains that still drain.",
                              .example = "{ 'type': 'fill', 'depth_m': 80 }",
                              .params = PARAMS,
                              .params_bytes = sizeof(Fill),
                              .simulates = true,
                              .run = run};
