/* Sky light and one bounce, from the horizon. In each direction the sky above a horizon at angle h
 * gives cos² h of its light to level ground. Each sample that raises the horizon hides some of that
 * and gives its own radiance in its place. */
#include "render/ground/ambient_kernel.h"

#include "device/dialect.h"
#include "render/ground/cone.h"
#include "render/ground/diorama.h"

enum { DIRECTIONS = 12, STRIDES = 11 };

#define STRIDE_GROWTH 1.62f
#define SHADE_IN_MAPS 20 /* further out, the shade map repeats its rim */
#define SHADOW_IN_MAPS 2 /* the longest that it holds */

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
    const Light *key = &a->lighting.key;
    const Place place = lighting_place(&a->lighting, globe_place(field->radius_m, at_m));
    const Vec3 normal = globe_tip(place.up, material.normal);
    const Vec3 direct = lighting_key(&a->lighting, place);
    float lit = direct.x > 0 ? maxf(vec3_dot(normal, key->toward), 0) : 0;
    if (lit > 0) {
        const Vec3 above_m = vec3_step(place.at_m, place.up, footprint_m);
        lit *= march_sunlight(field, above_m, key->toward, key->radius, 0.5f * footprint_m);
    }
    const Vec3 sky = lighting_sky(&a->lighting, place, normal);
    a->glows[c.i].radiance = vec3_mul(material_wooded(&ground->palette, &material),
                                      vec3_step(sky, direct, lit / MATH_PI));
    a->glows[c.i].height_m = at_m.z;
    ground->ambient.cells[c.i].sunlight = vec3_scale(direct, lit / MATH_PI);
}

SCATTER_KERNEL(ambient_floor, 100) {
    const Place place = lighting_place(&a->lighting, vec3(0, 0, a->height_m));
    a->radiance[i] = vec3_scale(vec3_step(lighting_sky(&a->lighting, place, place.up),
                                          lighting_key(&a->lighting, place),
                                          maxf(a->lighting.key.toward.z, 0) / MATH_PI),
                                DIORAMA_FLOOR_ALBEDO);
}

RAGGED_KERNEL(ambient_gather, 600) {
    const Grid grid = a->grid;
    const float height_m = a->glows[c.i].height_m;
    Ambience sum = ZEROED;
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
            const GroundGlow glow = a->glows[grid_index(grid, c.x + (int)dx, c.y + (int)dy)];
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

RAGGED_KERNEL(shade_cast, 400) {
    const Heightfield *field = &a->field;
    const float reach_m = minf(SHADE_IN_MAPS * grid_extent_m(field->grid), 0.5f * field->radius_m);
    Vec3 at_m = vec3(clampf(shade_map_place(&a->map, c.x), -reach_m, reach_m),
                     clampf(shade_map_place(&a->map, c.y), -reach_m, reach_m), 0);
    at_m.z = maxf(heightfield_height(field, heightfield_spot(field, at_m.x, at_m.y)), a->sea_m);
    if (a->is_diorama && !is_on_map(field->grid, at_m.x, at_m.y)) {
        at_m.z = diorama_floor_m(field);
    }
    const Ray ray = {globe_place(field->radius_m, at_m), a->toward};
    const ShadeCell cell = {
        at_m.z,
        at_m.z + march_clearance_m(field, ray, SHADOW_IN_MAPS * grid_extent_m(field->grid))};
    a->map.cells[c.i] = cell;
}
