/* Sizes the levels. */
#include "stack/pyramid.h"

/* A level that is nearly as large as the last would nearly double the memory. */
static const double LEAST_GROWTH = 1.4142;

static Grid grid_of(const Preset *preset, int width, int height) {
    return (Grid){.width = width,
                  .height = height,
                  .cell_x_m = (float)(preset->settings.extent_m[0] / width),
                  .cell_y_m = (float)(preset->settings.extent_m[1] / height),
                  .edges = preset->settings.edges};
}

Pyramid pyramid_of(const Preset *preset) {
    Pyramid pyramid = {.output = grid_of(preset, preset->width, preset->height)};
    const int longer = maxi(preset->width, preset->height);
    const int base = preset->settings.base_size;
    for (int side = base;
         base > 0 && (side == base ? side != longer : side * LEAST_GROWTH < longer); side *= 2) {
        int width;
        int height;
        shape_sides(preset->shape, side, &width, &height);
        pyramid.levels[pyramid.count++] = grid_of(preset, width, height);
    }
    if (base <= longer) {
        pyramid.levels[pyramid.count++] = pyramid.output;
    }
    return pyramid;
}
