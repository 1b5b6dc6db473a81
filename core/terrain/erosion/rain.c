/* Alternates rounds of droplet steps with the ground's answer. */
#include "terrain/erosion/rain.h"

#include "math/hash.h"
#include "terrain/erosion/droplet_kernel.h"
#include "terrain/erosion/talus.h"

/* Each droplet stands for many, so its own marks would show as grain. The rain therefore eases
 * off over its last part, and what it has laid down then creeps a little. */
static const float EASING_SHARE = 0.5f;
static const Talus SMOOTHING = {.rock_slope = 1e9f, .loose_slope = 0, .rate = 0.7f, .sweeps = 4};

static int blocks_along(int cells) {
    return (cells + DROPLET_BLOCK - 1) / DROPLET_BLOCK;
}

/* A bell, a little wider than the radius so that even the smallest touches its neighbours. A cone's
 * spectrum has negative lobes, which feed ripples on valley floors. */
static Brush brush_of(Grid grid, float radius_m) {
    const float cell_m = minf(grid.cell_x_m, grid.cell_y_m);
    const float reach_m = clampf(radius_m + cell_m / 2, 1.75f * cell_m, (BRUSH_REACH + 1) * cell_m);
    Brush brush;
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

static void *zeros_new(Device *device, size_t bytes) {
    void *memory = device_alloc(device, bytes);
    device_fill(device, memory, 0, (int)(bytes / 4));
    return memory;
}

static RainTotals totals_read(Device *device, const DropletTally *on_device, double unit_m3) {
    DropletTally tallies[DROPLET_TALLIES];
    device_download(device, tallies, on_device, sizeof tallies);
    RainTotals totals = {0};
    for (int i = 0; i < DROPLET_TALLIES; i++) {
        totals.steps += (int64_t)tallies[i].steps;
        totals.lost_m3 += (double)tallies[i].lost_units * unit_m3;
    }
    return totals;
}

/* Afterwards the arguments of both kernels name the buffers for the next round. */
static void ground_turn(Device *device, droplets_move_args *move, ground_answer_args *answer) {
    float *from_m = move->height_m;
    answer->from_m = from_m;
    answer->moved = move->moved;
    device_run(device, &ground_answer, answer, move->grid.width, move->grid.height);
    move->height_m = answer->to_m;
    answer->to_m = from_m;
    uint32_t *cleared = answer->next_moved;
    answer->next_moved = move->moved;
    move->moved = cleared;
}

void rain_fall(Device *device, const Terrain *terrain, const Rain *rain, RainTotals *totals) {
    const int mark = device_mark(device);
    const Grid grid = terrain->grid;
    const size_t field_bytes = sizeof(float) * (size_t)grid_cells(grid);
    const int blocks = blocks_along(grid.width) * blocks_along(grid.height);
    const float batches = rain->droplets_a_cell * DROPLET_BLOCK * DROPLET_BLOCK;
    const float unit_m =
        maxf(rain->capacity_m / rain->droplets_a_cell / DROPLET_LOAD_UNITS, 1e-20f);

    droplets_move_args move = {.sediment_m = terrain->fields[FIELD_SEDIMENT],
                               .grid = grid,
                               .lifetime = rain->lifetime,
                               .units_per_m = 1 / unit_m,
                               .inertia = rain->inertia,
                               .erosion = rain->erosion,
                               .deposition = rain->deposition,
                               .hardness = rain->hardness};
    move.droplets = DEVICE_NEW(device, Droplet, blocks);
    move.height_m = device_alloc(device, field_bytes);
    device_copy(device, move.height_m, terrain->fields[FIELD_HEIGHT], grid_cells(grid));
    move.moved = zeros_new(device, field_bytes);
    move.water = zeros_new(device, field_bytes);
    move.tallies = zeros_new(device, DROPLET_TALLIES * sizeof(DropletTally));
    ground_answer_args answer = {.grid = grid,
                                 .brush = brush_of(grid, rain->radius_m),
                                 .unit_m = rain->capacity_m > 0 ? unit_m : 0};
    answer.to_m = device_alloc(device, field_bytes);
    answer.owed_m = zeros_new(device, field_bytes);
    answer.next_moved = device_alloc(device, field_bytes);

    for (int batch = 0; (float)batch < batches; batch++) {
        move.seed = hash1(rain->seed, batch);
        move.born = batches - (float)batch;
        move.full_load = DROPLET_LOAD_UNITS * minf(move.born / (EASING_SHARE * batches), 1);
        for (move.age = 0; move.age <= rain->lifetime; move.age += DROPLET_ROUND) {
            device_run(device, &droplets_move, &move, blocks, 1);
            ground_turn(device, &move, &answer);
        }
        /* Booking after each round would double the memory traffic, and change little. */
        RUN_LIST(device, rain_book, grid_cells(grid), .height_m = terrain->fields[FIELD_HEIGHT],
                 .from_m = move.height_m, .owed_m = answer.owed_m, .ledger = LEDGER_OF(terrain),
                 .owed_share = move.born <= 1);
    }
    RUN_LIST(device, water_book, grid_cells(grid), .water_m = terrain->fields[FIELD_WATER],
             .water = move.water,
             .unit_m = rain->rain_m / rain->droplets_a_cell / DROPLET_WATER_UNITS);
    if (totals) {
        *totals =
            totals_read(device, move.tallies, (double)(unit_m * grid.cell_x_m * grid.cell_y_m));
    }
    device_release(device, mark);
    if (rain->capacity_m > 0 && rain->erosion > 0) {
        talus_settle(device, terrain, SMOOTHING);
    }
}
