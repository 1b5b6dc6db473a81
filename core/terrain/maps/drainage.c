/* Steepest descent, routed through depressions. */
#include "terrain/maps/drainage.h"

#include "grid/drainage.h"
#include "grid/field.h"

void map_drainage(Device *device, const Terrain *terrain, float *flow_m2, float *lake_m) {
    const int mark = device_mark(device);
    const int cells = grid_cells(terrain->grid);
    const Drainage drainage = {.graph = {terrain->grid},
                               .height_m = terrain->fields[FIELD_HEIGHT],
                               .receivers = DEVICE_NEW(device, int32_t, cells)};
    drainage_descend(device, &drainage);
    drainage_route(device, &drainage, lake_m);
    if (lake_m) {
        field_add(device, lake_m, lake_m, -1, drainage.height_m, 0, cells);
    }
    if (flow_m2) {
        drainage_accumulate(device, &drainage, flow_m2);
    }
    device_release(device, mark);
}
