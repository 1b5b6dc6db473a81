/* A droplet steps one cell at a time, turning downhill against its inertia. It can carry
 *
 *     capacity = slope / (slope + S0) × speed × water,
 *
 * takes ground when it carries less, and lays some down when it carries more or runs uphill.
 * Many droplets act on the same frozen heights, and would overshoot together but for three guards:
 * the slope saturates, a cell moves at most halfway to its lowest or highest neighbour in a round,
 * and what is held back waits for the next. */
#include "terrain/erosion/droplet_kernel.h"

#include "device/gang.h"
#include "math/brisk.h"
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

KERNEL_INLINE int axis_cell(const DropletAxis *axis, float at) {
    return mini((int)(at + 0.5f), axis->size - 1);
}

/* -1 before the grid, 1 after it, and 0 on it. */
KERNEL_INLINE float axis_overrun(const DropletAxis *axis, float at) {
    return (at > (float)axis->size - 0.5f ? 1.0f : 0.0f) - (at < -0.5f ? 1.0f : 0.0f);
}

/* An edge that does not wrap stops it. */
KERNEL_INLINE float axis_return(const DropletAxis *axis, float at) {
    const float size = (float)axis->size;
    return clampf(fmaf(-axis_overrun(axis, at) * axis->wraps, size, at), -0.5f, size - 0.5f);
}

/* The units that it lays on the cell it is leaving; negative if it takes them. */
KERNEL_INLINE float exchange(const droplets_move_args *a, float load, float capacity, float drop_m,
                             float cover_m, float masking) {
    const float softness = fmaf(-(float)a->masked, masking, 1);
    const float drop = drop_m * a->units_per_m;
    const float laid = maxf((load - capacity) * a->deposition, minf(load, -drop));
    const float wanted = minf((capacity - load) * a->erosion, maxf(drop, 0));
    const float taken = mix(wanted, minf(wanted, cover_m * a->units_per_m), a->hardness);
    return load > capacity ? laid : -taken * softness;
}

/* A gang's droplets, with the ground under each and what its last step did. */
typedef struct {
    float x[GANG], y[GANG], heading_x[GANG], heading_y[GANG], energy[GANG];
    int32_t load[GANG], steps[GANG], lost[GANG];
    float height_m[GANG], slope_x[GANG], slope_y[GANG];
    int32_t cell[GANG]; /* that it left; negative if it was gone before */
    int32_t laid[GANG]; /* there, in units; negative for those taken */
    float turn[GANG], leaked[GANG];
    float cover_m[GANG], masking[GANG]; /* of that cell */
    int32_t west[GANG], east[GANG], north[GANG],
        south[GANG];                              /* the columns, and the rows' starts */
    float nw[GANG], ne[GANG], sw[GANG], se[GANG]; /* the heights there */
} Drizzle;

/* Finds the cells round it. */
KERNEL_INLINE void droplet_place(const droplets_move_args *a, Drizzle *s, int k) {
    const int x0 = (int)floorf(s->x[k]);
    const int y0 = (int)floorf(s->y[k]);
    s->west[k] = x0 < 0 ? a->x.before_first : x0;
    s->east[k] = x0 + 1 < a->x.size ? x0 + 1 : a->x.after_last;
    s->north[k] = (y0 < 0 ? a->y.before_first : y0) * a->x.size;
    s->south[k] = (y0 + 1 < a->y.size ? y0 + 1 : a->y.after_last) * a->x.size;
}

/* Not in vectors, whose gathers are slower. It also sends for the cell that it will mark. */
KERNEL_INLINE void droplet_feel(const droplets_move_args *a, Drizzle *s, int k) {
    const float *north = a->height_m + s->north[k];
    const float *south = a->height_m + s->south[k];
    s->nw[k] = north[s->west[k]];
    s->ne[k] = north[s->east[k]];
    s->sw[k] = south[s->west[k]];
    s->se[k] = south[s->east[k]];
    gang_prefetch(a->moved + s->cell[k]);
    gang_prefetch(a->passed + s->cell[k]);
}

