/* Launches the drainage kernels. */
#include "grid/drainage.h"

#include "grid/drainage_kernel.h"
#include "grid/reduce.h"

void drainage_descend(Device *device, const Drainage *drainage) {
    const Graph graph = drainage->graph;
    const receivers_choose_args choice = {drainage->receivers, drainage->height_m, graph,
                                          drainage->wander, drainage->seed};
    device_run(device,
               drainage->topology == TOPOLOGY_PLANE ? &receivers_choose : &sphere_receivers_choose,
               &choice, graph.grid.width, graph.grid.height);
    if (drainage->outside) {
        RUN_CELLS(device, outside_open, graph.grid, .receivers = drainage->receivers,
                  .outside = drainage->outside, .graph = graph);
    }
    if (!graph_has_outside(graph)) {
        const int mark = device_mark(device);
        const uint64_t *lowest = field_extreme_keys(device, drainage->height_m, graph_cells(graph));
        RUN_LIST(device, outlet_open, 1, .receivers = drainage->receivers, .key = lowest);
        device_release(device, mark);
    }
}

void drainage_route(Device *device, const Drainage *drainage, float *level_m) {
    const int mark = device_mark(device);
    const Graph graph = drainage->graph;
    uint8_t *saddles = DEVICE_NEW(device, uint8_t, graph_cells(graph));
    const saddles_find_args search = {.saddles = saddles,
                                      .height_m = drainage->height_m,
                                      .outside = drainage->outside ? drainage->outside
                                                                   : drainage->height_m,
                                      .outside_from = drainage->outside ? 0 : INFINITY,
                                      .graph = graph};
    device_run(device, drainage->topology == TOPOLOGY_PLANE ? &saddles_find : &sphere_saddles_find,
               &search, graph.grid.width, graph.grid.height);
    RUN_LIST(device, pits_route, graph_cells(graph), .receivers = drainage->receivers,
             .saddles = saddles, .level_m = level_m, .height_m = drainage->height_m, .graph = graph,
             .topology = drainage->topology);
    device_release(device, mark);
}

Drainage drainage_new(Device *device, Drainage drainage, float *level_m) {
    drainage.receivers = DEVICE_NEW(device, int32_t, graph_cells(drainage.graph));
    drainage_descend(device, &drainage);
    drainage_route(device, &drainage, level_m);
    return drainage;
}

void drainage_accumulate(Device *device, const Drainage *drainage, float *area_m2) {
    const int cells = graph_cells(drainage->graph);
    /* The finest unit in which the whole area fits 31 bits. */
    int units = 1;
    while ((int64_t)cells * units < 1 << 30) {
        units *= 2;
    }
    RUN_LIST(device, area_accumulate, cells, .area_m2 = area_m2, .receivers = drainage->receivers,
             .rain = drainage->rain, .graph = drainage->graph, .topology = drainage->topology,
             .unit_m2 = graph_largest_area_m2(drainage->graph) / (float)units);
}
