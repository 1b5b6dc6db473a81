/* Allocates and copies terrain states. */
#include "stack/terrain.h"

#include "grid/field.h"

const char *const FIELD_CHANNELS[FIELD_COUNT] = {"Y",     "sediment", "snow",
                                                 "water", "wear",     "deposit"};

Terrain terrain_new(Device *device, Grid grid, bool with_voids) {
    Terrain terrain = {.grid = grid};
    for (int f = 0; f < FIELD_COUNT; f++) {
        terrain.fields[f] = device_alloc_zeros(device, grid_cells(grid));
    }
    terrain.valid = with_voids ? DEVICE_NEW(device, float, grid_cells(grid)) : NULL;
    terrain.outside = with_voids ? device_alloc_zeros(device, grid_cells(grid)) : NULL;
    if (with_voids) {
        field_fill(device, terrain.valid, 1, grid_cells(grid));
    }
    return terrain;
}

float *terrain_snapshot(const Terrain *terrain, int slot) {
    return terrain->snapshots.planes + (size_t)slot * (size_t)grid_cells(terrain->snapshots.grid);
}

static float *plane_copy(Device *device, const float *plane, Grid grid) {
    float *copy = plane ? DEVICE_NEW(device, float, grid_cells(grid)) : NULL;
    if (copy) {
        device_copy(device, copy, plane, grid_cells(grid));
    }
    return copy;
}

Terrain terrain_keep(Device *device, const Terrain *terrain, unsigned changing) {
    Terrain kept = *terrain;
    for (int f = 0; f < FIELD_COUNT; f++) {
        if (changing & FIELD_BIT(f)) {
            const bool is_zero = f != FIELD_HEIGHT && !terrain->has_history;
            kept.fields[f] = plane_copy(device, is_zero ? NULL : terrain->fields[f], terrain->grid);
        }
    }
    kept.valid = plane_copy(device, terrain->valid, terrain->grid);
    return kept;
}

Terrain terrain_kept_whole(Device *device, const Terrain *kept) {
    Terrain whole = *kept;
    float *zeros = NULL;
    for (int f = 0; f < FIELD_COUNT; f++) {
        if (!kept->fields[f] && !zeros) {
            zeros = device_alloc_zeros(device, grid_cells(kept->grid));
        }
        whole.fields[f] = kept->fields[f] ? kept->fields[f] : zeros;
    }
    return whole;
}

Terrain terrain_copy(Device *device, const Terrain *terrain) {
    Terrain copy = *terrain;
    for (int f = 0; f < FIELD_COUNT; f++) {
        copy.fields[f] = plane_copy(device, terrain->fields[f], terrain->grid);
    }
    copy.valid = plane_copy(device, terrain->valid, terrain->grid);
    copy.outside = plane_copy(device, terrain->outside, terrain->grid);
    return copy;
}

void terrain_clear(Device *device, Terrain *terrain) {
    for (int f = 0; f < (terrain->has_history ? FIELD_COUNT : 1); f++) {
        field_fill(device, terrain->fields[f], 0, grid_cells(terrain->grid));
    }
    terrain->has_history = false;
    terrain->grid.sea = (Sea){0};
    if (terrain->valid) {
        field_fill(device, terrain->valid, 1, grid_cells(terrain->grid));
    }
}
