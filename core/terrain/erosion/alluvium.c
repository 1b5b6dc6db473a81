/* Fills the valleys from their outlets up, builds fans on the floors, and grades the whole so that
 * it drains. */
#include "terrain/erosion/alluvium.h"

#include "grid/drainage.h"
#include "grid/field.h"
#include "grid/reduce.h"
#include "math/elementary.h"
#include "terrain/erosion/alluvium_kernel.h"

enum { FAN_SWEEPS = 36, FLOOR_SWEEPS = 20, FINISHING_SWEEPS = 2 };

/* Floors get this part of the load, and fans may have the rest. */
static const float FLOOR_SHARE = 0.5f;
/* With the fans, which leaves some for the ponds behind them. */
static const float FAN_SHARE = 0.95f;
/* Floors are laid at this part of the grade, which leaves steeper reaches to the fans. */
static const float FLOOR_GRADE = 0.6f;
/* A floor is no flatter than this part of its stream's grade, nor need it be steeper than this. */
static const float LEAST_GRADE = 0.15f;
static const float LEAST_GRADE_CAP = 0.008f;
/* The way down a fan along the drainage is not the steepest, which must not trim it. */
static const float FAN_GRADE = 1.15f;
static const float WANDER = 0.5f;

typedef struct {
    Device *device;
    Grid grid;
    int cells;
    float fan_slope;
    const float *bed_m; /* the ground before */
    float *level_m;     /* with what has been laid so far */
    Drainage drainage;
    float *slope, *floor_m, *fan_m; /* of each stream */
} Valleys;

static float *field_new(const Valleys *valleys) {
    return DEVICE_NEW(valleys->device, float, valleys->cells);
}

static void streams_route(const Valleys *valleys) {
    drainage_descend(valleys->device, &valleys->drainage);
    drainage_route(valleys->device, &valleys->drainage, NULL);
}

static void streams_load(const Valleys *valleys, const Alluvium *alluvium) {
    Device *device = valleys->device;
    Drainage drainage = valleys->drainage;
    drainage.rain = alluvium->rain;
    drainage_accumulate(device, &drainage, valleys->slope);
    const float most_m = maxf(field_extremes(device, alluvium->load_m, valleys->cells).high, 1e-9f);
    field_fill(device, valleys->fan_m, 0, valleys->cells);
    field_add(device, valleys->fan_m, valleys->fan_m, 1 / most_m, alluvium->load_m, 0,
              valleys->cells);
    drainage.rain = valleys->fan_m;
    drainage_accumulate(device, &drainage, valleys->floor_m);
    RUN_LIST(device, streams_rate, valleys->cells, .slope = valleys->slope,
             .floor_m = valleys->floor_m, .fan_m = valleys->fan_m, .fan_slope = alluvium->fan_slope,
             .cell_m2 = valleys->grid.cell_x_m * valleys->grid.cell_y_m, .load_scale_m = most_m);
}

/* Sets the level, between its bounds, to rise from each outlet at the link's slope. */
static void level_grade(const Valleys *valleys, ramp_link_args link) {
    Device *device = valleys->device;
    const int mark = device_mark(device);
    link.ramp = ascent_new(device, valleys->cells);
    link.receivers = valleys->drainage.receivers;
    link.graph = valleys->drainage.graph;
    device_run(device, &ramp_link, &link, valleys->grid.width, valleys->grid.height);
    device_copy(device, valleys->level_m, ascent_solve(device, valleys->grid, link.ramp),
                valleys->cells);
    device_release(device, mark);
}

/* Fills what lies behind and beside a raised river, to at most `most_m` over the bed. */
static void level_backfill(const Valleys *valleys, float most_m) {
    const int mark = device_mark(valleys->device);
    float *high_m = field_new_filled(valleys->device, most_m, valleys->cells);
    field_add(valleys->device, high_m, high_m, 1, valleys->bed_m, NO_LEAST, valleys->cells);
    level_grade(valleys, (ramp_link_args){.low_m = valleys->level_m,
                                          .high_m = high_m,
                                          .slope = valleys->slope,
                                          .slope_scale = LEAST_GRADE,
                                          .most_slope = LEAST_GRADE_CAP});
    device_release(valleys->device, mark);
}

