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
#define TURNING_SLOPE 0.2f /* pulls as hard as a heading does, at an inertia of one half */

typedef struct {
    float height_m, slope_x, slope_y;
} Footing;

/* Bilinear. */
KERNEL_INLINE Footing footing_at(const droplets_move_args *a, float x, float y) {
    const Grid grid = a->grid;
    const float floor_x = floorf(x);
    const float floor_y = floorf(y);
    const int x0 = (int)floor_x;
    const int y0 = (int)floor_y;
    const Cell c = {x0, y0, y0 * grid.width + x0,
                    (unsigned)x0 < (unsigned)grid.width - 1 &&
                        (unsigned)y0 < (unsigned)grid.height - 1};
    const float nw = a->height_m[grid_near(grid, c, 0, 0)];
    const float ne = a->height_m[grid_near(grid, c, 1, 0)];
    const float sw = a->height_m[grid_near(grid, c, 0, 1)];
    const float se = a->height_m[grid_near(grid, c, 1, 1)];
    const float north = mix(nw, ne, x - floor_x);
    const float south = mix(sw, se, x - floor_x);
    const Footing footing = {mix(north, south, y - floor_y),
                             mix(ne - nw, se - sw, y - floor_y) * (1 / grid.cell_x_m),
                             (south - north) * (1 / grid.cell_y_m)};
    return footing;
}

KERNEL_INLINE int cell_under(Grid grid, const Droplet *d) {
    return mini((int)(d->y + 0.5f), grid.height - 1) * grid.width +
           mini((int)(d->x + 0.5f), grid.width - 1);
}

/* Somewhere in its block, so that neighbouring threads stay on neighbouring ground. */
KERNEL_INLINE Droplet droplet_born(const droplets_move_args *a, int i) {
    const int columns = (a->grid.width + DROPLET_BLOCK - 1) / DROPLET_BLOCK;
    const int column = i % columns;
    const int row = i / columns;
    Droplet d = {0, 0, 0, 0, 0, 0};
    d.x = fmaf((float)column + hash_unit(hash2(a->seed, i, 0)), DROPLET_BLOCK, -0.5f);
    d.y = fmaf((float)row + hash_unit(hash2(a->seed, i, 1)), DROPLET_BLOCK, -0.5f);
    const bool born = hash_unit(hash2(a->seed, i, 2)) < a->born &&
                      d.x < (float)a->grid.width - 0.5f && d.y < (float)a->grid.height - 0.5f;
    d.load = born ? 0 : -1;
    return d;
}

/* False if that takes it off an open edge. A closed one stops it. */
KERNEL_INLINE bool coordinate_move(float *at, float by, int size, Edges edges) {
    const float end = (float)size - 0.5f;
    const float to = *at + by;
    if (to >= -0.5f && to < end) {
        *at = to;
        return true;
    }
    if (edges == EDGES_WRAP) {
        *at = clampf(to < 0 ? to + (float)size : to - (float)size, -0.5f, end);
    }
    return edges != EDGES_OPEN;
}

/* The units that it takes from the cell it is leaving; negative if it lays them down. */
KERNEL_INLINE int32_t load_change(const droplets_move_args *a, const Droplet *d, int cell,
                                  float drop_m, float slope, float water) {
    const float load = (float)d->load;
    const float capacity =
        slope / (slope + SATURATING_SLOPE) * sqrtf(d->energy) * water * a->full_load;
    const float drop = clampf(drop_m * a->units_per_m, -1e9f, 1e9f);
    if (load > capacity) {
        return -(int32_t)maxf((load - capacity) * a->deposition, minf(load, -drop));
    }
    const float wanted = minf((capacity - load) * a->erosion, maxf(drop, 0));
    const float loose = minf(wanted, a->sediment_m[cell] * a->units_per_m);
    return (int32_t)mix(wanted, loose, a->hardness);
}

KERNEL_INLINE void droplet_end(const droplets_move_args *a, Droplet *d, int i, int steps,
                               bool lost) {
    DropletTally *tally = &a->tallies[i % DROPLET_TALLIES];
    atomic_add_64(&tally->steps, (uint64_t)steps);
    if (lost) {
        atomic_add_64(&tally->lost_units, (uint64_t)d->load);
    } else {
        atomic_add_32(&a->moved[cell_under(a->grid, d)], (uint32_t)d->load);
    }
    d->load = -1;
}

SCATTER_KERNEL(droplets_move, 130) {
    Droplet d = a->age == 0 ? droplet_born(a, i) : a->droplets[i];
    if (d.load < 0) {
        a->droplets[i] = d;
        return;
    }
    const Grid grid = a->grid;
    const float step_m = minf(grid.cell_x_m, grid.cell_y_m);
    const float pull = (1 - a->inertia) * (1 / TURNING_SLOPE);
    Footing here = footing_at(a, d.x, d.y);
    for (int age = a->age; age < a->age + DROPLET_ROUND; age++) {
        const float turn_x = fmaf(d.heading_x, a->inertia, -pull * here.slope_x);
        const float turn_y = fmaf(d.heading_y, a->inertia, -pull * here.slope_y);
        const float turn = length2(turn_x, turn_y);
        if (turn < 1e-9f || age == a->lifetime) {
            droplet_end(a, &d, i, age, false);
            break;
        }
        const int cell = cell_under(grid, &d);
        const float per_turn = 1 / turn;
        d.heading_x = turn_x * per_turn;
        d.heading_y = turn_y * per_turn;
        if (!coordinate_move(&d.x, d.heading_x * (step_m / grid.cell_x_m), grid.width,
                             grid.edges) ||
            !coordinate_move(&d.y, d.heading_y * (step_m / grid.cell_y_m), grid.height,
                             grid.edges)) {
            droplet_end(a, &d, i, age, true);
            break;
        }
        const Footing there = footing_at(a, d.x, d.y);
        const float drop_m = here.height_m - there.height_m;
        const float slope = drop_m * (1 / step_m);
        /* It dries up gradually, so that it has little left to put down at the end. */
        const float spent = (float)age * (1 / (float)a->lifetime);
        const float water = fmaf(-spent, spent, 1);
        d.energy = clampf(fmaf(d.energy, 1 - DRAG, slope), 0, MOST_ENERGY);
        d.energy = d.energy > 1e-12f ? d.energy : 0;
        const int32_t taken = load_change(a, &d, cell, drop_m, maxf(slope, 0), water);
        d.load += taken;
        atomic_add_32(&a->moved[cell], (uint32_t)-taken);
        atomic_add_32(&a->water[cell], (uint32_t)(int32_t)(water * DROPLET_WATER_UNITS));
        here = there;
    }
    a->droplets[i] = d;
}

/* Of what is laid down, this much stays in its own cell. Brushing all of it would raise a groove
 * and its banks alike, and leave valley floors furrowed. */
#define SHARP_SHARE 0.4f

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
    a->owed_m[c.i] = owed_m - (to_m - z);
    a->next_moved[c.i] = 0;
}

LIST_KERNEL(rain_book) {
    const float height_m = fmaf(a->owed_share, a->owed_m[i], a->from_m[i]);
    ledger_book(a->ledger, i, height_m - a->height_m[i]);
    a->height_m[i] = height_m;
}

LIST_KERNEL(water_book) {
    a->water_m[i] = fmaf((float)(int32_t)(a->water[i] >> 1), 2 * a->unit_m, a->water_m[i]);
}
