/* Crops or pads a terrain, and settles its voids. */
#include "stack/finish.h"

#include "grid/field.h"
#include "grid/voids.h"
#include "stack/finish_kernel.h"

static void plane_frame(Device *device, const Preset *preset, float *to, const float *from,
                        Grid ground) {
    const Window frame = preset->frame;
    const bool is_vertical = preset->frame_cell_y_m != preset->cell_y_m;
    const double stretch = is_vertical ? preset->frame_cell_y_m / preset->cell_y_m
                                       : preset->frame_cell_x_m / preset->cell_x_m;
    RUN_GRID(device, frame_sample, frame.width, frame.height, .to = to, .from = from,
             .ground = ground, .x = frame.x, .y = frame.y, .is_vertical = is_vertical,
             .middle = 0.5f * (float)((is_vertical ? frame.height : frame.width) - 1),
             .excess = (float)(stretch - 1));
}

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
        plane_frame(device, preset, terrain_snapshot(&framed, slot), whole, ground->grid);
        device_release(device, mark);
    }
    return framed.snapshots;
}

Terrain finish_frame(Device *device, const Preset *preset, const Terrain *ground) {
    const Window frame = preset->frame;
    Grid grid = ground->grid;
    grid.width = frame.width;
    grid.height = frame.height;
    grid.cell_x_m = (float)preset->frame_cell_x_m;
    grid.cell_y_m = (float)preset->frame_cell_y_m;
    grid.edges = grid.edges == EDGES_WRAP ? EDGES_OPEN : grid.edges;
    const bool pads = frame.width > ground->grid.width || frame.height > ground->grid.height;
    Terrain terrain = terrain_new(device, grid, pads || ground->valid);
    terrain.has_history = ground->has_history;
    terrain.snapshots = snapshots_frame(device, preset, ground, grid);
    for (int f = 0; f < FIELD_COUNT; f++) {
        plane_frame(device, preset, terrain.fields[f], ground->fields[f], ground->grid);
    }
    if (terrain.valid) {
        const int mark = device_mark(device);
        float *valid = ground->valid;
        if (!valid) {
            valid = DEVICE_NEW(device, float, grid_cells(ground->grid));
            field_fill(device, valid, 1, grid_cells(ground->grid));
        }
        /* Each sample has the validity of the nearest on the ground. */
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
