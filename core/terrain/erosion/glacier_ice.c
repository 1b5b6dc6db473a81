/* Routes the ice on a coarse grid, sinks a floor under each flow line, and shapes the troughs. */
#include "terrain/erosion/glacier_ice.h"

#include "base/array.h"
#include "grid/drainage.h"
#include "grid/field.h"
#include "grid/voids.h"
#include "math/elementary.h"
#include "math/hash.h"
#include "stack/keeper.h"
#include "terrain/erosion/coarse_grid.h"
#include "terrain/layers/fractal.h"
#include "terrain/shaping/gaussian.h"

/* The ice is worked out on a grid no finer than these allow. */
enum { MOST_SIDE = 512, MOST_CELLS_A_WIDTH = 72 };

/* In widths of the largest trough. */
static const float UNFELT = 0.045f; /* the deviation of the bends and spurs that ice overrides */
static const float CIRQUE_REACH = 0.75f;
static const float ROCK_FEATURE = 0.7f;
static const float KNOB_FEATURE = 0.15f;
static const float KNOB_HEIGHT = 0.014f;

static const float WANDER = 0.6f;

/* What the steps share. Its fields are on its own grid. */
typedef struct {
    Device *device;
    Keeper *keeper;
    const Glacier *glacier;
    Climate climate;
    Grid grid;
    uint32_t seed;
    float *height_m, *smooth_m, *strength, *floor_m, *half_width_m;
    int32_t *sites;
} Ice;

static float *field_new(const Ice *ice) {
    return DEVICE_NEW(ice->device, float, grid_cells(ice->grid));
}

static float *smoothed(const Ice *ice, const float *field) {
    float *smooth = field_new(ice);
    gaussian_smooth(ice->device, smooth, field, ice->grid, UNFELT * ice->glacier->width_m);
    return smooth;
}

/* `flux_m2` holds the share of the snow that falls, on entry. */
static void flux_find(const Ice *ice, const Drainage *drainage, int32_t *donors, float *flux_m2) {
    const int mark = device_mark(ice->device);
    const Grid grid = ice->grid;
    float *snow_m2 = field_new(ice);
    float *melt_m2 = field_new(ice);
    RUN_CELLS(ice->device, ice_balance, grid, .snow_m2 = snow_m2, .melt_m2 = melt_m2,
              .donors = donors, .receivers = drainage->receivers, .height_m = ice->smooth_m,
              .rain = flux_m2, .graph = {grid}, .climate = ice->climate);
    field_fill(ice->device, flux_m2, 0, grid_cells(grid));
    float *fluxes_m2[2] = {flux_m2, field_new(ice)};
    const KeptLoop loop = {.steps = 2 * ((grid.width + grid.height) / 3 + 1),
                           .is_paired = true,
                           .arrays = {{"flux_m2", flux_m2, grid_cells(grid), KEPT_FLOATS}}};
    for (int sweep = 0; keeper_loop(ice->keeper, &loop, &sweep); sweep++) {
        RUN_CELLS(ice->device, ice_flow, grid, .to_m2 = fluxes_m2[(sweep + 1) % 2],
                  .from_m2 = fluxes_m2[sweep % 2], .snow_m2 = snow_m2, .melt_m2 = melt_m2,
                  .donors = donors, .graph = {grid}, .per_full_m2 = 1 / ice->climate.full_m2);
    }
    device_release(ice->device, mark);
}

/* Lifts floors that lie too far under those downstream. */
static void floors_drain(const Ice *ice, const int32_t *receivers, const float *cirque_m) {
    Device *device = ice->device;
    const int cells = grid_cells(ice->grid);
    const Ascent grade = ascent_new(device, cells);
    RUN_LIST(device, grade_begin, cells, .grade = grade, .receivers = receivers,
             .floor_m = ice->floor_m, .cirque_m = cirque_m, .cell_m = grid_cell_m(ice->grid));
    const float *graded_m = ascent_solve(device, ice->grid, grade);
    RUN_CELLS(device, floors_grade, ice->grid, .floor_m = ice->floor_m, .sites = ice->sites,
              .graded_m = graded_m, .half_width_m = ice->half_width_m,
              .overdeepening_m = ice->glacier->overdeepening_m);
}

/* Leaves a floor and a width at each cell of a flow line. */
static void floors_find(const Ice *ice, const Pass *pass) {
    Device *device = ice->device;
    const int mark = device_mark(device);
    const Grid grid = ice->grid;
    const int cells = grid_cells(grid);
    float *outside = pass->terrain->outside ? field_new(ice) : NULL;
    if (outside) {
        field_resample(device, outside, grid, pass->terrain->outside, pass->terrain->grid);
        voids_sharpen(device, outside, cells);
    }
    const Drainage drainage = drainage_new(device,
                                           (Drainage){.graph = {grid},
                                                      .height_m = ice->smooth_m,
                                                      .wander = WANDER,
                                                      .seed = hash1(ice->seed, GLACIER_SEED_WANDER),
                                                      .outside = outside},
                                           NULL);
    int32_t *donors = ice->sites; /* until the floors are graded */
    float *flux_m2 = field_new(ice);
    if (pass->controls[CONTROL_RAIN]) {
        field_resample(device, flux_m2, grid, pass->controls[CONTROL_RAIN], pass->terrain->grid);
    } else {
        field_fill(device, flux_m2, 1, cells);
    }
    flux_find(ice, &drainage, donors, flux_m2);

    float *cirques_m[2] = {field_new(ice)};
    cirques_m[1] = smoothed(ice, ice->smooth_m);
    RUN_CELLS(device, floors_sink, grid, .floor_m = ice->floor_m, .cirque_m = cirques_m[0],
              .half_width_m = ice->half_width_m, .flux_m2 = flux_m2, .smooth_m = ice->smooth_m,
              .smoother_m = cirques_m[1], .strength = ice->strength, .donors = donors,
              .graph = {grid}, .climate = ice->climate, .depth_m = ice->glacier->depth_m,
              .cirque_depth_m = ice->glacier->cirque_depth_m);
    const int sweeps = mini(floor_to_int(CIRQUE_REACH * ice->glacier->width_m / grid_cell_m(grid)),
                            MOST_CELLS_A_WIDTH);
    for (int sweep = 0; sweep < sweeps; sweep++) {
        RUN_CELLS(device, cirques_extend, grid, .to_m = cirques_m[(sweep + 1) % 2],
                  .from_m = cirques_m[sweep % 2], .donors = donors, .graph = {grid});
    }
    floors_drain(ice, drainage.receivers, cirques_m[sweeps % 2]);
    device_release(device, mark);
}

