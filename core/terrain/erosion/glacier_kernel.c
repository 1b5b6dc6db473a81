/* Ice in balance, and the troughs that it fits. Down each flow line the flux Q obeys
 *
 *     dQ = snowfall × area - melt × width × distance,    width ∝ Q^(1/4).
 *
 * About each point p of a flow line the ice wears a bowl, floor(p) + k(p) |x - p|², and the bed is
 * the lowest of all bowls. Along a valley that is a parabolic trough, at its head a cirque, and
 * where two meet an arête. */
#include "terrain/erosion/glacier_kernel.h"

#include "device/dialect.h"
#include "grid/offset.h"
#include "math/elementary.h"

#define THICKNESS_PER_HALF_WIDTH 0.55f
#define CIRQUE_FLOOR_SLOPE 0.1f
#define LEAST_FLOOR_SLOPE 0.008f
/* Smoothing lifts the bottom of a V by this many times what smoothing it again does: 1/(√2 - 1). */
#define NOTCH_RATIO 2.414f
#define OLD_RELIEF 0.6f /* the share that survives on a wall */
#define CLEAR_CELLS 64
#define SEAM_BEND 0.04f
#define TILL_SHARE 0.4f /* of a moraine's height */
#define STEEPEST_TILL 0.55f

/* The width and depth of a trough, as shares of the largest. */
KERNEL_INLINE float trough_size(float share_of_full) {
    return sqrtf(sqrtf(minf(share_of_full, 1)));
}

STENCIL_KERNEL(ice_balance, 1) {
    const Climate climate = a->climate;
    const float above = (a->height_m[c.i] - climate.line_m) * climate.per_m;
    int32_t donors = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int neighbour = graph_neighbour_or_self(a->graph, c, link);
        const int32_t receiver = a->receivers[neighbour];
        const int32_t bit = neighbour == c.i ? 0 : 1 << link;
        donors |= receiver == c.i ? bit : 0;
    }
    a->donors[c.i] = donors;
    a->snow_m2[c.i] = saturate(above) * a->rain[c.i] * graph_largest_area_m2(a->graph);
    a->melt_m2[c.i] =
        clampf(-above, 0, 1e6f) * climate.melt * climate.width_m * grid_cell_m(a->graph.grid);
}

/* Each sweep carries the ice one cell further. */
STENCIL_KERNEL(ice_flow, 1) {
    const int32_t donors = a->donors[c.i];
    float flux_m2 = a->snow_m2[c.i];
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const float theirs_m2 = a->from_m2[graph_neighbour_or_self(a->graph, c, link)];
        flux_m2 += float_from_bits(float_bits(theirs_m2) & -(uint32_t)(donors >> link & 1));
    }
    a->to_m2[c.i] = maxf(fmaf(-a->melt_m2[c.i], trough_size(flux_m2 * a->per_full_m2), flux_m2), 0);
}

/* A cirque starts where a flow line first has ice enough. */
STENCIL_KERNEL(floors_sink, 1) {
    const Climate climate = a->climate;
    const int32_t donors = a->donors[c.i];
    float fed_m2 = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const float theirs_m2 = a->flux_m2[graph_neighbour_or_self(a->graph, c, link)];
        fed_m2 = maxf(fed_m2, theirs_m2 * (float)(donors >> link & 1));
    }
    const float flux_m2 = a->flux_m2[c.i];
    const float size = trough_size(flux_m2 / climate.full_m2);
    const float softness = math_exp2(-a->strength[c.i]);
    const float smooth_m = a->smooth_m[c.i];
    const float river_m = fmaf(NOTCH_RATIO, minf(smooth_m - a->smoother_m[c.i], 0), smooth_m);
    const float floor_m = fmaf(-a->depth_m * softness, size * size, river_m);
    const float cold = saturate(fmaf(smooth_m - climate.line_m, climate.per_m, 0.5f));
    const float cirque_m = fmaf(-a->cirque_depth_m * softness, cold, floor_m);
    const bool iced = flux_m2 >= climate.least_m2;
    a->floor_m[c.i] = floor_m;
    a->cirque_m[c.i] = (iced & (fed_m2 < climate.least_m2)) ? cirque_m : NO_FLOOR_M;
    a->half_width_m[c.i] = iced ? 0.5f * climate.width_m * size : 0;
}

