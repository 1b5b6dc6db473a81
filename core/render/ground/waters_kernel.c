/* A stream runs from each cell to the one that it drains to. Each end is moved to the mean of the
 * cells up and down the stream, which takes the stairs out of it. */
#include "render/ground/waters_kernel.h"

#include "device/dialect.h"
#include "terrain/maps/cover_kernel.h"

typedef waters_trace_args Args;

typedef struct {
    int x, y;
} Step;

#define STREAM_LEAST_M 0.9f /* a narrower one is dry, or hidden */
#define STREAM_WIDEST 2.2f  /* in cells */
#define NODE_FARTHEST 0.45f /* from its cell's middle */

KERNEL_INLINE bool is_on_grid(Grid grid, int x, int y) {
    return grid.edges == EDGES_WRAP || (x >= 0 && y >= 0 && x < grid.width && y < grid.height);
}

KERNEL_INLINE float flow_at(const Args *a, Step at) {
    return is_on_grid(a->grid, at.x, at.y) ? a->flow_m2[grid_index(a->grid, at.x, at.y)] : 0;
}

KERNEL_INLINE Step step_beside(Step at, int n) {
    const Step beside = {at.x + n % 3 - 1, at.y + n / 3 - 1};
    return beside;
}

/* The steepest way down to more water, or on a flat the next larger flow. */
KERNEL_FUNCTION Step downstream(const Args *a, Step at) {
    const float own_m2 = flow_at(a, at);
    const float own_m = a->surface_m[grid_index(a->grid, at.x, at.y)];
    Step best = at;
    float most = -3e38f;
    for (int n = 0; n < 9; n++) {
        const Step to = step_beside(at, n);
        const float drop_m = own_m - a->surface_m[grid_index(a->grid, to.x, to.y)];
        const float merit = drop_m > 0 ? (n & 1 ? MATH_SQRT2 : 1) * drop_m : -flow_at(a, to);
        if (flow_at(a, to) > own_m2 && merit > most) {
            best = to;
            most = merit;
        }
    }
    return best;
}

/* The largest tributary. */
KERNEL_FUNCTION Step upstream(const Args *a, Step at) {
    Step best = at;
    float most_m2 = 0.2f * flow_at(a, at);
    for (int n = 0; n < 9; n++) {
        const Step from = step_beside(at, n);
        if (flow_at(a, from) > most_m2 && flow_at(a, from) < flow_at(a, at)) {
            const Step to = downstream(a, from);
            if (to.x == at.x && to.y == at.y) {
                best = from;
                most_m2 = flow_at(a, from);
            }
        }
    }
    return best;
}

/* Where the stream passes a cell, in REACH_STEPS from its middle. */
KERNEL_FUNCTION Step node_at(const Args *a, Step at) {
    const int farthest = (int)(NODE_FARTHEST * REACH_STEPS);
    const int share = (int)REACH_STEPS / 8;
    const Step above = upstream(a, at);
    const Step below = downstream(a, at);
    const Step first = upstream(a, above);
    const Step last = downstream(a, below);
    const Step node = {clampi(share * (first.x + 2 * above.x + 2 * below.x + last.x - 6 * at.x),
                              -farthest, farthest),
                       clampi(share * (first.y + 2 * above.y + 2 * below.y + last.y - 6 * at.y),
                              -farthest, farthest)};
    return node;
}

RAGGED_KERNEL(waters_trace, 30) {
    const Step at = {c.x, c.y};
    const float least =
        (STREAM_SPRING_M + STREAM_LEAST_M) / (a->streams * STREAM_WIDTH_PER_ROOT_AREA);
    const bool inner = c.x > 0 && c.y > 0 && c.x < a->grid.width - 2 && c.y < a->grid.height - 2;
    uint32_t around = 0;
    UNROLL
    for (int n = 0; n < 16; n++) {
        const Step beside = {c.x + n % 4 - 1, c.y + n / 4 - 1};
        const float flow_m2 =
            inner ? a->flow_m2[beside.y * a->grid.width + beside.x] : flow_at(a, beside);
        around |= flow_m2 > least * least ? 1u << n : 0;
    }
    StreamReach reach = {0, 0, 0, 0, 0, (uint16_t)around};
    if (a->flow_m2[c.i] > least * least) {
        const float width_m =
            a->streams * STREAM_WIDTH_PER_ROOT_AREA * (sqrtf(a->flow_m2[c.i]) - least);
        const Step below = downstream(a, at);
        const Step from = node_at(a, at);
        const Step to = node_at(a, below);
        reach.from_x = (int8_t)from.x;
        reach.from_y = (int8_t)from.y;
        reach.to_x = (int8_t)(to.x + (below.x - c.x) * (int)REACH_STEPS);
        reach.to_y = (int8_t)(to.y + (below.y - c.y) * (int)REACH_STEPS);
        reach.half_width =
            (uint16_t)(int32_t)(0.5f * REACH_WIDTHS *
                                clampf(width_m / grid_cell_m(a->grid), 0, STREAM_WIDEST));
    }
    a->reaches[c.i] = reach;
}

RAGGED_KERNEL(waters_sound, 20) {
    const float least_bank_m = 0.05f;
    if (a->cover[c.i].levels[COVER_LAKE] > 0) {
        a->lake_m[c.i] = a->surface_m[c.i] - a->height_m[c.i];
        return;
    }
    c.inner = c.x > 1 && c.y > 1 && c.x < a->grid.width - 2 && c.y < a->grid.height - 2;
    float lake_m = LAKE_FAR_M;
    int deepest = 0;
    UNROLL
    for (int n = 0; n < 25; n++) {
        const int near = grid_near(a->grid, c, n % 5 - 2, n / 5 - 2);
        if (a->cover[near].levels[COVER_LAKE] > deepest) {
            deepest = a->cover[near].levels[COVER_LAKE];
            lake_m = minf(a->surface_m[near] - a->surface_m[c.i], -least_bank_m);
        }
    }
    a->lake_m[c.i] = lake_m;
}

SCATTER_KERNEL(waters_count_flat, 1000) {
    uint32_t count = 0;
    for (int x = 0; x < a->grid.width; x++) {
        count += a->height_m[i * a->grid.width + x] == 0;
    }
    atomic_add_32(a->count, count);
}

/* The depth goes by the share of sea on a spiral round the cell. */
RAGGED_KERNEL(waters_dredge, 40) {
    const int points = 32;
    if (a->height_m[c.i] != 0) {
        return;
    }
    float x = 1;
    float y = 0;
    int wet = 0;
    for (int n = 0; n < points; n++) {
        const float turned = -0.8f * x - 0.733f * y;
        y = 0.733f * x - 0.8f * y;
        x = turned;
        wet += a->height_m[grid_index(a->grid, c.x + (int)floorf(x + 0.5f),
                                      c.y + (int)floorf(y + 0.5f))] == 0;
    }
    const float offshore = saturate(2 * (float)wet / (float)points - 1);
    a->surface_m[c.i] = -a->deepest_m * mix(0.03f, 1, offshore * offshore * offshore);
}
