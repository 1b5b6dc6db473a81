/* A stream that drains an area A carries its load on the graded slope S = S1 (A / 1 km²)^-0.35, and
 * drops it on any gentler one. The volume V that reaches a place sets the size of what is built
 * there: a valley some multiple of √A long fills to a depth that goes as √(V / √A), and a fan,
 * being part of a cone, stands as high as ∛(V S²). */
#include "terrain/erosion/alluvium_kernel.h"

#include "device/dialect.h"
#include "math/elementary.h"

#define GRADE_EXPONENT (-0.35f)
#define REPOSE_SLOPE 0.6f
#define FLOOR_SHAPE 0.15f
#define FAN_SHAPE 4.0f
/* Rivers on a gentler grade than this part of a small stream's build floors, and no fans. */
#define LEAST_FAN_GRADE 0.8f
/* Streams that drain fewer cells would only join their fans into one apron. */
#define LEAST_FAN_CELLS 120.0f
#define LONGEST_FAN_CELLS 17.0f
#define STEEPEST_FAN_GRADE 3.0f
/* At its apex a fan is steeper than its grade, but much gentler than the stream that feeds it. It
 * eases with each cell, and thins by a part of its fall even where the ground falls too, so that
 * the longest ends within the sweeps. */
#define APEX_GRADE 1.35f
#define FEEDER_SHARE 0.42f
#define FAN_EASING 0.98f
#define THINNING 0.7f
#define MOUTH_SLOPE 0.002f
enum { MOUTH_CELLS = 64, APEX_CELLS = 4 };
#define NO_RUNOUT_M (-1e30f)
/* A deposit thinner than this part of a cell counts as partly bare. */
#define BARE_CELLS 0.02f

LIST_KERNEL(streams_rate) {
    const float area_m2 = maxf(a->slope[i], 1e-12f);
    const float load_m3 = a->floor_m[i] * a->load_scale_m;
    const float slope =
        minf(a->fan_slope * math_pow(area_m2 * 1e-6f, GRADE_EXPONENT), REPOSE_SLOPE);
    const float grade = slope / a->fan_slope;
    a->slope[i] = slope;
    a->floor_m[i] = sqrtf(FLOOR_SHAPE * load_m3 / sqrtf(area_m2)) / maxf(2 * grade, 1);
    a->fan_m[i] = math_pow(FAN_SHAPE * load_m3, 1.0f / 3) *
                  smoothstep(0.6f * LEAST_FAN_GRADE, LEAST_FAN_GRADE, grade) *
                  smoothstep(0.4f * LEAST_FAN_CELLS, LEAST_FAN_CELLS, area_m2 / a->cell_m2);
}

KERNEL_INLINE float mouth_reach(const mouths_widen_args *a, Cell c, int dx, int dy) {
    const Grid grid = a->grid;
    const float fall_m = MOUTH_SLOPE * (dx ? grid.cell_x_m : grid.cell_y_m);
    float level_m = a->from_m[c.i];
    for (int k = -MOUTH_CELLS; k <= MOUTH_CELLS; k++) {
        const int cell = clampi(c.y + k * dy, 0, grid.height - 1) * grid.width +
                         clampi(c.x + k * dx, 0, grid.width - 1);
        if (a->bed_m[cell] <= a->bed_m[c.i]) {
            level_m = maxf(level_m, fmaf(-fall_m, fabsf((float)k), a->from_m[cell]));
        }
    }
    return level_m;
}

/* The cells beside a river's mouth are outlets of their own, and would be left as a ditch. */
RAGGED_KERNEL(mouths_widen, 3) {
    float level_m = a->from_m[c.i];
    if (a->grid.edges == EDGES_OPEN && (c.y == 0 || c.y == a->grid.height - 1)) {
        level_m = mouth_reach(a, c, 1, 0);
    }
    if (a->grid.edges == EDGES_OPEN && (c.x == 0 || c.x == a->grid.width - 1)) {
        level_m = maxf(level_m, mouth_reach(a, c, 0, 1));
    }
    a->to_m[c.i] = level_m;
}

STENCIL_KERNEL(ramp_link, 1) {
    const int32_t receiver = a->receivers[c.i];
    const float low_m = a->low_m[c.i];
    const float high_m = maxf(a->high_m[c.i], low_m);
    const float share = low_m < grid_sea_m(a->graph.grid) ? 0 : a->outlet_share;
    const float outlet_m = mix(low_m, high_m, share);
    a->ramp.rise_m[c.i] = minf(a->slope[c.i] * a->slope_scale, a->most_slope) *
                          graph_distance_to_m(a->graph, c, receiver);
    a->ramp.low_m[c.i] = receiver == c.i ? outlet_m : low_m;
    a->ramp.high_m[c.i] = receiver == c.i ? outlet_m : high_m;
    a->ramp.next[c.i] = receiver;
}

