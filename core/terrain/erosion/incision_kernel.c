/* The stream-power law with creep, dz/dt = U - K A^m S + D ∇²z. Incision is implicit: with
 * F = K A^m dt / distance and r the receiver, a cell's change d obeys
 *
 *     d = (U dt - F (z - z_r)) / (1 + F)  +  F / (1 + F) × d_r.
 *
 * Substituting the cells downstream into it multiplies the reach of this chain, so a few rounds
 * solve it along the longest river, with the same roundings on every target. Solving for the change
 * and not the height keeps a float's precision for it. */
#include "terrain/erosion/incision_kernel.h"

#include "device/gang.h"
#include "math/elementary.h"

/* An outlet cuts down as if its river went on at this slope. One that only stood still would hang.
 */
#define OUTSIDE_SLOPE 0.03f
/* Less than this is below a float's resolution, and would decay into slow denormals. */
#define LEAST_SHARE 1e-8f
#define MOST_FACTOR 1e7f
/* Stronger rock, which only beds and masks make, holds less soil to creep. */
#define SOILLESS_STRENGTH 2.0f
/* Only masks make anything stronger. */
#define STRONGEST_BED 16.0f

KERNEL_INLINE float uplift_at(Uplift uplift, int cell) {
    return uplift.most_m * uplift.pattern[cell];
}

/* z is the lakes' surface, so that a lake's bed is not cut and its outflow is. */
KERNEL_INLINE void cell_link(const incision_link_args *a, Cell c, float distance_m) {
    const int32_t receiver = a->receivers[c.i];
    const float level_m = a->level_m[c.i];
    const float uplift_m = uplift_at(a->uplift, c.i);
    const float below_m = maxf(a->level_m[receiver], minf(grid_sea_m(a->graph.grid), level_m));
    const float area_m2 = minf(a->area_m2[c.i], a->most_area_m2);
    const float strength = a->strength[c.i];
    const float power = math_pow(area_m2, a->exponent) / (strength * strength);
    const float speed_m = a->cutting * maxf(power - a->threshold, 0);
    const float factor = minf(speed_m / distance_m, MOST_FACTOR);
    const float damping = 1 / (1 + factor);
    const float river_m = fmaf(-factor, level_m - below_m, uplift_m) * damping;
    const float outlet_m = level_m < grid_sea_m(a->graph.grid)
                               ? 0
                               : maxf(fmaf(a->outside_lift, uplift_m, -speed_m * OUTSIDE_SLOPE),
                                      minf(a->base_level_m - level_m, 0));
    a->chain.offset_m[c.i] = receiver == c.i ? outlet_m : river_m;
    a->chain.share[c.i] = receiver == c.i ? 0 : factor * damping;
    a->chain.next[c.i] = receiver;
}

STENCIL_KERNEL(incision_link, 1) {
    cell_link(a, c, graph_distance_to_m(a->graph, c, a->receivers[c.i]));
}

RAGGED_KERNEL(sphere_incision_link, 30) {
    const int32_t receiver = a->receivers[c.i];
    const Cell cell = topology_cell(TOPOLOGY_SPHERE, a->graph, c.i);
    cell_link(a, cell,
              receiver == c.i ? 1
                              : topology_distance_to_m(TOPOLOGY_SPHERE, a->graph, cell, receiver));
}

KERNEL_INLINE void chain_hop(const chain_extend_args *a, int i) {
    float offset_m = a->from.offset_m[i];
    float share = a->from.share[i];
    int32_t next = a->from.next[i];
    UNROLL
    for (int hop = 1; hop < CHAIN_GROWTH; hop++) {
        offset_m = fmaf(share, a->from.offset_m[next], offset_m);
        share *= a->from.share[next];
        share = share > LEAST_SHARE ? share : 0;
        next = a->from.next[next];
    }
    const float own_m = a->from.offset_m[i];
    a->to.offset_m[i] = a->from.share[i] > 0 ? offset_m : own_m;
    a->to.share[i] = share;
    a->to.next[i] = share > 0 ? next : i;
}

/* After a few rounds most chains have faded out, and need no gathers. */
GANG_KERNEL(chain_extend, 2) {
    for (int start = first; start < first + count; start += PACK_MOST) {
        const int length = mini(first + count - start, PACK_MOST);
        int is_alive = 0;
        for (int k = 0; k < length; k++) {
            is_alive |= a->from.share[start + k] > 0;
        }
        if (is_alive) {
            EACH_IN_GANG (k, length) {
                chain_hop(a, start + k);
            }
            continue;
        }
        EACH_IN_GANG (k, length) {
            a->to.offset_m[start + k] = a->from.offset_m[start + k];
            a->to.share[start + k] = 0;
            a->to.next[start + k] = start + k;
        }
    }
}

