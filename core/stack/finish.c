/* Crops or pads a terrain, and settles its voids. */
#include "stack/finish.h"

#include "grid/field.h"
#include "grid/voids.h"

/* They lie on the top level, which may be finer than the ground. */
static Snapshots snapshots_frame(Device *device, const Preset *preset, const Terrain *ground,
                                 Grid grid) {
    const size_t count = (size_t)preset->snapshot_count * (size_t)grid_cells(grid);
    const Terrain framed = {.snapshots = {count ? DEVICE_NEW(device, float, count) : NULL, grid}};
    for (int slot = 0; slot < preset->snapshot_count; slot++) {
        const int mark = device_mark(device);
        float *whole = DEVICE_NEW(device, float, grid_cells(ground->grid));
        field_resample(device, whole, ground->grid, terrain_snapshot(ground, slot),
                       ground->snapshots.grid);
        field_cut(device, terrain_snapshot(&framed, slot), preset->frame, whole, ground->grid);
        device_release(device, mark);
    }
    return framed.snapshots;
}

Terrain finish_frame(Device *device, const Preset *preset, const Terrain *ground) {
    const Window frame = preset->frame;
    Grid grid = ground->grid;
    grid.width = frame.width;
    grid.height = frame.height;
    grid.edges = grid.edges == EDGES_WRAP ? EDGES_OPEN : grid.edges;
    const bool pads = frame.width > ground->grid.width || frame.height > ground->grid.height;
    Terrain terrain = terrain_new(device, grid, pads || ground->valid);
    terrain.has_history = ground->has_history;
    terrain.snapshots = snapshots_frame(device, preset, ground, grid);
    for (int f = 0; f < FIELD_COUNT; f++) {
        field_cut(device, terrain.fields[f], frame, ground->fields[f], ground->grid);
    }
    if (terrain.valid) {
        const int mark = device_mark(device);
        float *valid = ground->valid;
        if (!valid) {
            valid = DEVICE_NEW(device, float, grid_cells(ground->grid));
            field_fill(device, valid, 1, grid_cells(ground->grid));
        }
        field_cut(device, terrain.valid, frame, valid, ground->grid);
        device_release(device, mark);
    }
    return terrain;
}

void finish_voids(Device *device, const Terrain *terrain) {
    const int cells = grid_cells(terrain->grid);
    voids_find_outside(device, terrain->outside, terrain->valid, terrain->grid);
    if (terrain->is_bridged) {
        return;
    }
    voids_sharpen(device, terrain->valid, cells);
    voids_bridge(device, terrain->fields[FIELD_HEIGHT], terrain->valid, terrain->grid);
    for (int f = FIELD_HEIGHT + 1; f < FIELD_COUNT && terrain->has_history; f++) {
        voids_set(device, terrain->fields[f], terrain->fields[f], terrain->valid, 0, cells);
    }
}
