/* The warp layer. */
#include "grid/field.h"
#include "math/hash.h"
#include "stack/layer.h"
#include "terrain/layers/fractal.h"
#include "terrain/layers/shaping_kernel.h"

typedef struct {
    float distance_m, feature_m;
    int octaves;
} Warp;

static const Param PARAMS[] = {
    PARAM(Warp, distance_m, PARAM_FLOAT, "500", 0, 1e6, "m",
          "About the farthest that ground moves."),
    PARAM(Warp, feature_m, PARAM_FLOAT, "2500", 0.01, 1e8, "m", "The size of the largest bends."),
    PARAM(Warp, octaves, PARAM_INT, "3", 1, 24, "", "How many sizes of bend."),
    {0},
};

static void run(const Pass *pass) {
    Device *device = pass->device;
    const Warp *warp = pass->params;
    const Grid grid = pass->terrain->grid;
    const int cells = grid_cells(grid);
    const Fractal fractal = {
        .feature_m = warp->feature_m, .octaves = warp->octaves, .gain = 0.5f, .lacunarity = 2};
    float *shift_x = DEVICE_NEW(device, float, cells);
    float *shift_y = DEVICE_NEW(device, float, cells);
    float *source = DEVICE_NEW(device, float, cells);
    const float reach_x = warp->distance_m / grid.cell_x_m;
    const float reach_y = warp->distance_m / grid.cell_y_m;
    fractal_fill(device, shift_x, grid, &fractal, hash1(pass->seed, 0), 0, reach_x);
    fractal_fill(device, shift_y, grid, &fractal, hash1(pass->seed, 1), 0, reach_y);
    /* Sediment, the record of erosion and the voids all move with the ground. */
    const Terrain *terrain = pass->terrain;
    for (int f = 0; f <= FIELD_COUNT; f++) {
        float *field = f == FIELD_COUNT ? terrain->valid : terrain->fields[f];
        if (field && (f == FIELD_HEIGHT || f == FIELD_COUNT || terrain->has_history)) {
            device_copy(device, source, field, cells);
            RUN_CELLS(device, field_warp, grid, .to = field, .from = source, .shift_x = shift_x,
                      .shift_y = shift_y, .grid = grid, .reach_x = reach_x, .reach_y = reach_y,
                      .least = f == FIELD_HEIGHT ? NO_LEAST : 0);
        }
    }
}

const LayerType WARP_LAYER = {.name = "warp",
                              .help =
                                  "Pushes the ground sideways by noise, bending straight forms.",
                              .example = "{ 'type': 'warp', 'distance_m': 700, 'feature_m': 3000 }",
                              .params = PARAMS,
                              .params_bytes = sizeof(Warp),
                              .run = run};