LIST_KERNEL(incision_apply) {
    const float surface_m = a->cut_m[i] + a->change_m[i];
    const float ground_m = minf(a->height_m[i] + uplift_at(a->uplift, i), surface_m);
    a->cut_m[i] =
        flush_tiny(mix(ground_m, surface_m, a->lake_fill * mix(1, a->rain[i], a->masked)));
}

/* An explicit step, stable while spread / cell² is at most a quarter. Averaging each second
 * difference over three lines, by 1 : 10 : 1, makes it spread alike in all directions. */
STENCIL_KERNEL(creep_step, 1) {
    const Grid grid = a->grid;
    const float *z = a->from;
    float along_x = 0;
    float along_y = 0;
    UNROLL
    for (int line = -1; line <= 1; line++) {
        const float weight = line ? 1.0f / 12 : 10.0f / 12;
        const float row = z[grid_near(grid, c, 0, line)];
        const float column = z[grid_near(grid, c, line, 0)];
        along_x =
            fmaf(weight,
                 (z[grid_near(grid, c, -1, line)] - row) + (z[grid_near(grid, c, 1, line)] - row),
                 along_x);
        along_y = fmaf(weight,
                       (z[grid_near(grid, c, line, -1)] - column) +
                           (z[grid_near(grid, c, line, 1)] - column),
                       along_y);
    }
    if (!c.inner && grid.edges == EDGES_OPEN) {
        /* The slope goes on beyond an open edge, where a mirror would round it into a rim. */
        along_x = c.x == 0 || c.x == grid.width - 1 ? 0 : along_x;
        along_y = c.y == 0 || c.y == grid.height - 1 ? 0 : along_y;
    }
    const float change_m = fmaf(along_x, a->spread_m2 / (grid.cell_x_m * grid.cell_x_m),
                                along_y * (a->spread_m2 / (grid.cell_y_m * grid.cell_y_m)));
    const float softness = minf(SOILLESS_STRENGTH / a->strength[c.i], 1);
    a->to[c.i] = flush_tiny(fmaf(softness * softness, change_m, z[c.i]));
}

/* Gives back what creep would have done to the kept heights alone, as far as that makes no new pit
 * or peak. */
STENCIL_KERNEL(creep_spare, 1) {
    float lowest_m = a->before_m[c.i];
    float highest_m = lowest_m;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const float near_m = a->before_m[link_end(a->grid, c, link)];
        lowest_m = minf(lowest_m, near_m);
        highest_m = maxf(highest_m, near_m);
    }
    const float spared_m = fmaf(a->share, a->kept_m[c.i] - a->crept_m[c.i], a->after_m[c.i]);
    a->after_m[c.i] = clampf(spared_m, lowest_m, highest_m);
}

/* Landslides: what stands steeper than the rock can bear falls, and the rivers take it away. A
 * limit on the gradient, unlike one on each link, favours no direction and leaves crests sharp.
 * Hard rock holds up cliffs, but no needles. */
STENCIL_KERNEL(slopes_limit, 1) {
    const float slope = a->most_slope * a->strength[c.i];
    const Grid grid = a->grid;
    const float *z = a->from;
    const float shoulder_m =
        brisk_max(brisk_max(z[grid_near(grid, c, -1, 0)], z[grid_near(grid, c, 1, 0)]),
                  brisk_max(z[grid_near(grid, c, 0, -1)], z[grid_near(grid, c, 0, 1)]));
    const float needle = maxf(a->most_slope, slope * (1 / STRONGEST_BED));
    a->to[c.i] = minf(minf(z[c.i], facets_lowest(grid, a->facets, z, 1, c, slope)),
                      fmaf(needle, grid_cell_most_m(grid), shoulder_m));
}

LIST_KERNEL(incision_record) {
    ledger_record(a->ledger, i, a->from[i] - (a->height_m[i] + uplift_at(a->uplift, i)));
}

LIST_KERNEL(incision_book) {
    const float change_m = a->from[i] - (a->height_m[i] + uplift_at(a->uplift, i));
    a->ledger.sediment_m[i] = maxf(fmaf(change_m, a->covers, a->ledger.sediment_m[i]), 0);
    ledger_record(a->ledger, i, change_m * a->recorded);
    a->height_m[i] = a->from[i];
}

LIST_KERNEL(uplift_shape) {
    a->pattern[i] = mix(1, saturate(span_share(a->span, a->height_m[i])), a->focus) *
                    mix(1, a->mask[i], a->masked);
}
