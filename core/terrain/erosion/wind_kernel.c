/* Saltation, shelter and avalanches. Along the wind, x, the load q of hopping sand obeys
 *
 *     dq/dx = pick-up / (1 + stagnation × the rise ahead) + gain × (dz/dx - s) × q,
 *
 * and the ground loses what the load gains. The second term is the wind's speeding up over a hill.
 * It makes level sand unstable, and holds a windward slope under s. The first is weaker before a
 * high dune, so that low ones are faster, and the flanks of a barchan run ahead as horns. Under a
 * line that falls from each brink the air is still, and the whole load settles (Werner 1995). */
#include "terrain/erosion/wind_kernel.h"

#include "device/dialect.h"
#include "math/elementary.h"

/* Lengths are in wavelengths. */
#define PICK_UP 0.045f
#define GAIN 30.0f
#define NEUTRAL_SLOPE 0.35f
#define STAGNATION 24.0f
#define LOOK_AHEAD 0.8f
#define MOST_LOAD 2.0f /* in hops */
#define STEEPEST_FELT 0.6f
#define SHELTER_SLOPE 0.25f
#define FULL_SHELTER 0.2f /* in hops */

/* It thins out towards the sea. */
LIST_KERNEL(sand_spread) {
    const float depth_m = clampf(a->height_m[i] - a->sea_m, 0, a->depth_m);
    a->height_m[i] += depth_m;
    a->sediment_m[i] += depth_m;
}

LIST_KERNEL(sand_free) {
    const float loose_m = a->sediment_m[i] * (1 - a->hardness[i]);
    const float sand_m = minf(loose_m, maxf(a->height_m[i] - a->sea_m, 0));
    a->sand_m[i] = sand_m;
    a->bed_m[i] = a->height_m[i] - sand_m;
}

#define WINDWARD_SHARE 0.75f
#define MEAN_TOOTH 0.4f

/* A saw-tooth whose phase is turned by a complex noise, so that ridges fork at its zeros. Sand too
 * thin to fill it lies only in its highest parts, as heaps. Sheltered sand stays as it is. */
GRID_KERNEL(sand_ruffle) {
    const float real = a->real[c.i];
    const float imaginary = a->imaginary[c.i];
    const float turns = fmaf(a->turns_x, (float)c.x, a->turns_y * (float)c.y) +
                        fmaf(math_atan2(imaginary, real), 0.5f / MATH_PI, a->bends[c.i]);
    const float phase = turns - floorf(turns);
    const float tooth = minf(phase / WINDWARD_SHARE, (1 - phase) / (1 - WINDWARD_SHARE));
    const float depth = a->sand_m[c.i] / (MEAN_TOOTH * a->height_m);
    const float filled = minf(depth, 1);
    const float height =
        saturate(fmaf(a->heights[c.i], mix(2, 0.5f, filled), mix(0.5f, 0.85f, filled)));
    const float level = fmaf(MEAN_TOOTH, depth - filled, sqrtf(sqrtf(filled)) - 1);
    const float shape =
        mix(MEAN_TOOTH * filled, tooth * height, saturate(5 * length2(real, imaginary)));
    a->sand_m[c.i] = mix(a->height_m * maxf(level + shape, 0), a->sand_m[c.i],
                         saturate(a->shelter_m[c.i] / (MEAN_TOOTH * a->height_m)));
}

/* The share of a cell's load that crosses a link. */
KERNEL_INLINE float hop_share(const SandHop *hop, int link) {
    return hop->x[1 + link_dx(link)] * hop->y[1 + link_dy(link)];
}

/* How much higher a neighbour is. */
KERNEL_INLINE float link_rise_m(const Sands *sands, Cell c, int link) {
    return (sands->bed_m[link_end(sands->bed_grid, c, link)] - sands->bed_m[c.i]) +
           (sands->sand_m[link_end(sands->sand_grid, c, link)] - sands->sand_m[c.i]);
}

KERNEL_INLINE bool link_leaves(Grid grid, Cell c, int link) {
    const Graph graph = {grid};
    return !c.inner && graph_neighbour(graph, c, link) < 0;
}

STENCIL_KERNEL(sand_blow, 1) {
    const Grid grid = a->sands.sand_grid;
    const float stay = a->hop.x[1] * a->hop.y[1];
    float arrived_m = stay * a->from.load_m[c.i];
    float shelter_m = stay * a->from.shelter_m[c.i];
    float ahead_m = stay * a->from.ahead_m[c.i];
    float climb_m = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int neighbour = link_end(grid, c, link);
        const float inward = hop_share(&a->hop, graph_link_back(link));
        const float outward = hop_share(&a->hop, link);
        const float rise_m = link_rise_m(&a->sands, c, link);
        const bool wall = link_leaves(grid, c, link);
        arrived_m =
            fmaf(wall ? outward : inward, a->from.load_m[wall ? c.i : neighbour], arrived_m);
        shelter_m = fmaf(inward, a->from.shelter_m[neighbour], shelter_m);
        ahead_m = fmaf(outward, a->from.ahead_m[neighbour] + rise_m, ahead_m);
        climb_m = fmaf(-inward, rise_m, climb_m);
    }
    const float hop_m = a->hop.length_m;
    const float hop = hop_m * a->per_wavelength_m;
    shelter_m = maxf(shelter_m - fmaf(SHELTER_SLOPE, hop_m, climb_m), 0);
    ahead_m = flush_tiny(maxf(ahead_m, 0) * (1 - hop / LOOK_AHEAD));
    const float exposed = saturate(fmaf(shelter_m, -1 / (FULL_SHELTER * hop_m), 1));
    const float slope = minf(climb_m * (1 / hop_m), STEEPEST_FELT);
    const float growth = maxf(fmaf(GAIN * hop, slope - NEUTRAL_SLOPE, 1), 0);
    const float picked_m =
        PICK_UP * hop_m * a->gusts[c.i] / fmaf(STAGNATION * a->per_wavelength_m, ahead_m, 1);
    const float held_m = a->sands.sand_m[c.i] + arrived_m;
    const float load_m = flush_tiny(
        minf(exposed * minf(fmaf(growth, arrived_m, picked_m), MOST_LOAD * hop_m), held_m));
    a->to_m[c.i] = held_m - load_m;
    a->to.load_m[c.i] = load_m;
    a->to.shelter_m[c.i] = shelter_m;
    a->to.ahead_m[c.i] = ahead_m;
}

