/* Shallow water through virtual pipes, after Mei, Decaudin and Hu (2007), with these departures:
 *
 * - Eight pipes, not four. With four, flow along an axis does not spread at all while flow along a
 *   diagonal spreads widely, so rills form only along the axes.
 * - A pipe holds a share of its cell's contents, and not a volume. The load moves by the same
 *   shares, which giver and taker both read, so it is kept without a scatter.
 * - The load counts in the water's surface. A storm does the work of ages, so its load is deeper
 *   than its water; this way the load lies level, and can be put down at any time.
 * - Time is counted in steps, in which the fastest water crosses most of a cell. */
#include "terrain/erosion/pipe_kernel.h"

#include "device/dialect.h"
#include "math/brisk.h"

/* The flow. */
#define GRAVITY 6.0f       /* the share that a step adds to a pipe down a slope of 1 */
#define WAVE_DAMPING 6.0f  /* gravity × depth stays under a cell over this, as waves require */
#define MOST_LEAVING 0.85f /* of a cell's contents in a step */
#define FREE_FLOW 0.2f     /* friction spares flow slower than 1 less this, of the fastest */
#define EDGE_DRAWDOWN 0.1f /* of the depth: the fall by which a pond at an open edge drains */
#define SEEPAGE 0.03f      /* of still water in a step, so that a basin silts to a plain */
#define SEA_KEEPS 0.8f     /* the share of a river that runs on for another step */

/* The ground. The noise has a mean of 1. */
#define FULL_DEPTH 60.0f  /* in steps' rains; capacity by velocity grows no more in deeper water */
#define PATCH_NOISE 0.75f /* patchy rain falls where the noise is higher */
#define LEAST_NOISE 0.25f /* or the hardest patches would be left as pinnacles */
#define TALUS_RATE 0.1f
#define CUT_SHARE 0.25f /* of the way down to the lowest neighbour, so that no pit is dug */

/* A pipe's byte is the share plus SHARE_OFFSET, as a float with 3 bits of exponent and 5 of
 * fraction. It rounds down, so a cell never gives more than it has. */
#define SHARE_OFFSET 0x1p-7f
enum { SHARE_SHIFT = 18, TRAIT_BITS = 16, TRAIT_MOST = 0xffff };

KERNEL_INLINE uint32_t share_pack(float share, int link) {
    const uint32_t above = float_bits(share + SHARE_OFFSET) - float_bits(SHARE_OFFSET);
    return above >> SHARE_SHIFT << 8 * (link % PIPES_A_WORD);
}

KERNEL_INLINE float share_and_offset(Pipes pipes, int cell, int link) {
    const uint32_t byte = pipes.words[link / PIPES_A_WORD][cell] >> 8 * (link % PIPES_A_WORD) & 255;
    return float_from_bits(byte << SHARE_SHIFT | float_bits(SHARE_OFFSET));
}

KERNEL_INLINE float share_of(Pipes pipes, int cell, int link) {
    return share_and_offset(pipes, cell, link) - SHARE_OFFSET;
}

/* Shares have so few digits that their sums are exact. */
KERNEL_INLINE float share_leaving(Pipes pipes, int cell) {
    float sum = -GRAPH_LINKS * SHARE_OFFSET;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        sum += share_and_offset(pipes, cell, link);
    }
    return sum;
}

KERNEL_INLINE uint32_t trait_pack(float share) {
    return (uint32_t)(int32_t)(saturate(share) * TRAIT_MOST);
}

KERNEL_INLINE float softness_of(uint32_t traits) {
    return (float)(int32_t)(traits & TRAIT_MOST) * (1.0f / TRAIT_MOST);
}

KERNEL_INLINE float raininess_of(uint32_t traits) {
    return softness_of(traits >> TRAIT_BITS);
}

LIST_KERNEL(pipe_prepare) {
    const float patches = mix(1, saturate(a->noise[i] - PATCH_NOISE), a->patchiness);
    const float yielding = fmaf(-a->hardness_weight, a->hardness[i], 1);
    a->traits[i] = trait_pack(patches * mix(1, a->rain[i], a->rain_weight)) << TRAIT_BITS |
                   trait_pack(saturate(a->softness * maxf(a->noise[i], LEAST_NOISE)) * yielding);
}

LIST_KERNEL(pipe_flood) {
    a->water_m[i] = minf(a->scale * a->passed_m[i], a->most_m) * raininess_of(a->traits[i]);
}