/* Bilinear. */
KERNEL_INLINE void droplet_stand(const droplets_move_args *a, Drizzle *s, int k) {
    const float across = s->x[k] - floorf(s->x[k]);
    const float down = s->y[k] - floorf(s->y[k]);
    const float upper = mix(s->nw[k], s->ne[k], across);
    const float lower = mix(s->sw[k], s->se[k], across);
    s->height_m[k] = mix(upper, lower, down);
    s->slope_x[k] = mix(s->ne[k] - s->nw[k], s->se[k] - s->sw[k], down) * a->x.per_cell_m;
    s->slope_y[k] = (lower - upper) * a->y.per_cell_m;
}

KERNEL_INLINE int droplet_cell(const droplets_move_args *a, const Drizzle *s, int k) {
    return axis_cell(&a->y, s->y[k]) * a->x.size + axis_cell(&a->x, s->x[k]);
}

KERNEL_INLINE void droplet_take(const droplets_move_args *a, Drizzle *s, int k, int i) {
    const Droplets *d = &a->droplets;
    s->x[k] = d->x[i];
    s->y[k] = d->y[i];
    s->heading_x[k] = d->heading_x[i];
    s->heading_y[k] = d->heading_y[i];
    s->energy[k] = d->energy[i];
    s->load[k] = d->load[i];
    s->steps[k] = a->steps[i];
    s->lost[k] = a->lost[i];
    s->cell[k] = droplet_cell(a, s, k);
    droplet_place(a, s, k);
}

KERNEL_INLINE void droplet_put(const droplets_move_args *a, const Drizzle *s, int k, int i) {
    const Droplets *d = &a->droplets;
    d->x[i] = s->x[k];
    d->y[i] = s->y[k];
    d->heading_x[i] = s->heading_x[k];
    d->heading_y[i] = s->heading_y[k];
    d->energy[i] = s->energy[k];
    d->load[i] = s->load[k];
    a->steps[i] = s->steps[k];
    a->lost[i] = s->lost[k];
}

KERNEL_INLINE void droplet_advance(const droplets_move_args *a, Drizzle *s, int k) {
    const float pull = (1 - a->inertia) * (1 / TURNING_SLOPE);
    const float turn_x = fmaf(s->heading_x[k], a->inertia, -pull * s->slope_x[k]);
    const float turn_y = fmaf(s->heading_y[k], a->inertia, -pull * s->slope_y[k]);
    s->cell[k] = droplet_cell(a, s, k);
    s->turn[k] = length2(turn_x, turn_y);
    const float per_turn = brisk_inverse(maxf(s->turn[k], LEAST_TURN));
    s->heading_x[k] = turn_x * per_turn;
    s->heading_y[k] = turn_y * per_turn;
    const float x = fmaf(s->heading_x[k], a->x.step, s->x[k]);
    const float y = fmaf(s->heading_y[k], a->y.step, s->y[k]);
    s->leaked[k] =
        fmaf(fabsf(axis_overrun(&a->x, x)), a->x.leaks, fabsf(axis_overrun(&a->y, y)) * a->y.leaks);
    s->x[k] = axis_return(&a->x, x);
    s->y[k] = axis_return(&a->y, y);
    droplet_place(a, s, k);
}

/* One that is gone goes through the motions too, which lets the CPU take many at once. */
KERNEL_INLINE void droplet_land(const droplets_move_args *a, Drizzle *s, int k, float water) {
    const float from_m = s->height_m[k];
    droplet_stand(a, s, k);
    const float drop_m = from_m - s->height_m[k];
    const float slope = drop_m * a->per_step_m;
    const float energy = minf(fmaf(s->energy[k], 1 - DRAG, slope), MOST_ENERGY);
    s->energy[k] = energy > LEAST_ENERGY ? energy : 0;
    const float capacity = maxf(slope, 0) / (maxf(slope, 0) + SATURATING_SLOPE) *
                           sqrtf(s->energy[k]) * (water * a->full_load);
    const int32_t load = s->load[k];
    const int32_t exchanged =
        (int32_t)exchange(a, (float)load, capacity, drop_m, s->cover_m[k], s->masking[k]);

    const bool alive = load >= 0;
    const bool stops = (s->turn[k] * water < LEAST_TURN) | (from_m < a->sea_m);
    const int32_t laid = stops ? load : exchanged;
    const bool leaves = s->leaked[k] > 0;
    s->cell[k] = alive ? s->cell[k] : -1;
    s->laid[k] = laid;
    s->steps[k] += alive & !stops;
    s->lost[k] += (alive & leaves) ? load - laid : 0;
    s->load[k] = (alive & !stops & !leaves) ? load - laid : -1;
}