/* Four sides at this rate cannot overshoot. */
#define SLIDE_RATE 0.22f

/* Across each side of a cell, sand slides by the excess of the whole gradient there, which unlike
 * a limit on each link favours no direction. Both cells compute the same exchange. */
STENCIL_KERNEL(sand_slide, 1) {
    const Sands *sands = &a->sands;
    const Graph graph = {sands->sand_grid};
    float rises_m[GRAPH_LINKS];
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        rises_m[link] = link_rise_m(sands, c, link);
    }
    const float sand_m = sands->sand_m[c.i];
    float change_m = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link += 2) {
        const float across_m = (rises_m[(link + 1) & 7] + rises_m[(link + 2) & 7]) -
                               (rises_m[(link + 7) & 7] + rises_m[(link + 6) & 7]);
        const float along = rises_m[link] * (1 / graph_distance_m(graph, link));
        const float across = link_leaves(sands->bed_grid, c, link)
                                 ? 0
                                 : across_m * (0.25f / graph_distance_m(graph, link ^ 2));
        const float excess = 1 - a->repose_slope / maxf(length2(along, across), a->repose_slope);
        change_m += clampf(mix(a->creep, SLIDE_RATE, excess) * rises_m[link], -0.25f * sand_m,
                           0.25f * sands->sand_m[link_end(graph.grid, c, link)]);
    }
    a->to_m[c.i] = flush_tiny(maxf(sand_m + change_m, 0));
}

/* Deep sand hides the bed's finer forms, and thin sand follows them. */
LIST_KERNEL(sand_drape) {
    a->sand_m[i] = maxf(minf(a->surface_m[i] - a->bed_m[i], 2 * a->sand_m[i]), 0);
}

/* As shares of the angle of repose: a slope starts to count as a slip face, and fully counts. */
#define NO_FACE 0.55f
#define FULL_FACE 0.85f

/* The slopes on either side are extended to the cell, from beyond where a crease is rounded. If
 * both pass over it or both under, it moves to the nearer, so that they meet in an edge. Only the
 * edges of slip faces are creases. */
KERNEL_INLINE float crease_gap_m(const brinks_sharpen_args *a, Cell c, int dx, int dy) {
    const float *z = a->surface_m;
    const float before_m = z[grid_near(a->grid, c, -dx, -dy)];
    const float after_m = z[grid_near(a->grid, c, dx, dy)];
    const float from_before_m = before_m - z[grid_near(a->grid, c, -2 * dx, -2 * dy)];
    const float from_after_m = after_m - z[grid_near(a->grid, c, 2 * dx, 2 * dy)];
    const float one_m = (before_m - z[c.i]) + from_before_m;
    const float other_m = (after_m - z[c.i]) + from_after_m;
    const float face_m =
        a->repose_slope * length2((float)dx * a->grid.cell_x_m, (float)dy * a->grid.cell_y_m);
    const float steepness = maxf(fabsf(from_before_m), fabsf(from_after_m)) * (1 / face_m);
    return clampf(0, minf(one_m, other_m), maxf(one_m, other_m)) *
           saturate((steepness - NO_FACE) * (1 / (FULL_FACE - NO_FACE)));
}

/* The ways across a crease count by the square of their gaps, so the squarest counts most. */
STENCIL_KERNEL(brinks_sharpen, 4) {
    const float gaps_m[4] = {crease_gap_m(a, c, 2, 0), crease_gap_m(a, c, 0, 2),
                             crease_gap_m(a, c, 1, 1), crease_gap_m(a, c, 1, -1)};
    float sum = 0;
    float weights = 1e-12f;
    UNROLL
    for (int i = 0; i < 4; i++) {
        const float weight = flush_tiny(gaps_m[i] * gaps_m[i]);
        sum = fmaf(weight, gaps_m[i], sum);
        weights += weight;
    }
    const float sand_m = a->sand_m[c.i];
    a->to_m[c.i] = sand_m + clampf(sum / weights, -sand_m, sand_m);
}

LIST_KERNEL(sand_book) {
    const float change_m = a->sand_m[i] - a->old_sand_m[i];
    a->height_m[i] += change_m;
    ledger_book(a->ledger, i, change_m);
}