static void level_smooth(const Valleys *valleys, int sweeps) {
    const int mark = device_mark(valleys->device);
    float *levels_m[2] = {valleys->level_m, field_new(valleys)};
    for (int sweep = 0; sweep < sweeps / 2 * 2; sweep++) {
        RUN_CELLS(valleys->device, alluvium_smooth, valleys->grid,
                  .facets = facets_of(valleys->grid), .to_m = levels_m[(sweep + 1) % 2],
                  .from_m = levels_m[sweep % 2], .bed_m = valleys->bed_m, .grid = valleys->grid,
                  .fan_slope = valleys->fan_slope);
    }
    device_release(valleys->device, mark);
}

/* The sum of the depths laid, which it leaves in `depth_m`. */
static double laid_m(const Valleys *valleys, float *depth_m) {
    field_add(valleys->device, depth_m, valleys->level_m, -1, valleys->bed_m, 0, valleys->cells);
    return field_sum(valleys->device, depth_m, valleys->cells);
}

/* Lowers the level, to no less than `least_m`, until the load covers what is laid. Thinning the
 * deposits instead would let the buried ground show through them. */
static void level_afford(const Valleys *valleys, const float *least_m, double load_m) {
    enum { HALVINGS = 14 };
    Device *device = valleys->device;
    const int mark = device_mark(device);
    alluvium_lower_args lower = {.to_m = field_new(valleys),
                                 .level_m = valleys->level_m,
                                 .least_m = least_m,
                                 .bed_m = valleys->bed_m,
                                 .from_bed = 1};
    const bool over = laid_m(valleys, lower.to_m) > load_m;
    float too_little_m = 0;
    float enough_m = over ? field_extremes(device, lower.to_m, valleys->cells).high : 0;
    for (int halving = 0; halving < HALVINGS && over; halving++) {
        lower.by_m = 0.5f * (too_little_m + enough_m);
        device_run(device, &alluvium_lower, &lower, valleys->cells, 1);
        *(field_sum(device, lower.to_m, valleys->cells) > load_m ? &too_little_m : &enough_m) =
            lower.by_m;
    }
    lower.to_m = valleys->level_m;
    lower.by_m = enough_m;
    lower.from_bed = 0;
    device_run(device, &alluvium_lower, &lower, valleys->cells, 1);
    device_release(device, mark);
}

/* How wide a floor gets is not known until it is laid, so the depths are scaled by trial. The
 * volume goes about as their square. Returns the greatest depth. */
static float floors_lay(const Valleys *valleys, double load_m) {
    enum { TRIALS = 2 };
    const int mark = device_mark(valleys->device);
    float *high_m = field_new(valleys);
    const float deepest_m = field_extremes(valleys->device, valleys->floor_m, valleys->cells).high;
    float scale = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        if (trial > 0) {
            const double wanted = load_m / fmax(laid_m(valleys, high_m), 1e-30);
            scale = minf(scale * (float)sqrt(fmin(wanted, 1e6)), 2);
        }
        field_add(valleys->device, valleys->level_m, valleys->bed_m, scale, valleys->floor_m,
                  NO_LEAST, valleys->cells);
        RUN_CELLS(valleys->device, mouths_widen, valleys->grid, .to_m = high_m,
                  .from_m = valleys->level_m, .bed_m = valleys->bed_m, .grid = valleys->grid);
        level_grade(valleys, (ramp_link_args){.low_m = valleys->bed_m,
                                              .high_m = high_m,
                                              .slope = valleys->slope,
                                              .slope_scale = FLOOR_GRADE,
                                              .most_slope = 1,
                                              .outlet_share = 1});
        level_backfill(valleys, 2 * scale * deepest_m);
    }
    device_release(valleys->device, mark);
    return 2 * scale * deepest_m;
}

