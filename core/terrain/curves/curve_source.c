/* Masks from curves. */
#include "grid/field.h"
#include "stack/mask.h"
#include "terrain/curves/curve_field.h"

#include <stdlib.h>

typedef struct {
    CurveSet curves;
    float width_m, soft_m, join_m;
    bool has_range;
    float farthest_m; /* that the range can tell from any other distance */
} CurveMask;

static const Param PARAMS[] = {
    CURVE_SET_PARAMS,
    PARAM(CurveMask, width_m, PARAM_FLOAT, "400", 0, 1e8, "m",
          "With no range: the width of the band along an open curve."),
    PARAM(CurveMask, soft_m, PARAM_FLOAT, "100", 0, 1e8, "m",
          "With no range: the width of the mask's soft edge."),
    PARAM(CurveMask, join_m, PARAM_FLOAT, "0", 0, 1e8, "m",
          "Curves this near one another merge, with the corner between them rounded."),
    {0},
};

static const float MOST_REACH_M = 1e9f;

static float size_of(const cJSON *node, const char *key) {
    const cJSON *member = json_member(node, key);
    return member ? fabsf((float)member->valuedouble) : 0;
}

static bool check(const Json *json, cJSON *node, const char *path, void *params, Error *error) {
    CurveMask *mask = params;
    mask->has_range = json_member(node, "from") || json_member(node, "to");
    mask->farthest_m =
        mask->has_range ? maxf(size_of(node, "from"), size_of(node, "to")) + size_of(node, "fade")
                        : mask->width_m + mask->soft_m;
    return curve_set_read(json, node, path, params, error);
}

static void compute(const SourceRequest *request) {
    Device *device = request->device;
    const CurveMask *mask = request->params;
    const Grid grid = request->terrain->grid;
    const int cells = grid_cells(grid);
    const float cell_m = grid_cell_m(grid);
    /* Joining brings a distance nearer, but never by more than the join. */
    const float reach_m = minf(mask->farthest_m + 2 * (mask->join_m + cell_m), MOST_REACH_M);
    Tracing *tracing = tracing_new(&mask->curves, grid_extent_m(grid), grid_extent_m(grid));
    field_fill(device, request->values, NO_CURVE_M, cells);
    for (const Trace *trace = tracing->traces; trace < tracing->traces + tracing->count; trace++) {
        const int mark = device_mark(device);
        trace_interpolate(trace);
        const CurveField field =
            curve_field_new(device, grid, trace,
                            (CurveReach){.reach_m = reach_m, .exact_m = cell_m, .fills = true});
        RUN_LIST(device, distances_join, cells, .joined_m = request->values,
                 .distance_m = field.distance_m, .join_m = mask->join_m,
                 .inset_m = mask->has_range || trace->closed ? 0 : 0.5f * mask->width_m);
        device_release(device, mark);
    }
    free(tracing);
    if (!mask->has_range) {
        RUN_LIST(device, distances_cover, cells, .values = request->values,
                 .soft_m = maxf(mask->soft_m, cell_m));
    }
}

const MaskSource CURVE_SOURCE = {
    .name = "curve",
    .help = "The distance from curves in metres, negative inside a closed one. With no range, the "
            "inside of a closed curve and a band along an open one.",
    .example = "{ 'curve': [[-2000, -1500], [2500, -1000], [0, 2500]], 'closed': true }",
    .params = PARAMS,
    .params_bytes = sizeof(CurveMask),
    .check = check,
    .compute = compute};
