/* A stroke's weight depends on the distance to its nearest leg alone, so neither the number of its
 * points nor its crossing itself builds it up. */
#include "terrain/generators/sculpt_kernel.h"

#include "device/dialect.h"
#include "grid/offset.h"

KERNEL_INLINE Cell window_cell(Grid grid, Window window, Cell c) {
    const int x = grid_fold(window.x + c.x, grid.width, grid.edges);
    const int y = grid_fold(window.y + c.y, grid.height, grid.edges);
    const Cell cell = {x, y, y * grid.width + x, false};
    return cell;
}

RAGGED_KERNEL(stroke_dab, 15) {
    const Cell cell = window_cell(a->grid, a->window, c);
    const Vec3 offset = offset_from(a->grid, cell, a->middle.east, a->middle.north);
    const Vec3 half = vec3(a->half.east, a->half.north, 0);
    const float t = clampf(vec3_dot(offset, half) / maxf(vec3_dot(half, half), 1e-12f), -1, 1);
    const float inside_m = a->radius_m - vec3_length(vec3_step(offset, half, -t));
    /* A hard brush's edge is still one cell wide. */
    const float fade_m = a->falloff * a->radius_m;
    const float extra_m = 0.5f * maxf(grid_cell_m(a->grid) - fade_m, 0);
    a->weights[cell.i] = maxf(a->weights[cell.i], smoothstep(-extra_m, fade_m + extra_m, inside_m));
}

SCATTER_KERNEL(stroke_probe, 50) {
    const Grid grid = a->grid;
    a->level_m[i] = grid_sample(
        grid, a->height_m, offset_in_cells(a->place.east, grid.cell_x_m, grid.width, grid.edges),
        offset_in_cells(-a->place.north, grid.cell_y_m, grid.height, grid.edges));
}

RAGGED_KERNEL(stroke_apply, 8) {
    const int i = window_cell(a->grid, a->window, c).i;
    const float ground_m = a->ground.height_m[i];
    float target_m = ground_m + (a->brush == BRUSH_LOWER ? -a->height_m : a->height_m);
    if (a->brush == BRUSH_FLATTEN) {
        target_m = a->target_m ? a->target_m[0] : a->height_m;
    } else if (a->brush == BRUSH_SMOOTH) {
        target_m = a->target_m[i];
    }
    ground_set(a->ground, i, mix(ground_m, target_m, a->strength * a->weights[i]));
    a->weights[i] = 0;
}

LIST_KERNEL(edit_apply) {
    const float known = saturate(a->edited_valid[i]) * saturate(a->original_valid[i]);
    ground_set(a->ground, i, fmaf(known, a->edited_m[i] - a->original_m[i], a->ground.height_m[i]));
}