KERNEL_INLINE void droplets_mark(const droplets_move_args *a, const Drizzle *s, int count, int step,
                                 bool is_alone) {
    for (int k = 0; k < count; k++) {
        const int cell = s->cell[k];
        if (cell >= 0 && is_alone) {
            a->moved[cell] += (uint32_t)s->laid[k];
            a->passed[cell] += a->water_units[step];
        } else if (cell >= 0) {
            atomic_add_32(&a->moved[cell], (uint32_t)s->laid[k]);
            atomic_add_32(&a->passed[cell], a->water_units[step]);
        }
    }
}

GANG_KERNEL(droplets_move, 80) {
    const bool is_alone = atomic_is_needless();
    Drizzle drizzle;
    EACH_IN_GANG (k, count) {
        droplet_take(a, &drizzle, k, first + k);
    }
    for (int k = 0; k < count; k++) {
        droplet_feel(a, &drizzle, k);
    }
    EACH_IN_GANG (k, count) {
        droplet_stand(a, &drizzle, k);
    }
    for (int step = 0; step < DROPLET_ROUND; step++) {
        const float water = a->water[step];
        EACH_IN_GANG (k, count) {
            droplet_advance(a, &drizzle, k);
        }
        for (int k = 0; k < count; k++) {
            droplet_feel(a, &drizzle, k);
            drizzle.cover_m[k] = a->sediment_m[drizzle.cell[k]];
            drizzle.masking[k] = a->hardness_mask[drizzle.cell[k] * a->masked];
        }
        EACH_IN_GANG (k, count) {
            droplet_land(a, &drizzle, k, water);
        }
        droplets_mark(a, &drizzle, count, step, is_alone);
    }
    EACH_IN_GANG (k, count) {
        droplet_put(a, &drizzle, k, first + k);
    }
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

/* Of what is laid down, this much stays in its own cell. Brushing all of it would raise a groove
 * and its banks alike, and leave valley floors furrowed. */
#define SHARP_SHARE 0.4f
#define MOST_PASSED 1e8f

typedef struct {
    float to_m, owed_m;
    int32_t passed;
} GroundAnswer;

KERNEL_INLINE void ground_answer_keep(const ground_answer_args *a, int i, GroundAnswer answer) {
    a->to_m[i] = answer.to_m;
    a->owed_m[i] = answer.owed_m;
    a->next_moved[i] = (uint32_t)answer.passed;
}

/* The brush gathers what droplets moved nearby. Mirroring it at an edge keeps its sum. */
STRIP_KERNEL(ground_answer, BRUSH_REACH, 4, GroundAnswer) {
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
                         brisk_min(moved, (1 - SHARP_SHARE) * moved), units);
            if (dx * dx + dy * dy <= 2) {
                lowest_m = brisk_min(lowest_m, a->from_m[near]);
                highest_m = brisk_max(highest_m, a->from_m[near]);
            }
        }
    }
    const float owed_m = fmaf(units, a->unit_m, a->owed_m[c.i]);
    const float to_m = z + clampf(owed_m, 0.5f * (lowest_m - z), 0.5f * (highest_m - z));
    /* What cannot be laid yet goes through the brush again, or it would end as a mound in a pit. */
    const float left_m = owed_m - (to_m - z);
    const int32_t passed = (int32_t)clampf(left_m * a->passed_per_m, 0, MOST_PASSED);
    const GroundAnswer answer = {to_m, fmaf(-a->unit_m, (float)passed, left_m), passed};
    return answer;
}

LIST_KERNEL(rain_book) {
    const float height_m = fmaf(a->owed_share, a->owed_m[i], a->from_m[i]);
    ledger_book(a->ledger, i, height_m - a->height_m[i]);
    a->height_m[i] = height_m;
}

LIST_KERNEL(water_book) {
    a->water_m[i] = fmaf((float)(int32_t)(a->water[i] >> 1), 2 * a->unit_m, a->water_m[i]);
}
