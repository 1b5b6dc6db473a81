/* Alternates rounds of droplet steps with the ground's answer. */
#include "terrain/erosion/rain.h"

#include "base/memory.h"
#include "grid/field.h"
#include "math/hash.h"
#include "terrain/erosion/droplet_kernel.h"
#include "terrain/erosion/talus.h"

#include <stdlib.h>

/* Each droplet stands for many, so its own marks would show as grain. The rain therefore eases
 * off over its last part, and what it has laid down then creeps a little. */
static const float EASING_SHARE = 0.5f;
static const Talus SMOOTHING = {.rock_slope = 1e9f, .loose_slope = 0, .rate = 0.7f, .sweeps = 4};

/* The ground answers between batches, so even a few droplets do not all fall at once. */
static const float LEAST_BATCHES = 6;

static int blocks_along(int cells) {
    return (cells + DROPLET_BLOCK - 1) / DROPLET_BLOCK;
}

/* A bell, a little wider than the radius so that even the smallest touches its neighbours. A cone's
 * spectrum has negative lobes, which feed ripples on valley floors. */
static DropletBrush brush_of(Grid grid, float radius_m) {
    const float cell_m = grid_cell_least_m(grid);
    const float reach_m = clampf(radius_m + cell_m / 2, 1.75f * cell_m, (BRUSH_REACH + 1) * cell_m);
    DropletBrush brush;
    float sum = 0;
    for (int y = 0; y <= BRUSH_REACH; y++) {
        for (int x = 0; x <= BRUSH_REACH; x++) {
            const float away =
                length2((float)x * grid.cell_x_m, (float)y * grid.cell_y_m) / reach_m;
            const float near = maxf(1 - away * away, 0);
            brush.weights[y][x] = near * near * near * near;
            sum += brush.weights[y][x] * (x ? 2.0f : 1.0f) * (y ? 2.0f : 1.0f);
        }
    }
    for (int y = 0; y <= BRUSH_REACH; y++) {
        for (int x = 0; x <= BRUSH_REACH; x++) {
            brush.weights[y][x] /= sum;
        }
    }
    return brush;
}

/* The arguments of a round's two kernels. */
typedef struct {
    droplets_move_args move;
    ground_answer_args answer;
    int blocks;
} RainRound;

static DropletAxis axis_of(int size, float cell_m, float step_m, Edges edges) {
    return (DropletAxis){.size = size,
                         .before_first = grid_fold(-1, size, edges),
                         .after_last = grid_fold(size, size, edges),
                         .wraps = (float)(edges == EDGES_WRAP),
                         .leaks = (float)(edges == EDGES_OPEN),
                         .step = step_m / cell_m,
                         .per_cell_m = 1 / cell_m};
}

static RainRound round_new(Device *device, const Terrain *terrain, const Rain *rain) {
    const Grid grid = terrain->grid;
    const int cells = grid_cells(grid);
    const int blocks = blocks_along(grid.width) * blocks_along(grid.height);
    const float step_m = grid_cell_least_m(grid);
    const float unit_m = rain->capacity_m / rain->droplets_a_cell / DROPLET_LOAD_UNITS;
    RainRound round = {
        .blocks = blocks,
        .move = {.sediment_m = terrain->fields[FIELD_SEDIMENT],
                 .x = axis_of(grid.width, grid.cell_x_m, step_m, grid.edges),
                 .y = axis_of(grid.height, grid.cell_y_m, step_m, grid.edges),
                 .sea_m = grid_sea_m(grid),
                 .per_step_m = 1 / step_m,
                 .units_per_m = 1 / maxf(unit_m, 1e-20f),
                 .inertia = rain->inertia,
                 .erosion = rain->erosion,
                 .deposition = rain->deposition,
                 .hardness = rain->hardness,
                 .hardness_mask =
                     rain->hardness_mask ? rain->hardness_mask : terrain->fields[FIELD_SEDIMENT],
                 .masked = rain->hardness_mask != NULL},
        .answer = {.grid = grid, .brush = brush_of(grid, rain->radius_m), .unit_m = unit_m}};
    Droplets *droplets = &round.move.droplets;
    droplets->x = DEVICE_NEW(device, float, blocks);
    droplets->y = DEVICE_NEW(device, float, blocks);
    droplets->heading_x = DEVICE_NEW(device, float, blocks);
    droplets->heading_y = DEVICE_NEW(device, float, blocks);
    droplets->energy = DEVICE_NEW(device, float, blocks);
    droplets->load = DEVICE_NEW(device, int32_t, blocks);
    round.move.steps = device_alloc_zeros(device, blocks);
    round.move.lost = device_alloc_zeros(device, blocks);
    round.move.height_m = field_new_copy(device, terrain->fields[FIELD_HEIGHT], cells);
    round.move.moved = device_alloc_zeros(device, cells);
    round.move.passed = device_alloc_zeros(device, cells);
    round.answer.to_m = DEVICE_NEW(device, float, cells);
    round.answer.owed_m = device_alloc_zeros(device, cells);
    round.answer.next_moved = DEVICE_NEW(device, uint32_t, cells);
    return round;
}

