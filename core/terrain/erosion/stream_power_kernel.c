/* The stream-power law with creep, dz/dt = U - K A^m S + D ∇²z. Incision is implicit: with
 * F = K A^m dt / distance and r the receiver, a cell's change d obeys
 *
 *     d = (U dt - F (z - z_r)) / (1 + F)  +  F / (1 + F) × d_r.
 *
 * Substituting each cell's receiver into it doubles the reach of this chain, so a few rounds solve
 * it along the longest river, with the same roundings on every target. Solving for the change and
 * not the height keeps a float's precision for it. */
#include "terrain/erosion/stream_power_kernel.h"

#include "device/dialect.h"
#include "math/elementary.h"

/* A river that leaves the map is taken to go on at this slope. Holding outlets still instead would
 * dig a moat round a rising range. */
#define OUTSIDE_SLOPE 0.04f
/* Less than this is below a float's resolution, and would decay into slow denormals. */
#define LEAST_SHARE 1e-8f
#define MOST_FACTOR 1e7f

/* z is the lakes' surface, so that a lake's bed is not cut and its outflow is. */
STENCIL_KERNEL(incision_link, 1) {
    const int32_t receiver = a->receivers[c.i];
    const float level_m = a->level_m[c.i];
    const float uplift_m = a->uplift_m[c.i];
    float distance_m = 1;
    float below_m = level_m;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int neighbour = graph_neighbour_or_self(a->graph, c, link);
        const float there_m = a->level_m[neighbour];
        distance_m = neighbour == receiver ? graph_distance_m(a->graph, c, link) : distance_m;
        below_m = neighbour == receiver ? there_m : below_m;
    }
    const float area_m2 = minf(a->area_m2[c.i], a->most_area_m2);
    const float strength = a->strength[c.i];
    const float speed_m = a->cutting * math_pow(area_m2, a->exponent) / (strength * strength);
    const float factor = minf(speed_m / distance_m, MOST_FACTOR);
    const float damping = 1 / (1 + factor);
    const float river_m = fmaf(-factor, level_m - below_m, uplift_m) * damping;
    const float outlet_m =
        maxf(fmaf(-speed_m, OUTSIDE_SLOPE, uplift_m), minf(a->base_level_m - level_m, 0));
    a->chain.offset_m[c.i] = receiver == c.i ? outlet_m : river_m;
    a->chain.share[c.i] = receiver == c.i ? 0 : factor * damping;
    a->chain.next[c.i] = receiver;
}

LIST_KERNEL(chain_double) {
    const int32_t next = a->from.next[i];
    const float share = a->from.share[i];
    const float further_share = share * a->from.share[next];
    const int32_t further = a->from.next[next];
    a->to.offset_m[i] = fmaf(share, a->from.offset_m[next], a->from.offset_m[i]);
    a->to.share[i] = further_share > LEAST_SHARE ? further_share : 0;
    a->to.next[i] = further_share > LEAST_SHARE ? further : i;
}

LIST_KERNEL(incision_apply) {
    const float surface_m = a->cut_m[i] + a->change_m[i];
    const float ground_m = minf(a->height_m[i] + a->uplift_m[i], surface_m);
    a->cut_m[i] = mix(ground_m, surface_m, a->lake_fill);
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
    a->to[c.i] = z[c.i] + fmaf(along_x, a->spread_m2 / (grid.cell_x_m * grid.cell_x_m),
                               along_y * (a->spread_m2 / (grid.cell_y_m * grid.cell_y_m)));
}

/* The lowest height from which a line of the given slope comes down on the edge between a side
 * neighbour, `run_m` away, and a corner one, a further `across_m` at right angles. */
KERNEL_INLINE float facet_height(float side_m, float corner_m, float run_m, float across_m,
                                 float slope) {
    const float most_tilt = slope * (across_m / length2(run_m, across_m));
    const float tilt = (side_m - corner_m) * (1 / across_m);
    const float used = clampf(tilt, 0, most_tilt);
    const float on_edge_m = fmaf(run_m, sqrtf(maxf(fmaf(slope, slope, -used * used), 0)), side_m);
    return tilt < most_tilt ? on_edge_m : fmaf(slope, length2(run_m, across_m), corner_m);
}

/* Landslides: what stands steeper than the rock can bear falls, and the rivers take it away. A
 * limit on the gradient, unlike one on each link, favours no direction and leaves crests sharp. */
STENCIL_KERNEL(slopes_limit, 1) {
    const Grid grid = a->grid;
    const float *z = a->from;
    const float slope = a->most_slope * a->strength[c.i];
    float limited_m = z[c.i];
    UNROLL
    for (int side = -1; side <= 1; side += 2) {
        const float beside_m =
            minf(z[grid_near(grid, c, side, -1)], z[grid_near(grid, c, side, 1)]);
        const float abreast_m =
            minf(z[grid_near(grid, c, -1, side)], z[grid_near(grid, c, 1, side)]);
        limited_m = minf(limited_m, facet_height(z[grid_near(grid, c, side, 0)], beside_m,
                                                 grid.cell_x_m, grid.cell_y_m, slope));
        limited_m = minf(limited_m, facet_height(z[grid_near(grid, c, 0, side)], abreast_m,
                                                 grid.cell_y_m, grid.cell_x_m, slope));
    }
    a->to[c.i] = limited_m;
}

LIST_KERNEL(incision_book) {
    ledger_book(a->ledger, i, a->from[i] - (a->height_m[i] + a->uplift_m[i]));
    a->height_m[i] = a->from[i];
}

LIST_KERNEL(strength_shape) {
    a->strength[i] = math_exp2(clampf(a->strength[i], -1, 1));
}

LIST_KERNEL(uplift_shape) {
    a->uplift_m[i] = a->most_m * mix(1, saturate((a->height_m[i] - a->low_m) * a->per_m), a->focus);
}

/* Roughness for gullies to start from: much on cliffs, and little on slopes that would hold soil.
 */
STENCIL_KERNEL(gullies_seed, 1) {
    const Gradient gradient = grid_gradient(a->grid, a->height_m, c);
    const float slope = minf(length2(gradient.x, gradient.y), 1.2f);
    a->to[c.i] = fmaf(a->scale_m * slope * slope, a->noise[c.i], a->height_m[c.i]);
}

/* Enlarging rounds a crest off. This lifts a cell that stands above both neighbours on some line by
 * part of the lesser drop, which leaves slopes and hollows alone. */
STENCIL_KERNEL(crests_sharpen, 1) {
    const float z = a->height_m[c.i];
    float proud_m = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS / 2; link++) {
        const float ahead_m = a->height_m[grid_near(a->grid, c, link_dx(link), link_dy(link))];
        const float behind_m = a->height_m[grid_near(a->grid, c, -link_dx(link), -link_dy(link))];
        proud_m += maxf(z - maxf(ahead_m, behind_m), 0);
    }
    a->to[c.i] = fmaf(0.25f * a->amount, proud_m, z);
}

/* Fills hollows, except as far as the coarser level has a lake there. */
LIST_KERNEL(pits_fill) {
    const float depth_m = a->level_m[i] - a->height_m[i];
    a->height_m[i] =
        fmaf(a->share, maxf(fmaf(-2, maxf(a->lake_m[i], 0), depth_m), 0), a->height_m[i]);
}
