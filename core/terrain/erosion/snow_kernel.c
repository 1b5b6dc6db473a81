/* A slope holds snow up to a depth that is endless at the angle of rest and nothing at the bare
 * angle. The rest goes to the lower neighbours, in proportion to the square of the slope to each.
 * Giver and taker compute the same weight, so snow is kept without a scatter. */
#include "terrain/erosion/snow_kernel.h"

#include "device/dialect.h"
#include "math/elementary.h"

enum { HORIZON_POINTS = 6 };
#define SHELTER_REACH_M 250.0f
#define SHADOW_REACH_M 1500.0f
#define FULL_SHELTER_SLOPE 0.45f
#define PENUMBRA_SLOPE 0.15f
/* Of the way down to the angle of rest: more could lift a neighbour above the giver. */
#define STABLE_SHARE 0.25f

/* The steepest slope up to the ground that lies `towards` a bearing; negative on a crest. */
KERNEL_FUNCTION float horizon(const snow_climate_args *a, Cell c, Vec3 towards, float reach_m) {
    const Grid grid = a->grid;
    const float level = 1 / length2(towards.x, towards.y);
    const float across = towards.x * level / grid.cell_x_m;
    const float down = -towards.y * level / grid.cell_y_m;
    float distance_m = minf(reach_m, grid_extent_m(grid) / 8);
    float steepest = -1e30f;
    for (int point = 0; point < HORIZON_POINTS; point++) {
        const float most_x = 0.5f * (float)grid.width;
        const float most_y = 0.5f * (float)grid.height;
        const float x = clampf(across * distance_m, -most_x, most_x);
        const float y = clampf(down * distance_m, -most_y, most_y);
        const int dx = floor_to_int(x);
        const int dy = floor_to_int(y);
        float rows_m[2];
        for (int row = 0; row < 2; row++) {
            rows_m[row] =
                mix(a->height_m[grid_index(grid, c.x + dx, c.y + dy + row)],
                    a->height_m[grid_index(grid, c.x + dx + 1, c.y + dy + row)], x - (float)dx);
        }
        const float rise_m = mix(rows_m[0], rows_m[1], y - (float)dy) - a->height_m[c.i];
        steepest = maxf(steepest, rise_m / distance_m);
        distance_m *= 0.6f;
    }
    return steepest;
}

/* Sunlight on the ground, as a share of that on an open plain. */
KERNEL_INLINE float sunlight(const snow_climate_args *a, Cell c) {
    const Gradient gradient = grid_gradient(a->grid, a->height_m, c);
    const Vec3 normal = vec3_unit(vec3(-gradient.x, gradient.y, 1));
    const float sun_slope = a->sun.z / length2(a->sun.x, a->sun.y);
    const float clearance = sun_slope - horizon(a, c, a->sun, SHADOW_REACH_M);
    return maxf(vec3_dot(normal, a->sun), 0) / a->sun.z *
           smoothstep(-PENUMBRA_SLOPE, PENUMBRA_SLOPE, clearance);
}

/* With u the height over the line in fades, fall = smoothstep(-1, 1, u) and melt = 2^-u, which wind
 * and sun then scale. */
RAGGED_KERNEL(snow_climate, 150) {
    c.inner = false;
    const float over = clampf((a->height_m[c.i] - a->line_m) / a->fade_m, -20, 20);
    const float shelter = horizon(a, c, a->wind, SHELTER_REACH_M) / FULL_SHELTER_SLOPE;
    const float load = fmaf(a->drift, clampf(shelter, -1, 1), 1);
    const bool sea = a->height_m[c.i] < grid_sea_m(a->grid);
    a->fall[c.i] = sea ? 0 : smoothstep(-1, 1, over) * load * (a->rain ? a->rain[c.i] : 1);
    a->melt[c.i] = math_exp2(-over) * mix(1, sunlight(a, c), a->exposure);
}

KERNEL_INLINE float slope_along(Graph graph, int link, float drop_m) {
    return maxf(drop_m, 0) * (1 / graph_distance_m(graph, link));
}

STENCIL_KERNEL(snow_loosen, 1) {
    const float depth_m = a->snow_m[c.i];
    const float top_m = a->height_m[c.i] + depth_m;
    float steepest = 0;
    float weights = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        /* Past an open edge the slope behind the cell goes on. */
        const bool outside = !c.inner && graph_neighbour(a->graph, c, link) == GRAPH_OUTSIDE;
        const int other =
            graph_neighbour_or_self(a->graph, c, outside ? graph_link_back(link) : link);
        const float drop_m = top_m - (a->height_m[other] + a->snow_m[other]);
        const float slope = slope_along(a->graph, link, outside ? -drop_m : drop_m);
        steepest = maxf(steepest, slope);
        weights = fmaf(slope, slope, weights);
    }
    const float excess = maxf(steepest - a->rest_slope, 0);
    const float held_m = a->hold_m * maxf(a->bare_slope - steepest, 0) / maxf(excess, 1e-6f);
    const float room_m = excess * grid_cell_least_m(a->graph.grid);
    const float loose_m = clampf(depth_m - held_m, 0, STABLE_SHARE * room_m);
    a->kept_m[c.i] = depth_m - loose_m;
    a->share_m[c.i] = flush_tiny(loose_m / maxf(weights, 1e-20f));
    a->surface_m[c.i] = top_m;
}

STENCIL_KERNEL(snow_gather, 1) {
    float depth_m = a->kept_m[c.i];
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int other = graph_neighbour_or_self(a->graph, c, link);
        const float slope = slope_along(a->graph, link, a->surface_m[other] - a->surface_m[c.i]);
        depth_m = fmaf(a->share_m[other], slope * slope, depth_m);
    }
    a->snow_m[c.i] = depth_m;
}

STENCIL_KERNEL(snow_nestle, 1) {
    float proud_m = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        proud_m += a->height_m[c.i] - a->height_m[link_end(a->grid, c, link)];
    }
    /* A mirrored slope looks like a crest or a cleft. */
    const bool rim = !c.inner && a->grid.edges != EDGES_WRAP;
    const float depth_m = a->snow_m[c.i];
    const float lost_m = rim ? 0 : a->most * proud_m * (1.0f / GRAPH_LINKS);
    a->snow_m[c.i] = depth_m - clampf(lost_m, -depth_m, depth_m);
}

LIST_KERNEL(snow_drown) {
    const float snow_m = a->snow_m[i];
    a->snow_m[i] = a->height_m[i] < a->sea_m ? 0 : snow_m;
}
