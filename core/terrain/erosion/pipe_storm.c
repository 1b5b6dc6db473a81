/* Turns a storm into the constants of a step, and takes it from first rain to dry ground. */
#include "terrain/erosion/pipe_storm.h"

#include "grid/field.h"
#include "grid/reduce.h"
#include "grid/voids.h"
#include "math/elementary.h"
#include "stack/keeper.h"
#include "stack/refine.h"
#include "terrain/erosion/pipe_kernel.h"
#include "terrain/layers/fractal.h"

enum { STEPS_A_BOOKING = 16 };
static const float INERTIA = 0.6f;
static const float VELOCITY_SCALE = 3;    /* makes the two capacities move like amounts of ground */
static const float MOST_DEEPENING = 0.1f; /* of the relief: how far an open edge may sink */
static const float SOFTNESS_VARIATION = 1.2f;

/* In cells. */
static const float MOST_CHANGE = 0.05f;
static const float MOST_RAIN = 0.002f;
static const float MOST_LOAD = 3;
static const float PATCH_WIDTH = 16; /* of softer and harder rock */

/* As shares of the storm that is left. First the rock stops wearing, so that clear water cuts
 * washes into the floors. Meanwhile the capacity wanes, and at last the waves are stilled. */
static const float WANING = 0.4f;
static const float CUTTING_ENDS = 0.2f;
static const float STILLING = 0.16f;
static const float STILL = 0.04f;
static const float LAST_CAPACITY = 0.06f;

/* A shower. Floors wear less than slopes, or they would be floors no longer. */
enum { HELD_WIDTH = 6 };                   /* in cells: wider forms stay as they were */
static const float SHOWER_PATCH_WIDTH = 8; /* in cells */
static const float SHOWER_SCOURING = 0.22f;
static const float FLOOD_SHARE = 0.03f; /* of the water map, for each step */
static const float MOST_FLOOD = 30;     /* in steps' rains */

/* Planes start this many words apart within a page, or they would fight for the same cache sets. */
enum { PLANE_STAGGER = 96 };

typedef struct {
    Device *device;
    int cells, count;
} Planes;

static void *plane_new(Planes *planes) {
    const int stagger = PLANE_STAGGER * ++planes->count;
    uint32_t *words = DEVICE_NEW(planes->device, uint32_t, planes->cells + stagger);
    device_fill(planes->device, words, 0, planes->cells + stagger);
    return words + stagger;
}

/* Even rock would let a smooth slope take its pattern of rills from the grid. */
static const uint32_t *traits_new(Planes *planes, Grid grid, const Storm *storm) {
    Device *device = planes->device;
    uint32_t *traits = plane_new(planes);
    const int mark = device_mark(device);
    const Fractal patches = {.feature_m = (storm->finer ? SHOWER_PATCH_WIDTH : PATCH_WIDTH) *
                                          grid_cell_m(grid),
                             .octaves = 3,
                             .gain = 1,
                             .lacunarity = 2};
    const float *noise = fractal_new(device, grid, &patches, storm->seed, 1, SOFTNESS_VARIATION);
    RUN_LIST(device, pipe_prepare, planes->cells, .traits = traits, .noise = noise,
             .rain = storm->rain_mask ? storm->rain_mask : noise,
             .hardness = storm->hardness_mask ? storm->hardness_mask : noise,
             .rain_weight = storm->rain_mask != NULL,
             .hardness_weight = storm->hardness_mask != NULL, .patchiness = storm->finer != NULL,
             .softness = 1 - storm->hardness);
    device_release(device, mark);
    return traits;
}

/* More would drown small cells, and leave no bed to shape. */
static float step_rain_m(Grid grid, const Storm *storm) {
    return minf(storm->rain_m / (float)storm->steps, MOST_RAIN * grid_cell_least_m(grid));
}

static float link_m(Grid grid, int link) {
    return graph_distance_m((Graph){grid}, link);
}

/* All but the fields, for a step with the share `left` of the storm to come. */
static pipe_flow_args flow_constants(Grid grid, const Storm *storm, float left) {
    const float cell_m = grid_cell_least_m(grid);
    const float rain_m = step_rain_m(grid, storm);
    const float strength_m =
        storm->strength_m / (float)storm->steps * mix(LAST_CAPACITY, 1, saturate(left / WANING));
    const bool by_discharge = storm->capacity == CAPACITY_DISCHARGE;
    pipe_flow_args flow = {.grid = grid,
                           .stretch_x = grid.cell_x_m / cell_m,
                           .stretch_y = grid.cell_y_m / cell_m,
                           .per_cell_m = 1 / cell_m,
                           .inertia = INERTIA * smoothstep(STILL, STILLING, left),
                           .rain_m = rain_m,
                           .per_rain_m = 1 / rain_m,
                           .by_discharge_m =
                               by_discharge ? strength_m * sqrtf(cell_m / storm->slope_m) : 0,
                           .by_velocity_m = by_discharge ? 0 : strength_m * VELOCITY_SCALE,
                           .most_load_m = MOST_LOAD * cell_m,
                           .most_change_m = MOST_CHANGE * cell_m,
                           .erosion = storm->erosion,
                           .deposition = storm->deposition};
    for (int link = 0; link < PIPE_AXES; link++) {
        flow.per_run[link] = 1 / link_m(grid, link);
        flow.pull[link] = cell_m / link_m(grid, link);
    }
    return flow;
}

