/* Sky light and one bounce, from the horizon. In each direction the sky above a horizon at angle h
 * gives cos² h of its light to level ground. Each sample that raises the horizon hides some of that
 * and gives its own radiance in its place. */
#include "render/ambient_kernel.h"

#include "device/dialect.h"
#include "render/march.h"

enum { DIRECTIONS = 12, STRIDES = 11 };

#define STRIDE_GROWTH 1.62f

RAGGED_KERNEL(ambient_shine, 500) {
    const Ground *ground = &a->ground;
    const Heightfield *field = &ground->field;
    const float step_x = (float)field->patches_x / (float)(ground->ambient.width - 1);
    const float step_y = (float)field->patches_y / (float)(ground->ambient.height - 1);
    Vec3 at_m = grid_place(field->grid, (float)c.x * step_x, (float)c.y * step_y, 0);
    const Spot spot = heightfield_spot(field, at_m.x, at_m.y);
    at_m.z = heightfield_height(field, spot);
    const float footprint_m = step_x * field->grid.cell_x_m;
    const Material material =
        ground_material(ground, at_m, spot, heightfield_lie(field, spot), footprint_m);
    at_m.z = maxf(at_m.z, ground->palette.sea_m);
    const Sun *sun = &a->sky.sun;
    float lit = maxf(vec3_dot(material.normal, sun->toward), 0);
    if (lit > 0) {
        const Vec3 above_m = vec3(at_m.x, at_m.y, at_m.z + footprint_m);
        lit *= march_sunlight(field, above_m, sun->toward, sun->radius, 0.5f * footprint_m);
    }
    const Vec3 sky = vec3_scale(a->sky.ambient, 0.5f + 0.5f * material.normal.z);
    a->glows[c.i].radiance =
        vec3_mul(material_wooded(&ground->palette, &material), vec3_step(sky, sun->light, lit));
    a->glows[c.i].height_m = at_m.z;
}

RAGGED_KERNEL(ambient_gather, 600) {
    const Grid grid = a->grid;
    const float height_m = a->glows[c.i].height_m;
    Ambience sum = {{0, 0, 0}, 0};
    UNROLL
    for (int d = 0; d < DIRECTIONS; d++) {
        const float angle = ((float)d + 0.5f) * (2 * MATH_PI / DIRECTIONS);
        const float east = math_cos(angle);
        const float south = math_sin(angle);
        float reach = d & 1 ? 1.1f : 1.4f;
        float open = 1;
        UNROLL
        for (int s = 0; s < STRIDES; s++) {
            const float dx = floorf(reach * east + 0.5f);
            const float dy = floorf(reach * south + 0.5f);
            const Glow glow = a->glows[grid_index(grid, c.x + (int)dx, c.y + (int)dy)];
            const float run_x = dx * grid.cell_x_m;
            const float run_y = dy * grid.cell_y_m;
            const float run2 = run_x * run_x + run_y * run_y;
            const float climb = maxf(glow.height_m - height_m, 0);
            const float still_open = minf(run2 / (run2 + climb * climb), open);
            sum.bounce = vec3_step(sum.bounce, glow.radiance, open - still_open);
            open = still_open;
            reach *= STRIDE_GROWTH;
        }
        sum.openness += open;
    }
    a->map.cells[c.i].bounce = vec3_scale(sum.bounce, 1.0f / DIRECTIONS);
    a->map.cells[c.i].openness = sum.openness / DIRECTIONS;
}
