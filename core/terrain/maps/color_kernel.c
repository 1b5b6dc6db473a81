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

/* Forest counts in full, and turf by how lush it is. Boundaries are soft, having no grain. */
SCATTER_KERNEL(vegetation_find, 10) {
    const float soft = 0.2f;
    float levels[COVER_COUNT];
    for (int k = 0; k < COVER_COUNT; k++) {
        levels[k] = (float)a->cells[i].levels[k] * (1.0f / 255);
    }
    const float turf = material_edge(levels[COVER_TURF], soft) *
                       (1 - material_edge(levels[COVER_ROCK], soft)) *
                       mix(0.25f, 0.65f, levels[COVER_LUSH]);
    const float wet = maxf(levels[COVER_STREAM], material_edge(levels[COVER_LAKE], soft));
    a->density[i] = saturate(mix(turf, 1, material_edge(levels[COVER_FOREST], soft)) * (1 - wet) *
                             (1 - material_edge(levels[COVER_SNOW], soft)));
}
