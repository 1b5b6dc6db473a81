/* Routes water through depressions, and adds up what drains through each cell. */
#include "terrain/maps/drainage.h"

#include "grid/field.h"
#include "terrain/maps/flow_kernel.h"

Drainage map_route(Device *device, const Terrain *terrain, float wander, float *level_m) {
    const Drainage drainage = {.graph = {terrain->grid},
                               .height_m = terrain->fields[FIELD_HEIGHT],
                               .wander = wander,
                               .outside = terrain->outside};
    return drainage_new(device, drainage, level_m);
}

void map_drainage(Device *device, const Terrain *terrain, float *flow_m2, float *lake_m) {
    const int mark = device_mark(device);
    const Drainage drainage = map_route(device, terrain, 0, lake_m);
    if (lake_m) {
        field_add(device, lake_m, lake_m, -1, drainage.height_m, 0, grid_cells(terrain->grid));
    }
    if (flow_m2) {
        drainage_accumulate(device, &drainage, flow_m2);
    }
    device_release(device, mark);
}

void map_flow(Device *device, const Terrain *terrain, float *flow_m2) {
    const int mark = device_mark(device);
    const int cells = grid_cells(terrain->grid);
    float *level_m = flow_m2; /* until the shares are known */
    const Drainage drainage = map_route(device, terrain, 0, level_m);
    uint32_t *first_links = DEVICE_NEW(device, uint32_t, cells);
    uint32_t *last_links = DEVICE_NEW(device, uint32_t, cells);
    RUN_CELLS(device, flow_share, terrain->grid, .first_links = first_links,
              .last_links = last_links, .level_m = level_m, .receivers = drainage.receivers,
              .graph = drainage.graph);
    RUN_LIST(device, flow_gather, cells, .area_m2 = flow_m2, .first_links = first_links,
             .last_links = last_links, .graph = drainage.graph);
    device_release(device, mark);
}