static void troughs_find(const Ice *ice, Glaciation result, Grid result_grid) {
    Device *device = ice->device;
    const Grid grid = ice->grid;
    int32_t *sites[2] = {ice->sites, DEVICE_NEW(device, int32_t, grid_cells(grid))};
    Troughs troughs = {.sites = sites[0],
                       .floor_m = ice->floor_m,
                       .half_width_m = ice->half_width_m,
                       .strength = ice->strength,
                       .grid = grid,
                       .wall_slope = slope_of_degrees(ice->glacier->wall_deg)};
    /* The last jumps are repeated, which mends nearly all that the long ones got wrong. */
    static const int jumps[] = {32, 16, 8, 4, 2, 1, 4, 2, 1, 1};
    for (int i = 0; i < COUNT_OF(jumps); i++) {
        RUN_CELLS(device, troughs_spread, grid, .sites = sites[(i + 1) % 2], .troughs = troughs,
                  .jump_x = mini(jumps[i], grid.width), .jump_y = mini(jumps[i], grid.height));
        troughs.sites = sites[(i + 1) % 2];
    }
    float *bed_m = field_new(ice);
    float *surface_m = field_new(ice);
    float *cover = field_new(ice);
    const float width_m = ice->glacier->width_m;
    const Fractal knobs = {
        .feature_m = KNOB_FEATURE * width_m, .octaves = 4, .gain = 0.6f, .lacunarity = 2};
    float *knobs_m = fractal_new(device, grid, &knobs, hash1(ice->seed, GLACIER_SEED_KNOBS), 0,
                                 KNOB_HEIGHT * width_m);
    RUN_CELLS(device, troughs_shape, grid, .bed_m = bed_m, .surface_m = surface_m, .cover = cover,
              .knobs_m = knobs_m, .width_m = width_m, .height_m = ice->height_m,
              .smooth_m = ice->smooth_m, .troughs = troughs);
    const float cell_m = grid_cell_m(grid);
    float *beds_m[2] = {bed_m, knobs_m};
    for (int sweep = 0; sweep < 2; sweep++) {
        RUN_CELLS(device, seams_smooth, grid, .to_m = beds_m[1 - sweep], .from_m = beds_m[sweep],
                  .grid = grid);
    }
    gaussian_smooth(device, surface_m, surface_m, grid, UNFELT * width_m);
    gaussian_smooth(device, cover, cover, grid, maxf(GLACIER_RIM * width_m, cell_m));
    field_resample(device, result.bed_m, result_grid, bed_m, grid);
    field_resample(device, result.surface_m, result_grid, surface_m, grid);
    field_resample(device, result.cover, result_grid, cover, grid);
}

Glaciation glaciation_new(const Pass *pass, Climate climate) {
    Device *device = pass->device;
    const Glacier *glacier = pass->params;
    const Grid grid = pass->terrain->grid;
    Glaciation result;
    result.bed_m = DEVICE_NEW(device, float, grid_cells(grid));
    result.surface_m = DEVICE_NEW(device, float, grid_cells(grid));
    result.cover = DEVICE_NEW(device, float, grid_cells(grid));
    const int mark = device_mark(device);
    Ice ice = {.device = device,
               .keeper = pass->keeper,
               .glacier = glacier,
               .climate = climate,
               .grid = coarse_grid(grid, maxf(glacier->width_m / MOST_CELLS_A_WIDTH,
                                              grid_extent_m(grid) / MOST_SIDE)),
               .seed = pass->seed};
    ice.height_m = field_new(&ice);
    field_resample(device, ice.height_m, ice.grid, pass->terrain->fields[FIELD_HEIGHT], grid);
    ice.smooth_m = smoothed(&ice, ice.height_m);
    const Fractal rock = {
        .feature_m = ROCK_FEATURE * glacier->width_m, .octaves = 5, .gain = 0.55f, .lacunarity = 2};
    ice.strength = fractal_new(device, ice.grid, &rock, hash1(pass->seed, GLACIER_SEED_ROCK), 0, 1);
    ice.floor_m = field_new(&ice);
    ice.half_width_m = field_new(&ice);
    ice.sites = DEVICE_NEW(device, int32_t, grid_cells(ice.grid));
    floors_find(&ice, pass);
    troughs_find(&ice, result, grid);
    device_release(device, mark);
    return result;
}