/* False past an edge that does not wrap, where link_end gives a mirror image. */
KERNEL_INLINE bool linked(Grid grid, Cell c, int link) {
    return c.inner || grid.edges == EDGES_WRAP ||
           ((uint32_t)(c.x + link_dx(link)) < (uint32_t)grid.width &&
            (uint32_t)(c.y + link_dy(link)) < (uint32_t)grid.height);
}

KERNEL_INLINE bool leads_outside(Grid grid, Cell c, int link) {
    return !linked(grid, c, link) && grid.edges == EDGES_OPEN;
}

KERNEL_INLINE float depth_at(Runoff now, int cell) {
    return now.water_m[cell] + now.load_m[cell];
}

/* How far the surface falls to a neighbour. The depths are kept apart, since a height would
 * swallow a thin film. */
KERNEL_INLINE float surface_drop(const pipe_flow_args *a, Cell c, int link) {
    const float sea_m = grid_sea_m(a->grid);
    const int other = link_end(a->grid, c, link);
    const float drop_m =
        (brisk_max(a->now.height_m[c.i], sea_m) - brisk_max(a->now.height_m[other], sea_m)) +
        (depth_at(a->now, c.i) - depth_at(a->now, other));
    return linked(a->grid, c, link) ? drop_m : 0;
}

/* The load that water can carry. With d its depth in steps' rains, v its speed in cells a step and
 * S its tilt, that is S d sqrt(d v) by discharge, and S v min(d, FULL_DEPTH) by velocity. */
KERNEL_INLINE float capacity(const pipe_flow_args *a, Cell c, float speed, float tilt) {
    const float depth = a->now.water_m[c.i] * a->per_rain_m;
    const float load_m = tilt * fmaf(a->by_discharge_m * depth, sqrtf(depth * speed),
                                     a->by_velocity_m * speed * minf(depth, FULL_DEPTH));
    return a->now.height_m[c.i] < grid_sea_m(a->grid) ? 0 : minf(load_m, a->most_load_m);
}

/* share = max(inertia × share + gravity × slope, 0), and friction then scales all eight. It grows
 * with the square of the speed, and is greatest on a film as thin as a step's rain. */
STENCIL_KERNEL(pipe_flow, 1) {
    const float depth_m = depth_at(a->now, c.i);
    const float gravity = 1 / fmaf(WAVE_DAMPING * a->per_cell_m, depth_m, 1 / GRAVITY);
    float drops_m[GRAPH_LINKS];
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        drops_m[link] = surface_drop(a, c, link);
    }
    float shares[GRAPH_LINKS];
    float leaving = 0;
    float sloping = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        /* Past an open edge the slope behind the cell goes on. */
        const float drop_m = leads_outside(a->grid, c, link)
                                 ? fmaf(EDGE_DRAWDOWN, depth_m, -drops_m[graph_link_back(link)])
                                 : drops_m[link];
        const float slope = drop_m * a->per_run[link % PIPE_AXES];
        shares[link] = maxf(fmaf(gravity * a->pull[link % PIPE_AXES], slope,
                                 a->inertia * share_of(a->pipes, c.i, link)),
                            0);
        leaving += shares[link];
        sloping = fmaf(shares[link], slope, sloping);
    }
    const float wet_m = a->now.water_m[c.i] + 1e-12f;
    const float friction_m =
        fmaf(leaving, fmaf(wet_m, 1 / MOST_LEAVING, a->rain_m), FREE_FLOW * wet_m);
    const float kept = minf(wet_m / friction_m, 1);
    uint32_t words[PIPE_WORDS] = {0, 0};
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        words[link / PIPES_A_WORD] |= share_pack(shares[link] * kept, link);
    }

    const float south_east = shares[1] - shares[5];
    const float north_east = shares[7] - shares[3];
    const float speed =
        kept * length2(a->stretch_x * ((shares[0] - shares[4]) + (south_east + north_east)),
                       a->stretch_y * ((shares[2] - shares[6]) + (south_east - north_east)));
    /* S / (1 + S), for the mean slope S of the water that leaves. */
    const float tilt = maxf(sloping, 0) / (leaving + maxf(sloping, 0) + 1e-6f);
    const float spare_m = capacity(a, c, speed, tilt) - a->now.load_m[c.i];
    a->wish_m[c.i] = maxf(spare_m * (spare_m > 0 ? a->erosion : a->deposition), -a->most_change_m);
    a->pipes.words[0][c.i] = words[0];
    a->pipes.words[1][c.i] = words[1];
}

/* The load that a cell has not dropped. */
KERNEL_INLINE float load_left(const pipe_carry_args *a, int cell) {
    return a->now.load_m[cell] + brisk_min(a->wish_m[cell], 0);
}

/* What slides in from a neighbour that stands `rise_m` higher, or out to a lower one. Both cells
 * compute the same exchange, from the upper one's cover and traits. */
