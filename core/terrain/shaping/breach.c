/* The breach layer: multi-scale breaching, after Schott and others 2024. Each round finds the slot
 * that would drain every lake, widens it into a valley and takes a share of that. Later rounds take
 * more, with steeper sides, and the last cuts what little is left as it is. */
#include "base/array.h"

#include "grid/reduce.h"
#include "terrain/shaping/gaussian.h"
#include "terrain/shaping/lakes_kernel.h"
#include "terrain/shaping/outflow.h"
#include "terrain/shaping/roughness.h"

typedef struct {
    float bank_deg, grade, feature_m;
} Breach;

static const Param PARAMS[] = {
    PARAM(Breach, bank_deg, PARAM_FLOAT, "30", 1, 85, "degrees",
          "About how steep the sides of the new valleys are."),
    PARAM(Breach, grade, PARAM_FLOAT, "0.001", 0, 0.1, "",
          "How much their floors fall for each metre."),
    PARAM(Breach, feature_m, PARAM_FLOAT, "400", 0.01, 1e8, "m",
          "The size of the largest spurs in their sides."),
    {0},
};

typedef struct {
    float share;           /* of the slot's depth */
    float slope;           /* as a share of the banks' */
    float smoothing_cells; /* rounds off the grid's own directions */
} Round;

/* A finer level has only small dams of its own, and takes the last round alone. */
static const Round ROUNDS[] = {{0.55f, 0.55f, 2.5f}, {0.85f, 0.7f, 1.3f}, {1, 0.7f, 0.6f}};

/* No ground is taken below a slope of this share of the banks' from the slot's floor. Otherwise
 * widening would deepen the lakes, and the slot with them. */
static const float LEAST_SLOPE = 0.35f;

typedef struct {
    const Pass *pass;
    const float *roughness;
    float *cut_m, *depth_m,
        *spare_m; /* depth_m is a height upside down, so that it spreads alike */
} Works;

static void slot_find(const Works *works, float *floor_m) {
    const Pass *pass = works->pass;
    outflow_make(pass->device, floor_m, pass->terrain, OUTFLOW_CUT,
                 ((const Breach *)pass->params)->grade, pass->seed);
}

static void lower_to(const Pass *pass, const float *target_m) {
    RUN_LIST(pass->device, ground_lower, grid_cells(pass->terrain->grid),
             .height_m = pass->terrain->fields[FIELD_HEIGHT], .ledger = LEDGER_OF(pass->terrain),
             .target_m = target_m);
}

/* Strides that double reach any distance in few steps. */
static void spread(Works *works, float **field_m, float slope, float reach_m) {
    const Grid grid = works->pass->terrain->grid;
    const float reach =
        minf(reach_m / grid_cell_least_m(grid), (float)mini(grid.width, grid.height));
    for (int stride = 1; stride == 1 || (float)stride <= reach; stride *= 2) {
        float *spread_m = works->spare_m;
        RUN_CELLS(works->pass->device, cut_widen, grid, .to_m = spread_m, .from_m = *field_m,
                  .roughness = works->roughness, .grid = grid, .stride = stride, .slope = slope);
        works->spare_m = *field_m;
        *field_m = spread_m;
    }
}

static void round_cut(Works *works, Round round, float bank_slope) {
    Device *device = works->pass->device;
    const Grid grid = works->pass->terrain->grid;
    const int cells = grid_cells(grid);
    const float *height_m = works->pass->terrain->fields[FIELD_HEIGHT];
    slot_find(works, works->depth_m);
    RUN_LIST(device, slot_measure, cells, .cut_m = works->cut_m, .depth_m = works->depth_m,
             .height_m = height_m, .share = round.share);
    const float slope = round.slope * bank_slope;
    const float reach_m = field_extremes(device, works->cut_m, cells).high / slope;
    spread(works, &works->cut_m, slope, reach_m);
    spread(works, &works->depth_m, LEAST_SLOPE * bank_slope, reach_m);
    gaussian_smooth(device, works->cut_m, works->cut_m, grid,
                    round.smoothing_cells * grid_cell_m(grid));
    RUN_LIST(device, valley_aim, cells, .target_m = works->spare_m, .height_m = height_m,
             .cut_m = works->cut_m, .depth_m = works->depth_m);
    lower_to(works->pass, works->spare_m);
}

static void run(const Pass *pass) {
    Device *device = pass->device;
    const Breach *breach = pass->params;
    const Grid grid = pass->terrain->grid;
    const int cells = grid_cells(grid);
    Works works = {.pass = pass, .roughness = roughness_new(pass, 0, breach->feature_m, 1)};
    works.cut_m = DEVICE_NEW(device, float, cells);
    works.depth_m = DEVICE_NEW(device, float, cells);
    works.spare_m = DEVICE_NEW(device, float, cells);
    for (int r = pass->coarser ? COUNT_OF(ROUNDS) - 1 : 0; r < COUNT_OF(ROUNDS); r++) {
        round_cut(&works, ROUNDS[r], slope_of_degrees(breach->bank_deg));
    }
    slot_find(&works, works.cut_m);
    lower_to(pass, works.cut_m);
}

const LayerType BREACH_LAYER = {.name = "breach",
                                .help = "Drains every lake by cutting a valley through its dam.",
                                .example = "{ 'type': 'breach', 'bank_deg': 25 }",
                                .params = PARAMS,
                                .params_bytes = sizeof(Breach),
                                .simulates = true,
                                .run = run};
