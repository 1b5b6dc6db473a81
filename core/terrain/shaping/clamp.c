/* The clamp layer. */
#include "stack/layer.h"
#include "terrain/shaping/limits_kernel.h"

typedef struct {
    float floor_m, ceiling_m, knee_m, keep;
} Clamp;

static const Param PARAMS[] = {
    PARAM(Clamp, floor_m, PARAM_FLOAT, NULL, -1e6, 1e6, "m",
          "The base height: lower ground is raised to it. With neither limit given, 0."),
    PARAM(Clamp, ceiling_m, PARAM_FLOAT, NULL, -1e6, 1e6, "m", "Higher ground is cut down to it."),
    PARAM(Clamp, knee_m, PARAM_FLOAT, "20", 0, 1e6, "m",
          "Ground within this of a limit bends smoothly into it."),
    PARAM(Clamp, keep, PARAM_FLOAT, "0", 0, 1, "",
          "The share of the relief beyond a limit that is kept, so that it is not dead level."),
    {0},
};

static const float NO_LIMIT_M = 1e30f;

static bool check(const Json *json, cJSON *node, const char *path, void *params, Error *error) {
    Clamp *clamp = params;
    if (isnan(clamp->floor_m)) {
        clamp->floor_m = isnan(clamp->ceiling_m) ? 0 : -NO_LIMIT_M;
    }
    if (isnan(clamp->ceiling_m)) {
        clamp->ceiling_m = NO_LIMIT_M;
    }
    return clamp->floor_m <= clamp->ceiling_m ||
           FAIL_AT(json, node, path, error, "\"floor_m\" is above \"ceiling_m\"");
}

static void run(const Pass *pass) {
    const Clamp *clamp = pass->params;
    /* Knees that overlapped would push ground past the other limit. */
    const float knee_m = minf(clamp->knee_m, clamp->ceiling_m - clamp->floor_m);
    RUN_LIST(pass->device, heights_clamp, grid_cells(pass->terrain->grid),
             .ground = GROUND_OF(pass->terrain), .floor_m = clamp->floor_m,
             .ceiling_m = clamp->ceiling_m, .knee_m = knee_m, .keep = clamp->keep);
}

const LayerType CLAMP_LAYER = {
    .name = "clamp",
    .help = "Holds the ground above a base height, under a ceiling, or both.",
    .example = "{ 'type': 'clamp', 'floor_m': 600, 'ceiling_m': 1000, 'knee_m': 60 }",
    .params = PARAMS,
    .params_bytes = sizeof(Clamp),
    .check = check,
    .run = run};
