/* colour = tint(height) × shade, under contours and water. Shade comes from four lights about the
 * north-west, warm where they fall and cool where they do not, and from the open sky. A line covers
 * a cell by its distance from the centre, which for a contour is the height to go over the slope.
 * Colours are mixed as sRGB, as inks are, and are chosen by eye. */
#include "terrain/maps/relief_kernel.h"

#include "device/dialect.h"
#include "terrain/maps/relief_inks.h"

typedef relief_draw_args Args;

enum { SMOOTHING_CELLS = 4, INDEX_EVERY = 5 };

SCATTER_KERNEL(relief_survey, 20) {
    const Grid grid = a->grid;
    const int x = (2 * (i % TILT_SIDE) + 1) * grid.width / (2 * TILT_SIDE);
    const int y = (2 * (i / TILT_SIDE) + 1) * grid.height / (2 * TILT_SIDE);
    const Cell c = {x, y, y * grid.width + x, false};
    if (a->height_m[c.i] >= grid_sea_m(grid)) {
        const Gradient gradient = grid_gradient(grid, a->height_m, c);
        const float slope = minf(length2(gradient.x, gradient.y), 2);
        atomic_add_32(&a->sum_and_count[0], (uint32_t)(int32_t)(slope * TILT_UNITS));
        atomic_add_32(&a->sum_and_count[1], 1);
    }
}

/* How much of a cell a line covers. */
KERNEL_INLINE float line_cover(float distance, float width) {
    return saturate(0.5f + 0.5f * maxf(width, 1) - distance) * minf(width, 1);
}

/* A step to a neighbour, which may be across a wrapping edge. */
KERNEL_INLINE int step_between(int from, int to) {
    return to - from > 1 ? -1 : to - from < -1 ? 1 : to - from;
}

typedef struct {
    float x, y, dx, dy; /* where it starts, from its cell, and how far it runs */
} RiverReach;

/* A river's cell is moved to the mean of the next few downstream, which rounds off the grid's
 * corners and keeps tributaries joined. */
KERNEL_INLINE RiverReach reach_from(const relief_rivers_args *a, Cell c) {
    RiverReach reach = {0, 0, 0, 0};
    for (int n = 0; n < SMOOTHING_CELLS; n++) {
        const Cell next = graph_cell(a->graph, a->receivers[c.i]);
        reach.x += reach.dx;
        reach.y += reach.dy;
        reach.dx += (float)step_between(c.x, next.x) / SMOOTHING_CELLS;
        reach.dy += (float)step_between(c.y, next.y) / SMOOTHING_CELLS;
        c = next;
    }
    return reach;
}

SCATTER_KERNEL(relief_rivers, 10) {
    if (a->area_m2[i] < a->spring_m2) {
        return;
    }
    const Grid grid = a->graph.grid;
    const Cell c = graph_cell(a->graph, i);
    const RiverReach reach = reach_from(a, c);
    const float width =
        a->pen * minf(0.62f * math_pow(a->area_m2[i] / a->spring_m2, 0.3f) - 0.35f, 3);
    const float per_length2 = 1 / maxf(reach.dx * reach.dx + reach.dy * reach.dy, 1e-6f);
    const int radius = floor_to_int(0.5f * width) + 3;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            const int x = c.x + dx;
            const int y = c.y + dy;
            const float east = (float)dx - reach.x;
            const float south = (float)dy - reach.y;
            const float t = saturate((east * reach.dx + south * reach.dy) * per_length2);
            const float ink = line_cover(length2(east - t * reach.dx, south - t * reach.dy), width);
            const bool inside = x >= 0 && y >= 0 && x < grid.width && y < grid.height;
            if (ink > 0 && (inside || grid.edges == EDGES_WRAP)) {
                atomic_min_64(&a->paper[grid_index(grid, x, y)],
                              (uint64_t)floor_to_int(CLEAR_PAPER * (1 - ink)));
            }
        }
    }
}

