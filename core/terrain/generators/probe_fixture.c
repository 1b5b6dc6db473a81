/* Reads terrains that the fixture has built. */
#include "terrain/generators/probe_fixture.h"

Terrain probe_build(const char *edges, const char *layers) {
    return test_terrain_build(
        "{'size': %d, 'extent_m': %d, 'base_size': 0, 'edges': '%s', 'layers': [%s]}", PROBE_SIDE,
        100 * PROBE_SIDE, edges, layers);
}

float probe_height_m(const Terrain *terrain, float east_m, float north_m) {
    const Grid grid = terrain->grid;
    const int x = floor_to_int(east_m / grid.cell_x_m + 0.5f * (float)grid.width);
    const int y = floor_to_int(0.5f * (float)grid.height - north_m / grid.cell_y_m);
    return terrain->fields[FIELD_HEIGHT][grid_index(grid, x, y)];
}

Relief probe_relief(const Terrain *terrain) {
    const float *height_m = terrain->fields[FIELD_HEIGHT];
    Relief relief = {height_m[0], height_m[0]};
    for (int i = 0; i < grid_cells(terrain->grid); i++) {
        relief = (Relief){minf(relief.low_m, height_m[i]), maxf(relief.high_m, height_m[i])};
    }
    return relief;
}