/* A cirque's floor runs on gently until it comes out of the slope. */
STENCIL_KERNEL(cirques_extend, 1) {
    const int32_t donors = a->donors[c.i];
    float floor_m = a->from_m[c.i];
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const float theirs_m = fmaf(-CIRQUE_FLOOR_SLOPE, graph_distance_m(a->graph, link),
                                    a->from_m[graph_neighbour_or_self(a->graph, c, link)]);
        floor_m = minf(floor_m, fmaf((float)(~donors >> link & 1), NO_FLOOR_M, theirs_m));
    }
    a->to_m[c.i] = floor_m;
}

LIST_KERNEL(grade_begin) {
    const float floor_m = minf(a->floor_m[i], a->cirque_m[i]);
    a->floor_m[i] = floor_m;
    a->grade.low_m[i] = floor_m;
    a->grade.high_m[i] = 3e38f;
    a->grade.next[i] = a->receivers[i];
    a->grade.rise_m[i] = a->receivers[i] == i ? 0 : LEAST_FLOOR_SLOPE * a->cell_m;
}

GRID_KERNEL(floors_grade) {
    const float floor_m = maxf(a->floor_m[c.i], a->graded_m[c.i] - a->overdeepening_m);
    a->floor_m[c.i] = a->half_width_m[c.i] > 0 ? floor_m : NO_FLOOR_M;
    a->sites[c.i] = c.x + (c.y << 16);
}

/* The shorter way round, if there are two. */
KERNEL_INLINE float cells_apart(int from, int to, int size, Edges edges) {
    const float apart = fabsf((float)(to - from));
    return minf(apart, (edges == EDGES_WRAP ? (float)size : 1e9f) - apart);
}

typedef struct {
    float bed_m, rise_m, thickness_m;
} Bowl;

/* The bowl about a site, at a cell. It is a parabola up to the steepest wall, and narrower in
 * strong rock. */
KERNEL_INLINE Bowl bowl_at(const Troughs *troughs, int32_t site, Cell c, float narrowing) {
    const Grid grid = troughs->grid;
    const int x = site & 0xffff;
    const int y = site >> 16;
    const float half_width_m = maxf(troughs->half_width_m[y * grid.width + x], 1e-3f);
    const float away_m = length2(cells_apart(c.x, x, grid.width, grid.edges) * grid.cell_x_m,
                                 cells_apart(c.y, y, grid.height, grid.edges) * grid.cell_y_m) *
                         narrowing;
    const float curved_m =
        minf(away_m, troughs->wall_slope * half_width_m * (0.5f / THICKNESS_PER_HALF_WIDTH));
    const float rise_m = fmaf(troughs->wall_slope, away_m - curved_m,
                              THICKNESS_PER_HALF_WIDTH * curved_m * curved_m / half_width_m);
    const Bowl bowl = {troughs->floor_m[y * grid.width + x] + rise_m, rise_m,
                       THICKNESS_PER_HALF_WIDTH * half_width_m};
    return bowl;
}

KERNEL_INLINE float narrowing_at(const Troughs *troughs, Cell c) {
    return clampf(fmaf(0.4f, troughs->strength[c.i], 1), 0.6f, 1.5f);
}

/* Jump flooding: a cell takes the site with the lowest bowl from those that cells a jump away have
 * found, and the jumps halve. */
GRID_KERNEL(troughs_spread) {
    const Troughs *troughs = &a->troughs;
    const float narrowing = narrowing_at(troughs, c);
    const Grid grid = troughs->grid;
    int32_t best = troughs->sites[c.i];
    float lowest_m = bowl_at(troughs, best, c, narrowing).bed_m;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int dx = step_within(c.x, link_dx(link) * a->jump_x, grid.width, grid.edges);
        const int dy = step_within(c.y, link_dy(link) * a->jump_y, grid.height, grid.edges);
        const int32_t site = troughs->sites[step_index(grid, c, dx, dy)];
        const float bed_m = bowl_at(troughs, site, c, narrowing).bed_m;
        best = bed_m < lowest_m ? site : best;
        lowest_m = minf(bed_m, lowest_m);
    }
    a->sites[c.i] = best;
}