/* Debris sets out where a stream comes down on a floor more steeply than its fan would lie. */
RAGGED_KERNEL(runout_start, 12) {
    const float ground_m = a->ground_m[c.i];
    const float cell_m = grid_cell_m(a->graph.grid);
    float fall = 0;
    float floor_m = ground_m;
    int cell = c.i;
    for (int hop = 1; hop <= APEX_CELLS && a->runout.depth_m[c.i] > 0; hop++) {
        cell = a->receivers[cell];
        if (a->ground_m[cell] - a->bed_m[cell] > BARE_CELLS * cell_m) {
            floor_m = a->ground_m[cell];
            fall = (ground_m - floor_m) / ((float)hop * cell_m);
            break;
        }
    }
    const float grade = a->runout.slope[c.i];
    const float slope = maxf(minf(FEEDER_SHARE * fall, APEX_GRADE * grade), a->fan_slope);
    const float depth_m = minf(a->runout.depth_m[c.i] * math_pow(slope, 2.0f / 3),
                               slope * LONGEST_FAN_CELLS * cell_m) *
                          smoothstep(0.7f, 1.3f, fall / slope);
    a->runout.slope[c.i] = slope;
    a->runout.depth_m[c.i] = depth_m;
    a->runout.level_m[c.i] = floor_m + depth_m > ground_m ? floor_m + depth_m : NO_RUNOUT_M;
}

/* The energy line of a debris flow (Heim 1932): it falls at the stream's grade, never stands more
 * than the fan's depth over the ground, and ends where it meets it. The highest one wins. */
STENCIL_KERNEL(runout_spread, 1) {
    const Graph graph = {a->grid};
    const float ground_m = a->ground_m[c.i];
    float level_m = a->from.level_m[c.i];
    float slope = a->from.slope[c.i];
    float depth_m = a->from.depth_m[c.i];
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int near = graph_neighbour_or_self(graph, c, link);
        const float their_slope = a->from.slope[near];
        const float their_depth_m =
            fmaf(-THINNING * their_slope, graph_distance_m(graph, link), a->from.depth_m[near]);
        const float reached_m =
            minf(fmaf(-their_slope, graph_distance_m(graph, link), a->from.level_m[near]),
                 ground_m + their_depth_m);
        slope = reached_m > level_m ? FAN_EASING * their_slope : slope;
        depth_m = reached_m > level_m ? their_depth_m : depth_m;
        level_m = maxf(reached_m, level_m);
    }
    /* Links alone would make the cone an octagon. */
    const float round_m = -facets_lowest(a->grid, a->facets, a->from.level_m, -1, c, slope);
    level_m = maxf(level_m, minf(minf(round_m, ground_m + depth_m),
                                 fmaf(0.1f * slope, grid_cell_m(a->grid), level_m)));
    a->to.level_m[c.i] = level_m > ground_m ? level_m : NO_RUNOUT_M;
    a->to.slope[c.i] = slope;
    a->to.depth_m[c.i] = depth_m;
}

/* Diffusion between buried cells only, so that the foot of a slope stays sharp. What lies steeper
 * than any fan goes. */
STENCIL_KERNEL(alluvium_smooth, 1) {
    const Graph graph = {a->grid};
    const float level_m = a->from_m[c.i];
    const float per_bare_m = 1 / (BARE_CELLS * grid_cell_m(a->grid));
    const float buried = saturate((level_m - a->bed_m[c.i]) * per_bare_m);
    float change_m = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int near = graph_neighbour_or_self(graph, c, link);
        const float rise_m = a->from_m[near] - level_m;
        const float theirs = saturate((a->from_m[near] - a->bed_m[near]) * per_bare_m);
        change_m = fmaf((link & 1 ? 0.06f : 0.14f) * minf(theirs, buried), rise_m, change_m);
    }
    const float resting_m =
        facets_lowest(a->grid, a->facets, a->from_m, 1, c, STEEPEST_FAN_GRADE * a->fan_slope);
    a->to_m[c.i] = maxf(minf(level_m + change_m, resting_m), a->bed_m[c.i]);
}

LIST_KERNEL(alluvium_lower) {
    a->to_m[i] = maxf(a->level_m[i] - a->by_m, a->least_m[i]) - a->from_bed * a->bed_m[i];
}

LIST_KERNEL(alluvium_book) {
    const float depth_m = a->level_m[i] - a->height_m[i];
    a->height_m[i] = a->level_m[i];
    a->ledger.sediment_m[i] += depth_m;
    ledger_record(a->ledger, i, depth_m * a->recorded);
}
