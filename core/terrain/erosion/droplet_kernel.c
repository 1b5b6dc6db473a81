/* A droplet steps one cell at a time, turning downhill against its inertia. It can carry
 *
 *     capacity = slope / (slope + S0) × speed × water,
 *
 * takes ground when it carries less, and lays some down when it carries more or runs uphill.
 * Many droplets act on the same frozen heights, and would overshoot together but for three guards:
 * the slope saturates, a cell moves at most halfway to its lowest or highest neighbour in a round,
 * and what is held back waits for the next. */
#include "terrain/erosion/droplet_kernel.h"

#include "device/dialect.h"
#include "math/hash.h"

#define SATURATING_SLOPE 0.4f
#define DRAG 0.25f /* the share of its energy that a step costs */
#define MOST_ENERGY 4.0f
#define LEAST_ENERGY 1e-12f
#define LEAST_TURN 1e-9f   /* under this nothing moves it, and it stops */
#define TURNING_SLOPE 0.2f /* pulls as hard as a heading does, at an inertia of one half */

/* Somewhere in its block, so that neighbouring threads stay on neighbouring ground. */
GRID_KERNEL(droplets_spawn) {
    const float x = fmaf((float)c.x + hash_unit(hash2(a->seed, c.i, 0)), DROPLET_BLOCK, -0.5f);
    const float y = fmaf((float)c.y + hash_unit(hash2(a->seed, c.i, 1)), DROPLET_BLOCK, -0.5f);
    const int cell = mini((int)(y + 0.5f), a->grid.height - 1) * a->grid.width +
                     mini((int)(x + 0.5f), a->grid.width - 1);
    const float chance = minf(a->share, 1) * mix(1, a->rain_mask[cell], a->masked);
    const bool born = (hash_unit(hash2(a->seed, c.i, 2)) < chance) &
                      (x < (float)a->grid.width - 0.5f) & (y < (float)a->grid.height - 0.5f);
    a->droplets.x[c.i] = born ? x : 0;
    a->droplets.y[c.i] = born ? y : 0;
    a->droplets.heading_x[c.i] = 0;
    a->droplets.heading_y[c.i] = 0;
    a->droplets.energy[c.i] = 0;
    a->droplets.load[c.i] = born ? 0 : -1;
}

typedef struct {
    float height_m, slope_x, slope_y;
} Footing;

/* Bilinear. */
KERNEL_INLINE Footing footing_at(const droplets_move_args *a, float x, float y) {
    const float floor_x = floorf(x);
    const float floor_y = floorf(y);
    const int x0 = (int)floor_x;
    const int y0 = (int)floor_y;
    const int west = x0 < 0 ? a->x.before_first : x0;
    const int east = x0 + 1 < a->x.size ? x0 + 1 : a->x.after_last;
    const int north = (y0 < 0 ? a->y.before_first : y0) * a->x.size;
    const int south = (y0 + 1 < a->y.size ? y0 + 1 : a->y.after_last) * a->x.size;
    const float nw = a->height_m[north + west];
    const float ne = a->height_m[north + east];
    const float sw = a->height_m[south + west];
    const float se = a->height_m[south + east];
    const float upper = mix(nw, ne, x - floor_x);
    const float lower = mix(sw, se, x - floor_x);
    const Footing footing = {mix(upper, lower, y - floor_y),
                             mix(ne - nw, se - sw, y - floor_y) * a->x.per_cell_m,
                             (lower - upper) * a->y.per_cell_m};
    return footing;
}

KERNEL_INLINE int axis_cell(const Axis *axis, float at) {
    return mini((int)(at + 0.5f), axis->size - 1);
}

/* -1 before the grid, 1 after it, and 0 on it. */
KERNEL_INLINE float axis_overrun(const Axis *axis, float at) {
    return (at > (float)axis->size - 0.5f ? 1.0f : 0.0f) - (at < -0.5f ? 1.0f : 0.0f);
}

/* An edge that does not wrap stops it. */
KERNEL_INLINE float axis_return(const Axis *axis, float at) {
    const float size = (float)axis->size;
    return clampf(fmaf(-axis_overrun(axis, at) * axis->wraps, size, at), -0.5f, size - 0.5f);
}

/* The units that it lays on the cell it is leaving; negative if it takes them. */
KERNEL_INLINE float exchange(const droplets_move_args *a, float load, float capacity, float drop_m,
                             int cell) {
    const float cover_m = a->sediment_m[cell];
    const float softness = fmaf(-(float)a->masked, a->hardness_mask[cell * a->masked], 1);
    const float drop = drop_m * a->units_per_m;
    const float laid = maxf((load - capacity) * a->deposition, minf(load, -drop));
    const float wanted = minf((capacity - load) * a->erosion, maxf(drop, 0));
    const float taken = mix(wanted, minf(wanted, cover_m * a->units_per_m), a->hardness);
    return load > capacity ? laid : -taken * softness;
}