static pipe_carry_args carry_new(Planes *planes, const Terrain *terrain, const Storm *storm) {
    const Grid grid = terrain->grid;
    float *height_m = terrain->fields[FIELD_HEIGHT];
    const Extremes heights = field_extremes(planes->device, height_m, planes->cells);
    const float lowest_m = mix(heights.low, heights.high, -MOST_DEEPENING);
    pipe_carry_args carry = {.now.height_m = height_m,
                             .traits = traits_new(planes, grid, storm),
                             .grid = grid,
                             .rain_m = step_rain_m(grid, storm),
                             .unevaporated = math_exp(-grid_cell_least_m(grid) / storm->travel_m),
                             .side = storm->spread / 4,
                             .scouring = storm->finer ? SHOWER_SCOURING : 1,
                             .carried = storm->finer ? 0 : 1,
                             .floor_m = maxf(lowest_m, grid_sea_m(grid)),
                             .most_change_m = MOST_CHANGE * grid_cell_least_m(grid)};
    carry.now.water_m = plane_new(planes);
    carry.now.load_m = plane_new(planes);
    carry.next.height_m = plane_new(planes);
    carry.next.water_m = plane_new(planes);
    carry.next.load_m = plane_new(planes);
    for (int word = 0; word < PIPE_WORDS; word++) {
        carry.pipes.words[word] = plane_new(planes);
    }
    for (int link = 0; link < PIPE_AXES; link++) {
        carry.rock_drop_m[link] = storm->rock_slope * link_m(grid, link);
        carry.loose_drop_m[link] = storm->loose_slope * link_m(grid, link);
    }
    return carry;
}

/* On even steps the heights are the terrain's own. */
static KeptLoop loop_of(const Storm *storm, const pipe_carry_args *carry, const float *booked_m,
                        const float *broad_m) {
    _Static_assert(PIPE_WORDS == 2, "each word of the pipes is kept");
    const int cells = grid_cells(carry->grid);
    const int broad_cells = storm->finer ? refine_broad_cells(storm->finer, HELD_WIDTH) : 0;
    return (KeptLoop){.steps = storm->steps,
                      .is_paired = true,
                      .arrays = {{"water_m", carry->now.water_m, cells, KEPT_FLOATS},
                                 {"load_m", carry->now.load_m, cells, KEPT_FLOATS},
                                 {"first_pipes", carry->pipes.words[0], cells, KEPT_WORDS},
                                 {"last_pipes", carry->pipes.words[1], cells, KEPT_WORDS},
                                 {"booked_m", booked_m, cells, KEPT_FLOATS},
                                 {"bedrock_m", carry->bedrock_m, cells, KEPT_FLOATS},
                                 {"broad_m", broad_m, broad_cells, KEPT_FLOATS},
                                 {"floor_m", &carry->floor_m, 1, KEPT_HOST_FLOATS}}};
}

void storm_run(Device *device, const Terrain *terrain, const Storm *storm) {
    const int mark = device_mark(device);
    const Grid grid = terrain->grid;
    const int cells = grid_cells(grid);
    float *height_m = terrain->fields[FIELD_HEIGHT];
    Planes planes = {.device = device, .cells = cells};
    pipe_carry_args carry = carry_new(&planes, terrain, storm);
    float *wish_m = plane_new(&planes);
    const float unsimulated = storm->rain_m / (float)storm->steps / carry.rain_m;
    pipe_book_args book = {.ledger = LEDGER_OF(terrain),
                           .passed_m = terrain->fields[FIELD_WATER],
                           .pipes = carry.pipes,
                           .steps = unsimulated * STEPS_A_BOOKING};
    book.booked_m = plane_new(&planes);
    book.bedrock_m = plane_new(&planes);
    carry.wish_m = wish_m;
    carry.bedrock_m = book.bedrock_m;
    device_copy(device, book.booked_m, height_m, cells);
    const float *broad_m = storm->finer ? refine_broad_forms(storm->finer, HELD_WIDTH) : NULL;
    if (storm->finer) {
        RUN_LIST(device, pipe_flood, cells, .water_m = carry.now.water_m, .passed_m = book.passed_m,
                 .traits = carry.traits, .scale = carry.rain_m / storm->rain_m * FLOOD_SHARE,
                 .most_m = MOST_FLOOD * carry.rain_m);
    }

    const KeptLoop loop = loop_of(storm, &carry, book.booked_m, broad_m);
    for (int step = 0; keeper_loop(storm->keeper, &loop, &step); step++) {
        if (step % STEPS_A_BOOKING == 0) {
            if (terrain->outside) {
                voids_lower_shore(device, carry.now.height_m, terrain->outside, grid,
                                  carry.floor_m);
            }
            book.now = carry.now;
            device_run(device, &pipe_book, &book, cells, 1);
        }
        const float left = storm->finer ? 1 : 1 - (float)step / (float)storm->steps;
        pipe_flow_args flow = flow_constants(grid, storm, left);
        flow.now = carry.now;
        flow.pipes = carry.pipes;
        flow.wish_m = wish_m;
        device_run(device, &pipe_flow, &flow, grid.width, grid.height);
        carry.cutting = smoothstep(CUTTING_ENDS, WANING, left);
        device_run(device, &pipe_carry, &carry, grid.width, grid.height);
        if (terrain->outside) {
            RUN_LIST(device, pipe_spill, cells, .next = carry.next, .height_m = carry.now.height_m,
                     .outside = terrain->outside);
        }
        carry.now = carry.next;
        carry.next = flow.now;
    }

    field_add(device, height_m, carry.now.height_m, 1, carry.now.load_m, NO_LEAST, cells);
    if (storm->finer) {
        field_add(device, height_m, height_m, -1, refine_drift(storm->finer, broad_m, HELD_WIDTH),
                  NO_LEAST, cells);
    }
    book.now = carry.now;
    book.now.height_m = height_m;
    book.steps = unsimulated * (float)((storm->steps - 1) % STEPS_A_BOOKING + 1);
    device_run(device, &pipe_book, &book, cells, 1);
    device_release(device, mark);
}
