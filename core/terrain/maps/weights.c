/* Gives each material a plane, and fills the planes. */
#include "terrain/maps/weights.h"

#include "terrain/maps/cover.h"

#include <string.h>

static const char *const NATURAL_NAMES[NATURAL_WEIGHTS] = {
    [WEIGHT_ROCK] = "rock",     [WEIGHT_SCREE] = "scree", [WEIGHT_GRASS] = "grass",
    [WEIGHT_FOREST] = "forest", [WEIGHT_SNOW] = "snow",   [WEIGHT_WATER] = "water"};

/* Adds the name if it is new. */
static int plane_named(WeightNames *known, const char *name) {
    int plane = 0;
    while (plane < known->count && strcmp(known->names[plane], name) != 0) {
        plane++;
    }
    known->names[plane] = name;
    known->count += plane == known->count;
    return plane;
}

static bool rock_shows(const Colors *colors) {
    for (int k = 0; k < colors->paint_count; k++) {
        if (!colors->paints[k].where && colors->paints[k].opacity == 1) {
            return false;
        }
    }
    return true;
}

WeightNames weights_names(const Colors *colors) {
    WeightNames known = {0};
    const int natural = colors->natural      ? NATURAL_WEIGHTS
                        : rock_shows(colors) ? WEIGHT_ROCK + 1
                                             : 0;
    for (int k = 0; k < natural; k++) {
        plane_named(&known, NATURAL_NAMES[k]);
    }
    for (int k = 0; k < colors->paint_count; k++) {
        plane_named(&known, colors->paints[k].name);
    }
    return known;
}

void weights_make(Device *device, const Terrain *terrain, const Colors *colors, int first,
                  int count, float *planes[]) {
    const int cells = grid_cells(terrain->grid);
    WeightNames known = weights_names(colors);
    /* The cover comes before most planes, since finding it takes much memory for a moment. */
    planes[0] = DEVICE_NEW(device, float, cells);
    weights_find_args args = {
        .cover = cover_build(device, terrain, colors, DEVICE_NEW(device, float, cells), planes[0]),
        .grid = terrain->grid,
        .natural = colors->natural};
    for (int k = 0; k < count; k++) {
        planes[k] = k > 0 ? DEVICE_NEW(device, float, cells) : planes[0];
        args.planes[first + k] = planes[k];
    }
    for (int k = 0; k < colors->paint_count; k++) {
        args.plane_of_coat[k] = plane_named(&known, colors->paints[k].name);
    }
    device_run(device, &weights_find, &args, terrain->grid.width, terrain->grid.height);
}

void weights_round(Device *device, float *plane, float *total, Grid grid, int top) {
    RUN_LIST(device, weights_quantise, grid_cells(grid), .weights = plane, .total = total,
             .top = (float)top);
}