/* Afterwards the arguments name the buffers for the next round. */
static void round_run(Device *device, RainRound *round, int age, int lifetime) {
    for (int step = 0; step < DROPLET_ROUND; step++) {
        /* It dries up gradually, so that it has little left to put down at the end. */
        const float spent = minf((float)(age + step) / (float)lifetime, 1);
        round->move.water[step] = fmaf(-spent, spent, 1);
        round->move.water_units[step] = (uint32_t)(round->move.water[step] * DROPLET_WATER_UNITS);
    }
    float *height_m = round->move.height_m;
    uint32_t *moved = round->move.moved;
    ground_answer_args *answer = &round->answer;
    answer->from_m = height_m;
    answer->moved = moved;
    device_run(device, &droplets_move, &round->move, round->blocks, 1);
    device_run(device, &ground_answer, answer, answer->grid.width, answer->grid.height);
    round->move.height_m = answer->to_m;
    round->move.moved = answer->next_moved;
    answer->to_m = height_m;
    answer->next_moved = moved;
}

static int64_t total_of(Device *device, const int32_t *on_device, int count) {
    int32_t *values = memory_new((size_t)count, sizeof *values);
    device_download(device, values, on_device, sizeof *values * (size_t)count);
    int64_t total = 0;
    for (int i = 0; i < count; i++) {
        total += values[i];
    }
    free(values);
    return total;
}

/* Between batches no droplet is abroad. */
static bool batches_go_on(Keeper *keeper, const RainRound *round, float batches, int *batch) {
    const int cells = grid_cells(round->answer.grid);
    const KeptLoop loop = {.steps = -floor_to_int(-batches),
                           .arrays = {{"height_m", round->move.height_m, cells, KEPT_FLOATS},
                                      {"owed_m", round->answer.owed_m, cells, KEPT_FLOATS},
                                      {"moved", round->move.moved, cells, KEPT_WORDS},
                                      {"water", round->move.passed, cells, KEPT_WORDS}}};
    return keeper_loop(keeper, &loop, batch);
}

void rain_fall(Device *device, const Terrain *terrain, const Rain *rain, RainTotals *totals) {
    const int mark = device_mark(device);
    const Grid grid = terrain->grid;
    const float full_batches = rain->droplets_a_cell * DROPLET_BLOCK * DROPLET_BLOCK;
    const float batches = maxf(full_batches, LEAST_BATCHES);
    RainRound round = round_new(device, terrain, rain);
    for (int batch = 0; batches_go_on(rain->keeper, &round, batches, &batch); batch++) {
        const float left = batches - (float)batch;
        RUN_GRID(device, droplets_spawn, blocks_along(grid.width), blocks_along(grid.height),
                 .droplets = round.move.droplets, .grid = grid, .seed = hash1(rain->seed, batch),
                 .share = minf(left, 1) * (full_batches / batches),
                 .rain_mask = rain->rain_mask ? rain->rain_mask : terrain->fields[FIELD_SEDIMENT],
                 .masked = rain->rain_mask != NULL);
        round.move.full_load = DROPLET_LOAD_UNITS * minf(left / (EASING_SHARE * batches), 1);
        for (int age = 0; age <= rain->lifetime; age += DROPLET_ROUND) {
            const bool last = left <= 1 && age + DROPLET_ROUND > rain->lifetime;
            round.answer.passed_per_m = last ? 0 : round.move.units_per_m;
            if (terrain->outside) {
                RUN_LIST(device, droplets_leave, round.blocks, .droplets = round.move.droplets,
                         .lost = round.move.lost, .outside = terrain->outside, .x = round.move.x,
                         .y = round.move.y);
            }
            round_run(device, &round, age, rain->lifetime);
        }
        /* Booking after each round would double the memory traffic, and change little. */
        RUN_LIST(device, rain_book, grid_cells(grid), .height_m = terrain->fields[FIELD_HEIGHT],
                 .from_m = round.move.height_m, .owed_m = round.answer.owed_m,
                 .ledger = LEDGER_OF(terrain), .owed_share = left <= 1);
    }
    RUN_LIST(device, water_book, grid_cells(grid), .water_m = terrain->fields[FIELD_WATER],
             .water = round.move.passed,
             .unit_m = rain->rain_m / rain->droplets_a_cell / DROPLET_WATER_UNITS);
    if (totals) {
        const int blocks = round.blocks;
        totals->steps = total_of(device, round.move.steps, blocks);
        totals->lost_m3 = (double)total_of(device, round.move.lost, blocks) *
                          (double)(round.answer.unit_m * grid.cell_x_m * grid.cell_y_m);
    }
    device_release(device, mark);
    if (rain->capacity_m > 0 && rain->erosion > 0) {
        talus_settle(device, terrain, SMOOTHING);
    }
}
