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
} Infill;

static float *field_new(const Infill *infill) {
    return DEVICE_NEW(infill->device, float, infill->cells);
}

static void streams_route(const Infill *infill) {
    drainage_descend(infill->device, &infill->drainage);
    drainage_route(infill->device, &infill->drainage, NULL);
}

static void streams_load(const Infill *infill, const Alluvium *alluvium) {
    Device *device = infill->device;
    Drainage drainage = infill->drainage;
    drainage.rain = alluvium->rain;
    drainage_accumulate(device, &drainage, infill->slope);
    const float most_m = maxf(field_extremes(device, alluvium->load_m, infill->cells).high, 1e-9f);
    field_fill(device, infill->fan_m, 0, infill->cells);
    field_add(device, infill->fan_m, infill->fan_m, 1 / most_m, alluvium->load_m, 0, infill->cells);
    drainage.rain = infill->fan_m;
    drainage_accumulate(device, &drainage, infill->floor_m);
    RUN_LIST(device, streams_rate, infill->cells, .slope = infill->slope,
             .floor_m = infill->floor_m, .fan_m = infill->fan_m, .fan_slope = alluvium->fan_slope,
             .cell_m2 = infill->grid.cell_x_m * infill->grid.cell_y_m, .load_scale_m = most_m);
}

/* Sets the level, between its bounds, to rise from each outlet at the link's slope. */
static void level_grade(const Infill *infill, ramp_link_args link) {
    Device *device = infill->device;
    const int mark = device_mark(device);
    link.ramp = ascent_new(device, infill->cells);
    link.receivers = infill->drainage.receivers;
    link.graph = infill->drainage.graph;
    device_run(device, &ramp_link, &link, infill->grid.width, infill->grid.height);
    device_copy(device, infill->level_m, ascent_solve(device, infill->grid, link.ramp),
                infill->cells);
    device_release(device, mark);
}

/* Fills what lies behind and beside a raised river, to at most `most_m` over the bed. */
static void level_backfill(const Infill *infill, float most_m) {
    const int mark = device_mark(infill->device);
    float *high_m = field_new_filled(infill->device, most_m, infill->cells);
    field_add(infill->device, high_m, high_m, 1, infill->bed_m, NO_LEAST, infill->cells);
    level_grade(infill, (ramp_link_args){.low_m = infill->level_m,
                                         .high_m = high_m,
                                         .slope = infill->slope,
                                         .slope_scale = LEAST_GRADE,
                                         .most_slope = LEAST_GRADE_CAP});
    device_release(infill->device, mark);
}

static void level_smooth(const Infill *infill, int sweeps) {
    const int mark = device_mark(infill->device);
    float *levels_m[2] = {infill->level_m, field_new(infill)};
    for (int sweep = 0; sweep < sweeps / 2 * 2; sweep++) {
        RUN_CELLS(infill->device, alluvium_smooth, infill->grid, .facets = facets_of(infill->grid),
                  .to_m = levels_m[(sweep + 1) % 2], .from_m = levels_m[sweep % 2],
                  .bed_m = infill->bed_m, .grid = infill->grid, .fan_slope = infill->fan_slope);
    }
    device_release(infill->device, mark);
}

/* The sum of the depths laid, which it leaves in `depth_m`. */
static double laid_m(const Infill *infill, float *depth_m) {
    field_add(infill->device, depth_m, infill->level_m, -1, infill->bed_m, 0, infill->cells);
    return field_sum(infill->device, depth_m, infill->cells);
}

/* Lowers the level, to no less than `least_m`, until the load covers what is laid. Thinning the
 * deposits instead would let the buried ground show through them. */
static void level_afford(const Infill *infill, const float *least_m, double load_m) {
    enum { HALVINGS = 14 };
    Device *device = infill->device;
    const int mark = device_mark(device);
    alluvium_lower_args lower = {.to_m = field_new(infill),
                                 .level_m = infill->level_m,
                                 .least_m = least_m,
                                 .bed_m = infill->bed_m,
                                 .from_bed = 1};
    const bool over = laid_m(infill, lower.to_m) > load_m;
    float too_little_m = 0;
    float enough_m = over ? field_extremes(device, lower.to_m, infill->cells).high : 0;
    for (int halving = 0; halving < HALVINGS && over; halving++) {
        lower.by_m = 0.5f * (too_little_m + enough_m);
        device_run(device, &alluvium_lower, &lower, infill->cells, 1);
        *(field_sum(device, lower.to_m, infill->cells) > load_m ? &too_little_m : &enough_m) =
            lower.by_m;
    }
    lower.to_m = infill->level_m;
    lower.by_m = enough_m;
    lower.from_bed = 0;
    device_run(device, &alluvium_lower, &lower, infill->cells, 1);
    device_release(device, mark);
}

/* How wide a floor gets is not known until it is laid, so the depths are scaled by trial. The
 * volume goes about as their square. Returns the greatest depth. */
