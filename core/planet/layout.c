/* Puts lists of panels on the device. */
#include "base/memory.h"
#include "planet/globe.h"
#include "planet/planet.h"

#include <stdlib.h>

static Layout layout_of_panels(Device *device, const Panel *panels, int count, int side) {
    Panel *there = DEVICE_NEW(device, Panel, count);
    device_upload(device, there, panels, sizeof *panels * (size_t)count);
    return (Layout){.kind = LAYOUT_PANELS, .width = side, .height = side * count, .panels = there};
}

Layout layout_of_tiles(Device *device, const Tile *tiles, int count, int border) {
    Panel *panels = memory_new((size_t)count, sizeof *panels);
    for (int i = 0; i < count; i++) {
        panels[i] = panel_of_tile(tiles[i], border);
    }
    const Layout layout = layout_of_panels(device, panels, count, TILE_SAMPLES + 2 * border);
    free(panels);
    return layout;
}

Layout layout_of_cube(Device *device, int side, int border) {
    Panel panels[CUBE_FACES];
    for (int face = 0; face < CUBE_FACES; face++) {
        panels[face] = (Panel){0.5 - border, 0.5 - border, side, face};
    }
    return layout_of_panels(device, panels, CUBE_FACES, side + 2 * border);
}

Layout layout_of_globe(Device *device, int cells, int border) {
    Panel panels[CUBE_FACES];
    for (int face = 0; face < CUBE_FACES; face++) {
        panels[face] = (Panel){-border, -border, cells, face};
    }
    return layout_of_panels(device, panels, CUBE_FACES, cells + 1 + 2 * border);
}
