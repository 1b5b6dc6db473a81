/* The marches of march.h and cone.h for a CPU's gang of rays, which take each step together in
 * vectors. Each takes the very steps that it would alone, and the last few finish so, as does a
 * GPU's one ray. Only kernels include this. */
#pragma once
#include "device/gang.h"
#include "render/ground/cone.h"

#if defined(__CUDACC__)

KERNEL_INLINE void marches_approach(const Heightfield *, March *, int) {
}

KERNEL_INLINE void marches_skim(const Heightfield *, March *, Skimming *, int) {
}

#else

enum { LANES_A_VECTOR = 16, LEAST_LANES = 3, MOST_LANES = GANG + LANES_A_VECTOR };

typedef struct {
    float origin[MOST_LANES], pace[MOST_LANES], per_pace[MOST_LANES];
    int patch[MOST_LANES];
} LaneAxes;

/* The marches under way lie in the first lanes. Those up to the end of a vector step in vain. */
typedef struct {
    LaneAxes x, y;
    float z[MOST_LANES], rise[MOST_LANES], bow[MOST_LANES], t[MOST_LANES], end[MOST_LANES];
    int level[MOST_LANES], steps[MOST_LANES];
    int node[MOST_LANES];  /* within its level */
    float top[MOST_LANES]; /* of that node */
    int has_ended[MOST_LANES];
    int owner[MOST_LANES]; /* its place in the gang */
    int count;
} MarchLanes;

/* For each lane its Skimming, and the heights of its patch. */
typedef struct {
    float axis_m[MOST_LANES], axis_rise[MOST_LANES], first_m[MOST_LANES], spread[MOST_LANES];
    float horizon[MOST_LANES];
    float nw[MOST_LANES], ne[MOST_LANES], sw[MOST_LANES], se[MOST_LANES];
} SkimmingLanes;

KERNEL_INLINE MarchAxis lane_axis(const LaneAxes *axes, int k) {
    const MarchAxis axis = {axes->origin[k], axes->pace[k], axes->per_pace[k], axes->patch[k]};
    return axis;
}

KERNEL_INLINE void lane_axis_set(LaneAxes *axes, int k, const MarchAxis *axis) {
    axes->origin[k] = axis->origin;
    axes->pace[k] = axis->pace;
    axes->per_pace[k] = axis->per_pace;
    axes->patch[k] = axis->patch;
}

/* All but its start and its maxima. */
KERNEL_INLINE void lane_read(const MarchLanes *lanes, int k, March *march) {
    march->x = lane_axis(&lanes->x, k);
    march->y = lane_axis(&lanes->y, k);
    march->z = lanes->z[k];
    march->rise = lanes->rise[k];
    march->bow = lanes->bow[k];
    march->t = lanes->t[k];
    march->end = lanes->end[k];
    march->level = lanes->level[k];
    march->steps = lanes->steps[k];
}

/* What a step changes. */
KERNEL_INLINE void lane_update(MarchLanes *lanes, int k, const Heightfield *field,
                               const March *march) {
    lane_axis_set(&lanes->x, k, &march->x);
    lane_axis_set(&lanes->y, k, &march->y);
    lanes->t[k] = march->t;
    lanes->level[k] = march->level;
    lanes->steps[k] = march->steps;
    lanes->node[k] = march_node(field, march);
}

KERNEL_INLINE void lane_write(MarchLanes *lanes, int k, const Heightfield *field,
                              const March *march) {
    lane_update(lanes, k, field, march);
    lanes->z[k] = march->z;
    lanes->rise[k] = march->rise;
    lanes->bow[k] = march->bow;
    lanes->end[k] = march->end;
}

KERNEL_INLINE int lanes_stepping(const MarchLanes *lanes) {
    return (lanes->count + LANES_A_VECTOR - 1) & -LANES_A_VECTOR;
}

/* False if they are too few. */
KERNEL_INLINE bool lanes_fill(MarchLanes *lanes, const Heightfield *field, const March *marches,
                              int count) {
    lanes->count = 0;
    for (int k = 0; k < count; k++) {
        if (march_goes_on(&marches[k])) {
            lanes->owner[lanes->count] = k;
            lane_write(lanes, lanes->count++, field, &marches[k]);
        }
    }
    for (int k = lanes->count; k < lanes_stepping(lanes); k++) {
        lane_write(lanes, k, field, &marches[lanes->owner[0]]);
        lanes->top[k] = 0;
    }
    return lanes->count >= LEAST_LANES;
}

KERNEL_INLINE void lanes_look(MarchLanes *lanes, const Heightfield *field, const March *marches) {
    for (int k = 0; k < lanes->count; k++) {
        lanes->top[k] =
            marches[lanes->owner[k]].maxima[field->level_start[lanes->level[k]] + lanes->node[k]];
    }
}

KERNEL_INLINE Skimming lane_skimming(const SkimmingLanes *lanes, int k) {
    const Skimming skimming = {lanes->axis_m[k], lanes->axis_rise[k], lanes->first_m[k],
                               lanes->spread[k], lanes->horizon[k]};
    return skimming;
}