/* Far above the ground the bed is only kept clear of it. */
GRID_KERNEL(troughs_shape) {
    const Troughs *troughs = &a->troughs;
    const Bowl bowl = bowl_at(troughs, troughs->sites[c.i], c, narrowing_at(troughs, c));
    const float height_m = a->height_m[c.i];
    const float up_wall = saturate(bowl.rise_m / bowl.thickness_m);
    /* Ice smooths the floor of a large trough, and leaves knobs under a small glacier. */
    const float rough =
        mix(1 - bowl.thickness_m / (THICKNESS_PER_HALF_WIDTH * 0.5f * a->width_m), 1, up_wall);
    const float relief_m = fmaf(OLD_RELIEF, height_m - a->smooth_m[c.i], a->knobs_m[c.i]);
    const float bed_m = fmaf(clampf(rough, 0.1f, 1), relief_m, bowl.bed_m);
    const float clear_m = fmaf(CLEAR_CELLS, grid_cell_m(troughs->grid), height_m);
    const float ice_m = bowl.bed_m < clear_m ? maxf(bowl.thickness_m - bowl.rise_m, 0) : 0;
    a->bed_m[c.i] = minf(bed_m, clear_m);
    a->surface_m[c.i] = minf(bed_m, height_m) + ice_m;
    a->cover[c.i] = ice_m > 0 ? 1.0f : 0.0f;
}

/* Bowls about neighbouring cells meet in faint seams. These go, and arêtes, which bend by more,
 * stay. */
STENCIL_KERNEL(seams_smooth, 1) {
    const float bed_m = a->from_m[c.i];
    float change_m = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const float rise_m = a->from_m[link_end(a->grid, c, link)] - bed_m;
        change_m = fmaf(link & 1 ? 1.0f / 16 : 1.0f / 8, rise_m, change_m);
    }
    const float bend = change_m / (SEAM_BEND * grid_cell_m(a->grid));
    a->to_m[c.i] = bed_m + change_m / fmaf(bend, bend, 1);
}

/* Till lies on the gentle ground that ice covered, and moraines along the rim of its tongue. */
STENCIL_KERNEL(troughs_cut, 1) {
    const float height_m = a->height_m[c.i];
    const float softness = 1 - a->hardness[c.i];
    const float cut_m = maxf(height_m - a->bed_m[c.i], 0) * softness;
    const Gradient bed = grid_gradient(a->grid, a->bed_m, c);
    const Gradient ground = grid_gradient(a->grid, a->height_m, c);
    const float bed_slope = length2(bed.x, bed.y);
    const float ground_slope = length2(ground.x, ground.y);
    const float gentle = smoothstep(STEEPEST_TILL, 0.1f, cut_m > 0 ? bed_slope : ground_slope);
    const float cover = saturate(a->cover[c.i]);
    const float rim = 4 * cover * (1 - cover);
    const float melting = saturate((a->climate.line_m - height_m) * a->climate.per_m);
    const float heaps = rim * rim * melting * saturate(0.7f + a->noise[c.i]);
    const float moraine_m = a->moraine_m * softness * gentle;
    /* Till takes the place of rock, so that it dams no trough. */
    const float till_m = minf(cut_m, moraine_m * TILL_SHARE * cover);
    a->to_m[c.i] = height_m + fmaf(moraine_m, heaps, -cut_m);
    ledger_book(a->ledger, c.i, -(cut_m + till_m));
    ledger_book(a->ledger, c.i, fmaf(moraine_m, heaps, till_m));
}

LIST_KERNEL(basins_fill) {
    const float fill_m = maxf(a->lake_m[i] - maxf(a->old_lake_m[i], a->overdeepening_m), 0);
    a->height_m[i] += fill_m;
    ledger_book(a->ledger, i, fill_m);
}

LIST_KERNEL(ice_leave) {
    const float ice_m = (a->surface_m[i] - a->height_m[i]) * smoothstep(0.2f, 0.8f, a->cover[i]);
    a->snow_m[i] = maxf(a->snow_m[i], ice_m);
}
