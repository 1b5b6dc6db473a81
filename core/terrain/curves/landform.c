/* The ridge and valley layers, each the other upside down. */
#include "grid/field.h"
#include "math/hash.h"
#include "terrain/curves/curve_field.h"
#include "terrain/curves/section_kernel.h"
#include "terrain/shaping/gaussian.h"
#include "terrain/shaping/roughness.h"

#include <stdlib.h>

typedef struct {
    CurveSet curves;
    union {
        float height_m, depth_m;
    };
    float width_m, roundness, irregularity, join_m;
} Landform;

#define LANDFORM_PARAMS                                                                            \
    PARAM(Landform, irregularity, PARAM_FLOAT, "0.5", 0, 1, "",                                    \
          "How much noise bends it and varies its size. At 0 it keeps to the curve."),             \
        PARAM(Landform, join_m, PARAM_FLOAT, "100", 0, 1e8, "m",                                   \
              "Curves this near one another merge, with the corner between them rounded.")

static const Param RIDGE_PARAMS[] = {
    CURVE_SET_PARAMS,
    PARAM(Landform, height_m, PARAM_FLOAT, "500", 0, 1e6, "m",
          "How far the crest rises over the ground, on a curve that has no heights."),
    PARAM(Landform, width_m, PARAM_FLOAT, "2200", 0.01, 1e8, "m", "From foot to foot."),
    PARAM(Landform, roundness, PARAM_FLOAT, "0.15", 0, 1, "",
          "0 gives a sharp crest over hollow flanks, and 1 a rounded back."),
    LANDFORM_PARAMS,
    {0},
};

static const Param VALLEY_PARAMS[] = {
    CURVE_SET_PARAMS,
    PARAM(Landform, depth_m, PARAM_FLOAT, "300", 0, 1e6, "m",
          "How far the floor lies under the ground, on a curve that has no heights."),
    PARAM(Landform, width_m, PARAM_FLOAT, "1600", 0.01, 1e8, "m", "From rim to rim."),
    PARAM(Landform, roundness, PARAM_FLOAT, "0.4", 0, 1, "", "0 gives a V, and 1 a U."),
    LANDFORM_PARAMS,
    {0},
};

/* All as shares of the width. */
static const float LEG = 0.025f;
static const float WANDER = 0.16f;
static const float SPUR = 0.35f;
static const float FLOOR_SMOOTHING = 0.4f;
static const float EXACT = 0.01f;

/* The share of the smaller forms that a valley's floor keeps. */
static const float FLOOR_RELIEF = 0.3f;

/* `shape` comes with the kind of section. */
static void landform_make(const Pass *pass, const float *datum_m, float rise_m,
                          landform_shape_args shape) {
    Device *device = pass->device;
    const Landform *form = pass->params;
    const Grid grid = pass->terrain->grid;
    const int cells = grid_cells(grid);
    const CurveReach reach = {.reach_m =
                                  0.5f * LANDFORM_WIDENING * form->width_m + 2 * form->join_m,
                              .exact_m = EXACT * form->width_m,
                              .fills = true};
    float *distance_m = field_new_filled(device, NO_CURVE_M, cells);
    shape.aims.height_m = field_new_filled(device, 0, cells);
    shape.aims.weight = field_new_filled(device, 0, cells);
    shape.roughness = swell_new(pass, 0, SPUR * form->width_m);
    Tracing *tracing = tracing_new(&form->curves, LEG * form->width_m, grid_extent_m(grid));
    for (const Trace *trace = tracing->traces; trace < tracing->traces + tracing->count; trace++) {
        const int mark = device_mark(device);
        trace_wander(trace, WANDER * form->irregularity * form->width_m, SPUR * form->width_m,
                     hash1(pass->seed, 1 + (int)(trace - tracing->traces)));
        const bool has_heights = trace_interpolate(trace);
        const CurveField field = curve_field_new(device, grid, trace, reach);
        RUN_LIST(device, distances_join, cells, .joined_m = distance_m,
                 .distance_m = field.distance_m, .join_m = form->join_m);
        RUN_LIST(device, aims_add, cells, .aims = shape.aims, .field = field, .datum_m = datum_m,
                 .roughness = shape.roughness, .rise_m = rise_m,
                 .irregularity = rise_m > 0 ? form->irregularity : 0, .reach_m = reach.reach_m,
                 .has_heights = has_heights);
        device_release(device, mark);
    }
    free(tracing);

    shape.ground = GROUND_OF(pass->terrain);
    shape.distance_m = distance_m;
    shape.half_width_m = 0.5f * form->width_m;
    shape.irregularity = form->irregularity;
    shape.roundness = form->roundness;
    device_run(device, &landform_shape, &shape, cells, 1);
}

static void ridge_run(const Pass *pass) {
    const Landform *ridge = pass->params;
    landform_make(pass, pass->terrain->fields[FIELD_HEIGHT], ridge->height_m,
                  (landform_shape_args){.crease = 2, .flatness = 0, .sense = 1});
}

/* The floor mostly follows the ground's broad forms, so that it is not as rough as the hills. */
static void valley_run(const Pass *pass) {
    const Landform *valley = pass->params;
    const Grid grid = pass->terrain->grid;
    float *broad_m = DEVICE_NEW(pass->device, float, grid_cells(grid));
    gaussian_smooth(pass->device, broad_m, pass->terrain->fields[FIELD_HEIGHT], grid,
                    FLOOR_SMOOTHING * valley->width_m);
    field_scale(pass->device, broad_m, 1 - FLOOR_RELIEF, NO_LEAST, grid_cells(grid));
    field_add(pass->device, broad_m, broad_m, FLOOR_RELIEF, pass->terrain->fields[FIELD_HEIGHT],
              NO_LEAST, grid_cells(grid));
    landform_make(pass, broad_m, -valley->depth_m,
                  (landform_shape_args){.crease = 1.3f, .flatness = 1, .sense = -1});
}

const LayerType RIDGE_LAYER = {
    .name = "ridge",
    .help = "Raises a ridge along a curve, or a plateau inside a closed one.",
    .example = "{ 'type': 'ridge', 'curve': [[-3000, -1500], [-500, 200], [2800, 1200]] }",
    .params = RIDGE_PARAMS,
    .params_bytes = sizeof(Landform),
    .check = curve_set_read,
    .run = ridge_run};

const LayerType VALLEY_LAYER = {
    .name = "valley",
    .help = "Carves a valley along a curve, or a basin inside a closed one.",
    .example = "{ 'type': 'valley', 'curve': [[-2500, 3000], [300, 500], [800, -4000]], "
               "'roundness': 1 }",
    .params = VALLEY_PARAMS,
    .params_bytes = sizeof(Landform),
    .check = curve_set_read,
    .run = valley_run};
