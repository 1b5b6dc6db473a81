/* Finds, sorts and fills voids. */
#include "grid/voids.h"

#include "base/memory.h"
#include "grid/field.h"
#include "grid/membrane.h"
#include "grid/relax.h"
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

/* Cells of one row. */
typedef struct {
    int y, first, last;
} Run;

/* A flood on the host. Routing could do it on the device, but every cell would be a pit. */
typedef struct {
    Grid grid;
    float *cells; /* as `valid`, until the flood makes one FLOODED */
    Run *waiting; /* flooded, but not yet their neighbours */
    int waiting_count;
} Flood;

static const float FLOODED = 1e30f;

/* Floods each run of voids that has a cell in `reached`, to both its ends. */
static void flood_enter(Flood *flood, Run reached) {
    const int width = flood->grid.width;
    if (reached.y < 0 || reached.y >= flood->grid.height) {
        return;
    }
    float *row = flood->cells + (size_t)reached.y * (size_t)width;
    for (int x = maxi(reached.first, 0); x <= mini(reached.last, width - 1); x++) {
        if (row[x] >= 0.5f) {
            continue;
        }
        int first = x;
        while (first > 0 && row[first - 1] < 0.5f) {
            first--;
        }
        for (x = first; x < width && row[x] < 0.5f; x++) {
            row[x] = FLOODED;
        }
        flood->waiting[flood->waiting_count++] = (Run){reached.y, first, x - 1};
    }
}

static void flood_from_edges(Flood *flood) {
    const int last = flood->grid.width - 1;
    flood_enter(flood, (Run){0, 0, last});
    flood_enter(flood, (Run){flood->grid.height - 1, 0, last});
    for (int y = 0; y < flood->grid.height; y++) {
        flood_enter(flood, (Run){y, 0, 0});
        flood_enter(flood, (Run){y, last, last});
    }
    while (flood->waiting_count > 0) {
        const Run run = flood->waiting[--flood->waiting_count];
        flood_enter(flood, (Run){run.y - 1, run.first - 1, run.last + 1});
        flood_enter(flood, (Run){run.y + 1, run.first - 1, run.last + 1});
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
    const size_t most_runs = (size_t)grid_halved(grid).width * (size_t)grid.height;
    Flood flood = {.grid = grid,
                   .cells = memory_new(cells, sizeof(float)),
                   .waiting = memory_new(most_runs, sizeof(Run))};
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
    float *rim = DEVICE_NEW(device, float, grid_cells(grid));
    RUN_CELLS(device, rim_find, grid, .rim = rim, .valid = valid, .grid = grid);
    membrane_span(device, field, valid, rim, grid);
    device_release(device, mark);
}

void voids_fill(Device *device, float *field, const float *valid, const float *outside, Grid grid) {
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
    float *before_m = field_new_copy(device, height_m, grid_cells(grid));
    RUN_CELLS(device, shore_lower, grid, .to_m = height_m, .from_m = before_m, .outside = outside,
              .grid = grid, .floor_m = floor_m);
    device_release(device, mark);
}
