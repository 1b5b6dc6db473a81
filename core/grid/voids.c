/* Finds, sorts and fills voids. */
#include "grid/voids.h"

#include "base/memory.h"
#include "grid/field.h"
#include "grid/relax.h"
#include "grid/relax_kernel.h"
#include "grid/voids_kernel.h"

#include <stdlib.h>

enum { PLATE_ROUNDS = 3 };

void voids_find(Device *device, float *field, float *valid, int count) {
    RUN_LIST(device, samples_judge, count, .field = field, .valid = valid);
}

void voids_sharpen(Device *device, float *valid, int count) {
    RUN_LIST(device, valid_round, count, .valid = valid);
}

void voids_set(Device *device, float *to, const float *from, const float *valid, float value,
               int count) {
    RUN_LIST(device, voids_overwrite, count, .to = to, .from = from, .valid = valid,
             .bits = float_bits(value));
}

/* A flood on the host. Routing could do it on the device, but every cell would be a pit. */
typedef struct {
    Grid grid;
    float *cells; /* as `valid`, until the flood makes one FLOODED */
    int32_t *waiting;
    int waiting_count;
} Flood;

static const float FLOODED = 1e30f;

static void flood_enter(Flood *flood, int x, int y) {
    const int cell = y * flood->grid.width + x;
    if (x >= 0 && y >= 0 && x < flood->grid.width && y < flood->grid.height &&
        flood->cells[cell] < 0.5f) {
        flood->cells[cell] = FLOODED;
        flood->waiting[flood->waiting_count++] = cell;
    }
}

static void flood_from_edges(Flood *flood) {
    const Grid grid = flood->grid;
    for (int i = 0; i < maxi(grid.width, grid.height); i++) {
        flood_enter(flood, i, 0);
        flood_enter(flood, i, grid.height - 1);
        flood_enter(flood, 0, i);
        flood_enter(flood, grid.width - 1, i);
    }
    while (flood->waiting_count > 0) {
        const int cell = flood->waiting[--flood->waiting_count];
        for (int near = 0; near < 9; near++) {
            flood_enter(flood, cell % grid.width + near % 3 - 1, cell / grid.width + near / 3 - 1);
        }
    }
}

void voids_find_outside(Device *device, float *outside, const float *valid, Grid grid) {
    const size_t cells = (size_t)grid_cells(grid);
    if (grid.edges == EDGES_WRAP) {
        field_fill(device, outside, 0, grid_cells(grid));
    }
    if (grid.edges == EDGES_WRAP || !device_is_live(device)) {
        return;
    }
    Flood flood = {.grid = grid,
                   .cells = memory_new(cells, sizeof(float)),
                   .waiting = memory_new(cells, sizeof(int32_t))};
    device_download(device, flood.cells, valid, cells * sizeof(float));
    flood_from_edges(&flood);
    for (size_t i = 0; i < cells; i++) {
        flood.cells[i] = flood.cells[i] == FLOODED ? 1.0f : 0.0f;
    }
    device_upload(device, outside, flood.cells, cells * sizeof(float));
    free(flood.cells);
    free(flood.waiting);
}

/* Only the rim counts, or a sea of no-data would rise to the mean height of its island. */
void voids_bridge(Device *device, float *field, const float *valid, Grid grid) {
    const int mark = device_mark(device);
    const int cells = grid_cells(grid);
    float *spanned = DEVICE_NEW(device, float, cells);
    float *rim = DEVICE_NEW(device, float, cells);
    RUN_CELLS(device, rim_find, grid, .sums = spanned, .weights = rim, .field = field,
              .valid = valid, .grid = grid);
    relax_as_membrane(device, spanned, rim, grid);
    RUN_LIST(device, gaps_take, cells, .field = field, .known = valid, .around = spanned);
    device_release(device, mark);
}

void voids_fill(Device *device, float *field, const float *valid, const float *outside, Grid grid) {
    voids_bridge(device, field, valid, grid);
    const int mark = device_mark(device);
    float *held = DEVICE_NEW(device, float, grid_cells(grid));
    field_add(device, held, valid, 1, outside, 0, grid_cells(grid));
    /* A coarse cell that is partly known is held at first to a mean with the membrane in it. */
    for (int round = 0; round < PLATE_ROUNDS; round++) {
        relax_as_plate(device, field, held, grid);
    }
    device_release(device, mark);
}

void voids_lower_shore(Device *device, float *height_m, const float *outside, Grid grid,
                       float floor_m) {
    const int mark = device_mark(device);
    float *before_m = DEVICE_NEW(device, float, grid_cells(grid));
    device_copy(device, before_m, height_m, grid_cells(grid));
    RUN_CELLS(device, shore_lower, grid, .to_m = height_m, .from_m = before_m, .outside = outside,
              .grid = grid, .floor_m = floor_m);
    device_release(device, mark);
}