KERNEL_INLINE void lane_skimming_set(SkimmingLanes *lanes, int k, Skimming skimming) {
    lanes->axis_m[k] = skimming.axis_m;
    lanes->axis_rise[k] = skimming.axis_rise;
    lanes->first_m[k] = skimming.first_m;
    lanes->spread[k] = skimming.spread;
    lanes->horizon[k] = skimming.horizon;
}

/* Hands back those that have ended, or all if few go on, and gives each one's lane to the last.
 * `more` and `skimmings` may be NULL. */
KERNEL_INLINE void lanes_thin(MarchLanes *lanes, const Heightfield *field, March *marches,
                              SkimmingLanes *more, Skimming *skimmings) {
    int ended[GANG] = {0};
    int count = 0;
    for (int k = 0; k < lanes->count; k++) {
        ended[count] = k;
        count += lanes->has_ended[k];
    }
    const bool all_end = lanes->count - count < LEAST_LANES;
    for (int n = (all_end ? lanes->count : count) - 1; n >= 0; n--) {
        const int k = all_end ? n : ended[n];
        const int last = --lanes->count;
        March moved;
        lane_read(lanes, k, &marches[lanes->owner[k]]);
        lane_read(lanes, last, &moved);
        lane_write(lanes, k, field, &moved);
        if (more) {
            skimmings[lanes->owner[k]].horizon = more->horizon[k];
            lane_skimming_set(more, k, lane_skimming(more, last));
        }
        lanes->owner[k] = lanes->owner[last];
    }
}

/* A step, unless it is onto a patch that the ray does not clear. */
KERNEL_INLINE void lane_approach(MarchLanes *lanes, int k, const Heightfield *field) {
    March march;
    lane_read(lanes, k, &march);
    const NodeExit out = march_exit(field, &march);
    const bool touches = march_lowest(&march, out.leave) <= lanes->top[k];
    const bool has_come = touches & (march.level == 0);
    march.steps += has_come ? 0 : 1;
    if (touches) {
        march.level = maxi(march.level - 1, 0);
    } else {
        march_leave(field, &march, out);
    }
    lane_update(lanes, k, field, &march);
    lanes->has_ended[k] = has_come | !march_goes_on(&march);
}

/* Takes each march towards the first patch that it does not clear, and no further. */
KERNEL_INLINE void marches_approach(const Heightfield *field, March *marches, int count) {
    MarchLanes lanes;
    if (!lanes_fill(&lanes, field, marches, count)) {
        return;
    }
    while (lanes.count > 0) {
        lanes_look(&lanes, field, marches);
        const int stepping = lanes_stepping(&lanes);
        EACH_IN_GANG (k, stepping) {
            lane_approach(&lanes, k, field);
        }
        lanes_thin(&lanes, field, marches, NULL, NULL);
    }
}

KERNEL_INLINE void lane_skim(MarchLanes *lanes, SkimmingLanes *more, int k,
                             const Heightfield *field) {
    March march;
    lane_read(lanes, k, &march);
    Skimming skimming = lane_skimming(more, k);
    const NodeExit out = march_exit(field, &march);
    const PatchHeights heights = {more->nw[k], more->ne[k], more->sw[k], more->se[k]};
    const float raised = skimming_over(&skimming, march_gap(&march, heights, out.leave));
    const bool touches = march_lowest(&march, out.leave) <= lanes->top[k];
    skimming.horizon = (touches & (march.level == 0)) ? raised : skimming.horizon;
    march.steps++;
    if (touches & (march.level > 0)) {
        march.level--;
    } else {
        march_leave(field, &march, out);
    }
    skimming_lift(&skimming, &march);
    lane_write(lanes, k, field, &march);
    more->horizon[k] = skimming.horizon;
    lanes->has_ended[k] = !march_goes_on(&march);
}

/* Takes most of them to their ends, and leaves the rest for skimming_finish. */
KERNEL_INLINE void marches_skim(const Heightfield *field, March *marches, Skimming *skimmings,
                                int count) {
    MarchLanes lanes;
    SkimmingLanes more;
    if (!lanes_fill(&lanes, field, marches, count)) {
        return;
    }
    for (int k = 0; k < lanes_stepping(&lanes); k++) {
        lane_skimming_set(&more, k, skimmings[lanes.owner[k < lanes.count ? k : 0]]);
        more.nw[k] = more.ne[k] = more.sw[k] = more.se[k] = 0;
    }
    while (lanes.count > 0) {
        lanes_look(&lanes, field, marches);
        int low[GANG];
        int low_count = 0;
        for (int k = 0; k < lanes.count; k++) {
            low[low_count] = k;
            low_count += lanes.level[k] == 0;
        }
        for (int n = 0; n < low_count; n++) {
            const int k = low[n];
            const PatchHeights heights = patch_heights(
                field, patch_corners(field->grid, lanes.x.patch[k], lanes.y.patch[k]));
            more.nw[k] = heights.nw;
            more.ne[k] = heights.ne;
            more.sw[k] = heights.sw;
            more.se[k] = heights.se;
        }
        const int stepping = lanes_stepping(&lanes);
        EACH_IN_GANG (k, stepping) {
            lane_skim(&lanes, &more, k, field);
        }
        lanes_thin(&lanes, field, marches, &more, skimmings);
    }
}

#endif