/* Debris runs out to the toe of each fan. Of that, only what stands at its grade stays. */
static void fans_lay(const Valleys *valleys, double load_m) {
    Device *device = valleys->device;
    const int mark = device_mark(device);
    const float *floors_m = field_new_copy(device, valleys->level_m, valleys->cells);
    Runout runouts[2];
    for (int i = 0; i < 2; i++) {
        runouts[i].level_m = field_new(valleys);
        runouts[i].slope = field_new(valleys);
        runouts[i].depth_m = i ? valleys->floor_m : valleys->fan_m;
    }
    device_copy(device, runouts[0].slope, valleys->slope, valleys->cells);
    RUN_CELLS(device, runout_start, valleys->grid, .runout = runouts[0],
              .fan_slope = valleys->fan_slope, .ground_m = valleys->level_m,
              .bed_m = valleys->bed_m, .receivers = valleys->drainage.receivers,
              .graph = valleys->drainage.graph);
    for (int sweep = 0; sweep < FAN_SWEEPS; sweep++) {
        RUN_CELLS(device, runout_spread, valleys->grid, .to = runouts[(sweep + 1) % 2],
                  .from = runouts[sweep % 2], .ground_m = valleys->level_m, .grid = valleys->grid,
                  .facets = facets_of(valleys->grid));
    }
    level_grade(valleys, (ramp_link_args){.low_m = valleys->level_m,
                                          .high_m = runouts[FAN_SWEEPS % 2].level_m,
                                          .slope = runouts[FAN_SWEEPS % 2].slope,
                                          .slope_scale = FAN_GRADE,
                                          .outlet_share = 1,
                                          .most_slope = 1});
    level_afford(valleys, floors_m, load_m);
    device_release(device, mark);
}

void alluvium_lay(Device *device, const Terrain *terrain, const Alluvium *alluvium) {
    const int mark = device_mark(device);
    Valleys valleys = {.device = device,
                       .grid = terrain->grid,
                       .cells = grid_cells(terrain->grid),
                       .fan_slope = alluvium->fan_slope,
                       .bed_m = terrain->fields[FIELD_HEIGHT]};
    valleys.level_m = field_new(&valleys);
    valleys.slope = field_new(&valleys);
    valleys.floor_m = field_new(&valleys);
    valleys.fan_m = field_new(&valleys);
    valleys.drainage = (Drainage){.graph = {terrain->grid},
                                  .height_m = valleys.level_m,
                                  .receivers = DEVICE_NEW(device, int32_t, valleys.cells),
                                  .wander = WANDER,
                                  .seed = alluvium->seed,
                                  .outside = terrain->outside};
    device_copy(device, valleys.level_m, valleys.bed_m, valleys.cells);
    streams_route(&valleys);
    streams_load(&valleys, alluvium);

    const double load_m = field_sum(device, alluvium->load_m, valleys.cells);
    const float deepest_m = floors_lay(&valleys, (double)FLOOR_SHARE * load_m);
    level_afford(&valleys, valleys.bed_m, (double)FLOOR_SHARE * load_m);
    level_smooth(&valleys, FLOOR_SWEEPS);
    fans_lay(&valleys, (double)FAN_SHARE * load_m);
    level_smooth(&valleys, FINISHING_SWEEPS);
    streams_route(&valleys);
    level_backfill(&valleys, deepest_m);
    level_smooth(&valleys, FINISHING_SWEEPS);

    level_afford(&valleys, valleys.bed_m, load_m);
    RUN_LIST(device, alluvium_book, valleys.cells, .height_m = terrain->fields[FIELD_HEIGHT],
             .level_m = valleys.level_m, .ledger = LEDGER_OF(terrain),
             .recorded = alluvium->record);
    device_release(device, mark);
}
