/* Allocates and copies terrain states. */
#include "stack/terrain.h"

#include "grid/field.h"

const char *const FIELD_CHANNELS[FIELD_COUNT] = {"Y",     "sediment", "snow",
                                                 "water", "wear",     "deposit"};

Terrain terrain_new(Device *device, Grid grid, bool with_voids) {
    Terrain terrain = {.grid = grid};
    for (int f = 0; f < FIELD_COUNT; f++) {
        terrain.fields[f] = DEVICE_NEW(device, float, grid_cells(grid));
    }
    terrain.valid = with_voids ? DEVICE_NEW(device, float, grid_cells(grid)) : NULL;
    return terrain;
}

Terrain terrain_copy(Device *device, const Terrain *terrain) {
    const int cells = grid_cells(terrain->grid);
    Terrain copy = terrain_new(device, terrain->grid, terrain->valid);
    for (int f = 0; f < FIELD_COUNT; f++) {
        device_copy(device, copy.fields[f], terrain->fields[f], cells);
    }
    if (terrain->valid) {
        device_copy(device, copy.valid, terrain->valid, cells);
    }
    copy.has_history = terrain->has_history;
    return copy;
}

void terrain_clear(Device *device, Terrain *terrain) {
    terrain->has_history = false;
    terrain->grid.sea = (Sea){0};
    for (int f = 0; f < FIELD_COUNT; f++) {
        field_fill(device, terrain->fields[f], 0, grid_cells(terrain->grid));
    }
    if (terrain->valid) {
        field_fill(device, terrain->valid, 1, grid_cells(terrain->grid));
    }
}