/* `rise_m` is over one cell. Lines that crowd together fade out, as they are dropped on cliffs. */
KERNEL_INLINE float contour_cover(float height_m, float rise_m, float interval_m, float width) {
    const float off_m = fabsf(height_m - interval_m * floorf(height_m / interval_m + 0.5f));
    const float apart = interval_m / maxf(rise_m, 1e-6f * interval_m);
    return rise_m > 0 ? line_cover(apart * off_m / interval_m, width) *
                            smoothstep(1.5f, 4, apart / maxf(width, 1))
                      : 0;
}

KERNEL_INLINE float contours_cover(const Args *a, float height_m, float rise_m) {
    return maxf(0.36f * contour_cover(height_m, rise_m, a->interval_m, 0.8f * a->pen),
                0.56f *
                    contour_cover(height_m, rise_m, INDEX_EVERY * a->interval_m, 1.3f * a->pen));
}

/* The surface of the sea, or of a lake in or beside the cell; far down if there is neither. */
KERNEL_INLINE float water_level_m(const Args *a, Cell c) {
    float level_m = maxf(grid_sea_m(a->grid), -1e9f);
    for (int n = 0; n < 9 && a->lakes; n++) {
        const int near = grid_near(a->grid, c, n % 3 - 1, n / 3 - 1);
        const float lake_m = a->level_m[near] - a->puddle_m;
        const bool holds = lake_m > a->height_m[near] && lake_m <= a->level_m[c.i];
        level_m = holds ? maxf(level_m, lake_m) : level_m;
    }
    return level_m;
}

/* A river runs on through ponds no wider than itself, and fades out in wider hollows. */
KERNEL_INLINE float river_cover(const Args *a, Cell c) {
    if (a->paper[c.i] >= CLEAR_PAPER) {
        return 0;
    }
    const int reach = floor_to_int(2 * a->pen);
    float flooded = 0;
    for (int n = 0; n < 9; n++) {
        const int near = grid_index(a->grid, c.x + reach * (n % 3 - 1), c.y + reach * (n / 3 - 1));
        flooded += a->level_m[near] - a->puddle_m > a->height_m[near] ? 1.0f / 9 : 0;
    }
    return (1 - (float)(int32_t)a->paper[c.i] / CLEAR_PAPER) * smoothstep(0.85f, 0.55f, flooded);
}

RAGGED_KERNEL(relief_draw, 120) {
    const Vec3 contour_ink = vec3(0.45f, 0.29f, 0.15f);
    const Vec3 water_ink = RELIEF_RIVER;
    const Grid grid = a->grid;
    c.inner = c.x > 0 && c.y > 0 && c.x < grid.width - 1 && c.y < grid.height - 1;
    const float height_m = a->height_m[c.i];
    const Gradient gradient = grid_gradient(grid, a->height_m, c);
    const float rise_m = length2(gradient.x * grid.cell_x_m, gradient.y * grid.cell_y_m);
    const float share = span_share(a->tints, height_m);
    const float shade = relief_shade(gradient, a->exaggeration, a->open[c.i]);
    const float contours = contours_cover(a, height_m, rise_m);
    const float snowy = a->snow_m ? 0.85f * saturate(a->snow_m[c.i]) : 0;
    Vec3 land = relief_shaded(vec3_mix(relief_tint(share), RELIEF_ICE, snowy), shade, share);
    land = vec3_mix(land, vec3_mix(contour_ink, water_ink, snowy), contours);

    const float depth_m = water_level_m(a, c) - height_m;
    const float offshore = clampf(depth_m / maxf(rise_m, 1e-6f), -1e3f, 1e3f);
    Vec3 water = relief_water(span_share(a->depths, depth_m));
    if (height_m < grid_sea_m(grid)) {
        water = vec3_mix(vec3_scale(water, mix(1, shade, 0.12f)), water_ink, 0.5f * contours);
    }
    Vec3 color = vec3_mix(land, water, saturate(0.5f + offshore));
    color = vec3_mix(color, water_ink, 0.85f * line_cover(fabsf(offshore), a->pen));
    const float ashore = height_m < grid_sea_m(grid) ? saturate(0.5f - offshore) : 1;
    color = vec3_mix(color, water_ink, ashore * river_cover(a, c));
    a->red[c.i] = relief_linear(color.x);
    a->green[c.i] = relief_linear(color.y);
    a->blue[c.i] = relief_linear(color.z);
}
