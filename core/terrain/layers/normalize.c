/* The normalize layer. */
#include "grid/reduce.h"
#include "stack/layer.h"
#include "terrain/layers/shaping_kernel.h"

typedef struct {
    float min_m, max_m;
    Extremes base_m;
} Normalize;

static const Param PARAMS[] = {
    PARAM(Normalize, min_m, PARAM_FLOAT, "0", -1e6, 1e6, "m",
          "The new height of the lowest point."),
    PARAM(Normalize, max_m, PARAM_FLOAT, "1500", -1e6, 1e6, "m", "The new height of the highest."),
    {0},
};

static void run(const Pass *pass) {
    Normalize *normalize = pass->params;
    float *height_m = pass->terrain->fields[FIELD_HEIGHT];
    const int cells = grid_cells(pass->terrain->grid);
    if (!pass->coarser) {
        normalize->base_m = field_extremes(pass->device, height_m, cells);
    }
    RUN_LIST(pass->device, heights_stretch, cells, .height_m = height_m,
             .from = span_of(normalize->base_m.low, normalize->base_m.high),
             .to_low_m = normalize->min_m, .to_high_m = normalize->max_m);
}

const LayerType NORMALIZE_LAYER = {
    .name = "normalize",
    .help = "Stretches heights to a range, measured on the base grid so that all sizes agree.",
    .params = PARAMS,
    .params_bytes = sizeof(Normalize),
    .uses_base = true,
    .run = run};