/* A droplet that is gone goes through the motions too, which lets the CPU move eight at once. */
LIST_KERNEL(droplets_move) {
    const Droplets *d = &a->droplets;
    float x = d->x[i];
    float y = d->y[i];
    float heading_x = d->heading_x[i];
    float heading_y = d->heading_y[i];
    float energy = d->energy[i];
    int32_t load = d->load[i];
    int32_t steps = a->steps[i];
    int32_t lost = a->lost[i];
    const float pull = (1 - a->inertia) * (1 / TURNING_SLOPE);
    Footing here = footing_at(a, x, y);
    UNROLL
    for (int step = 0; step < DROPLET_ROUND; step++) {
        const int cell = axis_cell(&a->y, y) * a->x.size + axis_cell(&a->x, x);
        const float turn_x = fmaf(heading_x, a->inertia, -pull * here.slope_x);
        const float turn_y = fmaf(heading_y, a->inertia, -pull * here.slope_y);
        const float turn = length2(turn_x, turn_y);
        const float per_turn = 1 / maxf(turn, LEAST_TURN);
        heading_x = turn_x * per_turn;
        heading_y = turn_y * per_turn;
        x = fmaf(heading_x, a->x.step, x);
        y = fmaf(heading_y, a->y.step, y);
        const float leaked = fmaf(fabsf(axis_overrun(&a->x, x)), a->x.leaks,
                                  fabsf(axis_overrun(&a->y, y)) * a->y.leaks);
        x = axis_return(&a->x, x);
        y = axis_return(&a->y, y);

        const Footing there = footing_at(a, x, y);
        const float drop_m = here.height_m - there.height_m;
        const float slope = drop_m * a->per_step_m;
        energy = minf(fmaf(energy, 1 - DRAG, slope), MOST_ENERGY);
        energy = energy > LEAST_ENERGY ? energy : 0;
        const float capacity = maxf(slope, 0) / (maxf(slope, 0) + SATURATING_SLOPE) *
                               sqrtf(energy) * (a->water[step] * a->full_load);
        const int32_t exchanged = (int32_t)exchange(a, (float)load, capacity, drop_m, cell);

        const bool alive = load >= 0;
        const bool stops = (turn * a->water[step] < LEAST_TURN) | (here.height_m < a->sea_m);
        const int32_t laid = stops ? load : exchanged;
        const bool leaves = leaked > 0;
        a->trails.cells[step * a->trails.blocks + i] = alive ? cell : -1;
        a->trails.laid[step * a->trails.blocks + i] = laid;
        steps += alive & !stops;
        lost += (alive & leaves) ? load - laid : 0;
        load = (alive & !stops & !leaves) ? load - laid : -1;
        here = there;
    }
    d->x[i] = x;
    d->y[i] = y;
    d->heading_x[i] = heading_x;
    d->heading_y[i] = heading_y;
    d->energy[i] = energy;
    d->load[i] = load;
    a->steps[i] = steps;
    a->lost[i] = lost;
}

/* A kernel of its own, so that ground without voids pays nothing. */
LIST_KERNEL(droplets_leave) {
    const Droplets *d = &a->droplets;
    const int cell = axis_cell(&a->y, d->y[i]) * a->x.size + axis_cell(&a->x, d->x[i]);
    const int32_t load = d->load[i];
    const bool leaves = a->outside[cell] > 0;
    a->lost[i] += leaves ? maxi(load, 0) : 0;
    d->load[i] = leaves ? -1 : load;
}

SCATTER_KERNEL(trails_scatter, 90) {
    for (int step = 0; step < DROPLET_ROUND; step++) {
        const int cell = a->trails.cells[step * a->trails.blocks + i];
        if (cell >= 0) {
            atomic_add_32(&a->moved[cell], (uint32_t)a->trails.laid[step * a->trails.blocks + i]);
            atomic_add_32(&a->water[cell], a->water_units[step]);
        }
    }
}

/* Of what is laid down, this much stays in its own cell. Brushing all of it would raise a groove
 * and its banks alike, and leave valley floors furrowed. */
#define SHARP_SHARE 0.4f
#define MOST_PASSED 1e8f

/* The brush gathers what droplets moved nearby. Mirroring it at an edge keeps its sum. */
STENCIL_KERNEL(ground_answer, BRUSH_REACH) {
    const float z = a->from_m[c.i];
    float units = SHARP_SHARE * maxf((float)(int32_t)a->moved[c.i], 0);
    float lowest_m = z;
    float highest_m = z;
    UNROLL
    for (int dy = -BRUSH_REACH; dy <= BRUSH_REACH; dy++) {
        UNROLL
        for (int dx = -BRUSH_REACH; dx <= BRUSH_REACH; dx++) {
            const int near = grid_near(a->grid, c, dx, dy);
            const float moved = (float)(int32_t)a->moved[near];
            units = fmaf(a->brush.weights[dy < 0 ? -dy : dy][dx < 0 ? -dx : dx],
                         minf(moved, (1 - SHARP_SHARE) * moved), units);
            if (dx * dx + dy * dy <= 2) {
                lowest_m = minf(lowest_m, a->from_m[near]);
                highest_m = maxf(highest_m, a->from_m[near]);
            }
        }
    }
    const float owed_m = fmaf(units, a->unit_m, a->owed_m[c.i]);
    const float to_m = z + clampf(owed_m, 0.5f * (lowest_m - z), 0.5f * (highest_m - z));
    a->to_m[c.i] = to_m;
    /* What cannot be laid yet goes through the brush again, or it would end as a mound in a pit. */
    const float left_m = owed_m - (to_m - z);
    const int32_t passed = (int32_t)clampf(left_m * a->passed_per_m, 0, MOST_PASSED);
    a->owed_m[c.i] = fmaf(-a->unit_m, (float)passed, left_m);
    a->next_moved[c.i] = (uint32_t)passed;
}

LIST_KERNEL(rain_book) {
    const float height_m = fmaf(a->owed_share, a->owed_m[i], a->from_m[i]);
    ledger_book(a->ledger, i, height_m - a->height_m[i]);
    a->height_m[i] = height_m;
}

LIST_KERNEL(water_book) {
    a->water_m[i] = fmaf((float)(int32_t)(a->water[i] >> 1), 2 * a->unit_m, a->water_m[i]);
}
