/* The parameters of the ground's colours, and the colour map. */
#include "terrain/maps/color.h"

#include "terrain/maps/color_kernel.h"
#include "terrain/maps/cover.h"

const Param COLORS_PARAMS[] = {
    PARAM(Colors, tree_line_m, PARAM_FLOAT, NULL, -1e6, 1e6, "m",
          "Where forest ends. Default: about a third of the way up, and above low hills."),
    PARAM(Colors, snow_line_m, PARAM_FLOAT, NULL, -1e6, 1e6, "m",
          "Where lasting snow begins. Default: over halfway up, on high mountains only."),
    PARAM(Colors, cliff_deg, PARAM_FLOAT, "45", 5, 85, "degrees",
          "The slope at which bare rock shows."),
    PARAM(Colors, woods, PARAM_FLOAT, "0.7", 0, 1, "",
          "How much of the ground below the tree line is forest."),
    PARAM(Colors, tree_height_m, PARAM_FLOAT, "21", 1, 100, "m", "The height of a tall tree."),
    PARAM(Colors, streams, PARAM_FLOAT, "1", 0, 10, "", "Scales the width of streams."),
    PARAM(Colors, lakes, PARAM_BOOL, "true", 0, 0, "",
          "Fill the hollows of simulated terrain with water."),
    PARAM(Colors, rock, PARAM_COLOR, "\"#5d5e59\"", 0, 1, "", "Cliffs and crags."),
    PARAM(Colors, scree, PARAM_COLOR, "\"#82827b\"", 0, 1, "", "Loose stone and stream beds."),
    PARAM(Colors, meadow, PARAM_COLOR, "\"#4b5932\"", 0, 1, "", "Low or moist grass."),
    PARAM(Colors, heath, PARAM_COLOR, "\"#635f43\"", 0, 1, "", "High or dry grass."),
    PARAM(Colors, forest, PARAM_COLOR, "\"#2f3c24\"", 0, 1, "", "Trees."),
    PARAM(Colors, snow, PARAM_COLOR, "\"#e6e9ed\"", 0, 1, "", "Snow."),
    PARAM(Colors, water, PARAM_COLOR, "\"#384b44\"", 0, 1, "", "Lakes and streams."),
    {0}};

Colors colors_usual(void) {
    Colors colors = {0};
    Error never;
    cJSON *empty = cJSON_CreateObject();
    params_read(&(Json){0}, empty, "", &(ParamBinding){COLORS_PARAMS, &colors}, 1, &never);
    cJSON_Delete(empty);
    return colors;
}

void terrain_vegetation(Device *device, const Terrain *terrain, const Colors *colors,
                        float *density) {
    const int mark = device_mark(device);
    const Cover cover = cover_build(device, terrain, colors);
    RUN_LIST(device, vegetation_find, grid_cells(terrain->grid), .density = density,
             .cells = cover.cells);
    device_release(device, mark);
}

void terrain_color(Device *device, const Terrain *terrain, const Colors *colors, float *rgb[3]) {
    const int mark = device_mark(device);
    const Cover cover = cover_build(device, terrain, colors);
    RUN_CELLS(device, color_paint, terrain->grid, .red = rgb[0], .green = rgb[1], .blue = rgb[2],
              .cells = cover.cells, .surface = cover.surface_m, .grid = terrain->grid,
              .palette = cover.palette);
    device_release(device, mark);
}
