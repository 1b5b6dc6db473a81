/* albedo = the material at the cell's centre, with a footprint of one cell. The weights are laid
 * over one another in the same order and with the same shares as the colours. */
#include "terrain/maps/color_kernel.h"

#include "device/dialect.h"

KERNEL_INLINE void levels_of(const Cover *cover, int cell, float levels[COVER_COUNT]) {
    for (int k = 0; k < COVER_COUNT; k++) {
        levels[k] = (float)cover->cells[cell].levels[k] * (1.0f / 255);
    }
}

KERNEL_INLINE GroundPoint point_at(const Cover *cover, Grid grid, Cell c) {
    c.inner = c.x > 0 && c.y > 0 && c.x < grid.width - 1 && c.y < grid.height - 1;
    const Gradient gradient = grid_gradient(grid, cover->surface_m, c);
    GroundPoint point;
    point.at_m = grid_place(grid, (float)c.x, (float)c.y, cover->surface_m[c.i]);
    point.among = among_one(c.i);
    point.rise_east = gradient.x;
    point.rise_north = -gradient.y;
    point.footprint_m = cover->palette.cell_m;
    point.in_picture = false;
    levels_of(cover, c.i, point.levels);
    return point;
}

RAGGED_KERNEL(color_paint, 150) {
    const GroundPoint point = point_at(&a->cover, a->grid, c);
    const Material material = material_at(&a->cover.palette, &point);
    const Vec3 albedo = material_wooded(&a->cover.palette, &material);
    a->red[c.i] = saturate(albedo.x);
    a->green[c.i] = saturate(albedo.y);
    a->blue[c.i] = saturate(albedo.z);
}

/* Going down from the top, each layer takes its share of what is `left`. */
KERNEL_INLINE void weight_take(float *weight, float *left, float share) {
    const float taken = *left * saturate(share);
    *weight += taken;
    *left -= taken;
}

RAGGED_KERNEL(weights_find, 150) {
    const Palette *palette = &a->cover.palette;
    float weights[MAX_WEIGHTS] = {0};
    float left = 1;
    Shares s = {0, 0, 1, 0, 0, 0, 0, 0, 0, 0};
    if (a->natural) {
        const GroundPoint point = point_at(&a->cover, a->grid, c);
        const Pattern pattern = material_pattern(palette, &point);
        s = material_shares(palette, &point, &pattern);
    }
    weight_take(&weights[WEIGHT_FOREST], &left, s.woods * coats_gap(&palette->coats, c.i));
    weight_take(&weights[WEIGHT_WATER], &left, s.sea);
    weight_take(&weights[WEIGHT_WATER], &left, s.lake);
    weight_take(&weights[WEIGHT_SNOW], &left, s.snow);
    weight_take(&weights[WEIGHT_WATER], &left, s.stream);
    for (int k = palette->coats.count - 1; k >= 0; k--) {
        const Coat *coat = &palette->coats.list[k];
        weight_take(&weights[a->plane_of_coat[k]], &left,
                    coat->opacity * coat_mask(coat, among_one(c.i)));
    }
    weight_take(&weights[WEIGHT_SCREE], &left, s.gravel);
    weight_take(&weights[WEIGHT_ROCK], &left, s.rock);
    weight_take(&weights[WEIGHT_GRASS], &left, s.turf);
    weight_take(&weights[WEIGHT_SCREE], &left, 1);
    for (int k = 0; k < MAX_WEIGHTS; k++) {
        if (a->planes[k]) {
            a->planes[k][c.i] = minf(weights[k], 1);
        }
    }
}

/* Rounding the running total, not each weight, makes them add up. */
LIST_KERNEL(weights_quantise) {
    const float before = a->total[i];
    const float after = minf(before + maxf(a->weights[i], 0), 1);
    a->weights[i] =
        (floorf(fmaf(after, a->top, 0.5f)) - floorf(fmaf(before, a->top, 0.5f))) / a->top;
    a->total[i] = after;
}

/* Forest counts in full, and turf by how lush it is. Boundaries are soft, having no grain. */
SCATTER_KERNEL(vegetation_find, 10) {
    const float soft = 0.2f;
    float levels[COVER_COUNT];
    levels_of(&a->cover, i, levels);
    const float turf = material_edge(levels[COVER_TURF], soft) *
                       (1 - material_edge(levels[COVER_ROCK], soft)) *
                       mix(0.25f, 0.65f, levels[COVER_LUSH]);
    const float wet = maxf(levels[COVER_STREAM], material_edge(levels[COVER_LAKE], soft));
    const float density = mix(turf, 1, material_edge(levels[COVER_FOREST], soft)) * (1 - wet) *
                          (1 - material_edge(levels[COVER_SNOW], soft));
    a->density[i] = a->cover.surface_m[i] < a->sea_m ? 0 : saturate(density);
}
