/* The normalize layer. */
#include "grid/field.h"
#include "grid/reduce.h"
#include "stack/layer.h"
#include "terrain/layers/remap_kernel.h"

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

/* Sediment is part of the height and stretches with it, but not as far as level ground would. */
static const float MOST_SEDIMENT_SCALE = 1000;

static void run(const Pass *pass) {
    Normalize *normalize = pass->params;
    float *height_m = pass->terrain->fields[FIELD_HEIGHT];
    const int cells = grid_cells(pass->terrain->grid);
    if (!pass->coarser) {
        normalize->base_m = field_extremes(pass->device, height_m, cells);
    }
    const Span span = span_of(normalize->base_m.low, normalize->base_m.high);
    if (pass->terrain->has_history) {
        field_scale(
            pass->device, pass->terrain->fields[FIELD_SEDIMENT],
            minf(fabsf(normalize->max_m - normalize->min_m) * span.per_m, MOST_SEDIMENT_SCALE), 0,
            cells);
    }
    RUN_LIST(pass->device, heights_stretch, cells, .height_m = height_m, .from = span,
             .to_low_m = normalize->min_m, .to_high_m = normalize->max_m);
}

const LayerType NORMALIZE_LAYER = {
    .name = "normalize",
    .help = "Stretches heights to a range, measured on the base grid so that all sizes agree.",
    .example = "{ 'type': 'normalize', 'min_m': 700, 'max_m': 2500 }",
    .params = PARAMS,
    .params_bytes = sizeof(Normalize),
    .uses_base = true,
    .run = run};