static float floors_lay(const Infill *infill, double load_m) {
    enum { TRIALS = 2 };
    const int mark = device_mark(infill->device);
    float *high_m = field_new(infill);
    const float deepest_m = field_extremes(infill->device, infill->floor_m, infill->cells).high;
    float scale = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        if (trial > 0) {
            const double wanted = load_m / fmax(laid_m(infill, high_m), 1e-30);
            scale = minf(scale * (float)sqrt(fmin(wanted, 1e6)), 2);
        }
        field_add(infill->device, infill->level_m, infill->bed_m, scale, infill->floor_m, NO_LEAST,
                  infill->cells);
        RUN_CELLS(infill->device, mouths_widen, infill->grid, .to_m = high_m,
                  .from_m = infill->level_m, .bed_m = infill->bed_m, .grid = infill->grid);
        level_grade(infill, (ramp_link_args){.low_m = infill->bed_m,
                                             .high_m = high_m,
                                             .slope = infill->slope,
                                             .slope_scale = FLOOR_GRADE,
                                             .most_slope = 1,
                                             .outlet_share = 1});
        level_backfill(infill, 2 * scale * deepest_m);
    }
    device_release(infill->device, mark);
    return 2 * scale * deepest_m;
}

/* Debris runs out to the toe of each fan. Of that, only what stands at its grade stays. */
static void fans_lay(const Infill *infill, double load_m) {
    Device *device = infill->device;
    const int mark = device_mark(device);
    const float *floors_m = field_new_copy(device, infill->level_m, infill->cells);
    Runout runouts[2];
    for (int i = 0; i < 2; i++) {
        runouts[i].level_m = field_new(infill);
        runouts[i].slope = field_new(infill);
        runouts[i].depth_m = i ? infill->floor_m : infill->fan_m;
    }
    device_copy(device, runouts[0].slope, infill->slope, infill->cells);
    RUN_CELLS(device, runout_start, infill->grid, .runout = runouts[0],
              .fan_slope = infill->fan_slope, .ground_m = infill->level_m, .bed_m = infill->bed_m,
              .receivers = infill->drainage.receivers, .graph = infill->drainage.graph);
    for (int sweep = 0; sweep < FAN_SWEEPS; sweep++) {
        RUN_CELLS(device, runout_spread, infill->grid, .to = runouts[(sweep + 1) % 2],
                  .from = runouts[sweep % 2], .ground_m = infill->level_m, .grid = infill->grid,
                  .facets = facets_of(infill->grid));
    }
    level_grade(infill, (ramp_link_args){.low_m = infill->level_m,
                                         .high_m = runouts[FAN_SWEEPS % 2].level_m,
                                         .slope = runouts[FAN_SWEEPS % 2].slope,
                                         .slope_scale = FAN_GRADE,
                                         .outlet_share = 1,
                                         .most_slope = 1});
    level_afford(infill, floors_m, load_m);
    device_release(device, mark);
}

void alluvium_lay(Device *device, const Terrain *terrain, const Alluvium *alluvium) {
    const int mark = device_mark(device);
    Infill infill = {.device = device,
                     .grid = terrain->grid,
                     .cells = grid_cells(terrain->grid),
                     .fan_slope = alluvium->fan_slope,
                     .bed_m = terrain->fields[FIELD_HEIGHT]};
    infill.level_m = field_new(&infill);
    infill.slope = field_new(&infill);
    infill.floor_m = field_new(&infill);
    infill.fan_m = field_new(&infill);
    infill.drainage = (Drainage){.graph = {terrain->grid},
                                 .height_m = infill.level_m,
                                 .receivers = DEVICE_NEW(device, int32_t, infill.cells),
                                 .wander = WANDER,
                                 .seed = alluvium->seed,
                                 .outside = terrain->outside};
    device_copy(device, infill.level_m, infill.bed_m, infill.cells);
    streams_route(&infill);
    streams_load(&infill, alluvium);

    const double load_m = field_sum(device, alluvium->load_m, infill.cells);
    const float deepest_m = floors_lay(&infill, (double)FLOOR_SHARE * load_m);
    level_afford(&infill, infill.bed_m, (double)FLOOR_SHARE * load_m);
    level_smooth(&infill, FLOOR_SWEEPS);
    fans_lay(&infill, (double)FAN_SHARE * load_m);
    level_smooth(&infill, FINISHING_SWEEPS);
    streams_route(&infill);
    level_backfill(&infill, deepest_m);
    level_smooth(&infill, FINISHING_SWEEPS);

    level_afford(&infill, infill.bed_m, load_m);
    RUN_LIST(device, alluvium_book, infill.cells, .height_m = terrain->fields[FIELD_HEIGHT],
             .level_m = infill.level_m, .ledger = LEDGER_OF(terrain), .recorded = alluvium->record);
    device_release(device, mark);
}