KERNEL_INLINE float talus_gain(const pipe_carry_args *a, Cell c, int link, float rise_m) {
    const int other = link_end(a->grid, c, link);
    const float our_cover_m = a->now.height_m[c.i] - a->bedrock_m[c.i];
    const float their_cover_m = a->now.height_m[other] - a->bedrock_m[other];
    const uint32_t ours = a->traits[c.i];
    const uint32_t theirs = a->traits[other];
    const float softness = rise_m > 0 ? softness_of(theirs) : softness_of(ours);
    const float raininess = rise_m > 0 ? raininess_of(theirs) : raininess_of(ours);
    const float rock_m = softness * (fabsf(rise_m) - a->rock_drop_m[link % PIPE_AXES]);
    const float loose_m = brisk_min(fabsf(rise_m) - a->loose_drop_m[link % PIPE_AXES],
                                    rise_m > 0 ? their_cover_m : our_cover_m);
    const float rate = raininess * (link & 1 ? TALUS_RATE / 2 : TALUS_RATE);
    return copysignf(rate * maxf(brisk_max(rock_m, loose_m), 0), rise_m);
}

/* Wishes are spread over 3 × 3 cells. What was dropped lands there. What was wished for is taken
 * there as far as that cell's own cover, rock and neighbours allow, and joins its own load. */
STENCIL_KERNEL(pipe_carry, 1) {
    const float z = a->now.height_m[c.i];
    const float staying = 1 - share_leaving(a->pipes, c.i);
    const float middle = fmaf(-2, a->side, 1);
    float water_m = staying * a->now.water_m[c.i];
    float load_m = staying * load_left(a, c.i);
    float wanted_m = middle * middle * maxf(a->wish_m[c.i], 0);
    float dropped_m = middle * middle * minf(a->wish_m[c.i], 0);
    float slid_m = 0;
    float drop_m = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int other = link_end(a->grid, c, link);
        const int back = graph_link_back(link);
        const float share = linked(a->grid, c, link) ? share_of(a->pipes, other, back) : 0;
        water_m = fmaf(share, a->now.water_m[other], water_m);
        load_m = fmaf(share, load_left(a, other), load_m);

        const float weight = a->side * (link & 1 ? a->side : middle);
        wanted_m = fmaf(weight, maxf(a->wish_m[other], 0), wanted_m);
        dropped_m = fmaf(weight, brisk_min(a->wish_m[other], 0), dropped_m);

        const float rise_m = linked(a->grid, c, link) ? a->now.height_m[other] - z : 0;
        slid_m += talus_gain(a, c, link, rise_m);
        drop_m = brisk_max(drop_m, leads_outside(a->grid, c, back) ? fabsf(rise_m) : -rise_m);
    }
    const uint32_t traits = a->traits[c.i];
    const float loose_m = clampf((z - a->bedrock_m[c.i]) + minf(slid_m, 0), 0, wanted_m);
    const float most_m =
        clampf(CUT_SHARE * minf(drop_m, z - a->floor_m), 0, water_m > 0 ? a->most_change_m : 0);
    const float taken_m = minf(
        fmaf(a->cutting * softness_of(traits), wanted_m - loose_m, a->scouring * loose_m), most_m);
    const float stillness = staying * staying;
    const float on_land_m =
        fmaf(water_m, a->unevaporated * fmaf(-SEEPAGE, stillness * stillness, 1),
             a->rain_m * raininess_of(traits));
    a->next.height_m[c.i] = z + (slid_m - (taken_m + dropped_m));
    a->next.load_m[c.i] = flush_tiny(fmaf(a->carried, taken_m, load_m));
    a->next.water_m[c.i] = flush_tiny(z < grid_sea_m(a->grid) ? SEA_KEEPS * water_m : on_land_m);
}

/* Water and load that reach the outside are gone, and the ground there stays as it was. */
LIST_KERNEL(pipe_spill) {
    const float staying = 1 - a->outside[i];
    const float before_m = a->height_m[i];
    const float after_m = a->next.height_m[i];
    a->next.height_m[i] = staying > 0 ? after_m : before_m;
    a->next.water_m[i] *= staying;
    a->next.load_m[i] *= staying;
}

LIST_KERNEL(pipe_book) {
    const float z = a->now.height_m[i];
    ledger_book(a->ledger, i, z - a->booked_m[i]);
    a->booked_m[i] = z;
    a->bedrock_m[i] = z - a->ledger.sediment_m[i];
    a->passed_m[i] += a->steps * share_leaving(a->pipes, i) * a->now.water_m[i];
}
