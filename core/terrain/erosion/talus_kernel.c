/* Between two neighbours moves rate × drop × (1 - limit / slope), if that is positive. The limit is
 * the angle of repose as far as the upper cell has loose cover to give, and the rock's own beyond
 * that. Both cells compute the same exchange, so mass is kept without a scatter. */
#include "terrain/erosion/talus_kernel.h"

#include "device/dialect.h"

/* Eight links at this rate, with the long ones at half, cannot overshoot. */
#define STABLE_RATE 0.125f
#define LEAST_DROP_M 1e-18f

/* The drop over a link's length down the true slope. Along the link alone, heaps would come to rest
 * as octagons. Both ends of the link get the same bits. */
KERNEL_INLINE float steepest_drop_m(Graph graph, const float *z, Cell c, int link, float rise_m) {
    const Grid grid = graph.grid;
    const int dx = link_dx(link);
    const int dy = link_dy(link);
    const float distance_m = graph_distance_m(graph, link);
    if (link & 1) {
        const float across_m = z[grid_near(grid, c, dx, 0)] - z[grid_near(grid, c, 0, dy)];
        return length2((rise_m + across_m) * (0.5f * distance_m / grid.cell_x_m),
                       (rise_m - across_m) * (0.5f * distance_m / grid.cell_y_m));
    }
    const float left_m = z[grid_near(grid, c, dy, dx)] + z[grid_near(grid, c, dx + dy, dy + dx)];
    const float right_m = z[grid_near(grid, c, -dy, -dx)] + z[grid_near(grid, c, dx - dy, dy - dx)];
    return length2(rise_m, (left_m - right_m) *
                               (0.25f * distance_m / (dx ? grid.cell_y_m : grid.cell_x_m)));
}

STENCIL_KERNEL(talus_sweep, 1) {
    const float z = a->from_m[c.i];
    const float cover_m = a->sediment_m[c.i];
    const float hardness = a->hardness[c.i];
    float gained_m = 0;
    float lost_m = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int neighbour = graph_neighbour_or_self(a->graph, c, link);
        const float distance_m = graph_distance_m(a->graph, link);
        const float rise_m = a->from_m[neighbour] - z;
        const float drop_m = steepest_drop_m(a->graph, a->from_m, c, link, rise_m);
        const float rate = a->rate * (link & 1 ? STABLE_RATE / 2 : STABLE_RATE) * fabsf(rise_m) /
                           maxf(drop_m, LEAST_DROP_M);
        const float their_cover_m = a->sediment_m[neighbour];
        const float their_hardness = a->hardness[neighbour];
        const float softness = fmaf(-a->masked, rise_m > 0 ? their_hardness : hardness, 1);
        const float rock_m = softness * rate * fmaf(-a->rock_slope, distance_m, drop_m);
        const float loose_m = minf(rate * fmaf(-a->loose_slope, distance_m, drop_m),
                                   (rise_m > 0 ? their_cover_m : cover_m) * (1.0f / GRAPH_LINKS));
        const float moved_m = maxf(maxf(rock_m, loose_m), 0);
        gained_m += rise_m > 0 ? moved_m : 0;
        lost_m += rise_m > 0 ? 0 : moved_m;
    }
    a->to_m[c.i] = z + (gained_m - lost_m);
    ledger_record(a->ledger, c.i, gained_m - lost_m);
    /* What arrives is loose even where rock breaks off beneath it. */
    const float left_m = maxf(cover_m - lost_m, 0) + gained_m;
    a->ledger.sediment_m[c.i] = flush_tiny(left_m);
}
