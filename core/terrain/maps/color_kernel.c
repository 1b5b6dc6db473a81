/* albedo = the material at the cell's centre, with a footprint of one cell. */
#include "terrain/maps/color_kernel.h"

#include "device/dialect.h"

RAGGED_KERNEL(color_paint, 150) {
    const Grid grid = a->grid;
    c.inner = false;
    const Gradient gradient = grid_gradient(grid, a->surface, c);
    GroundPoint point;
    point.at_m = grid_place(grid, (float)c.x, (float)c.y, a->surface[c.i]);
    point.rise_east = gradient.x;
    point.rise_north = -gradient.y;
    point.footprint_m = a->palette.cell_m;
    for (int k = 0; k < COVER_COUNT; k++) {
        point.levels[k] = (float)a->cells[c.i].levels[k] * (1.0f / 255);
    }
    const Material material = material_at(&a->palette, &point);
    const Vec3 albedo = material_wooded(&a->palette, &material);
    a->red[c.i] = saturate(albedo.x);
    a->green[c.i] = saturate(albedo.y);
    a->blue[c.i] = saturate(albedo.z);
}
