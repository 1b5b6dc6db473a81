/* Roughens the slopes, lets small streams organise the roughness into branching gullies while the
 * broad forms are held in place, and then mends the crests and the drainage. Landslides, more than
 * creep, widen the gullies, so that they have flat sides and sharp ribs between them. */
#include "terrain/erosion/fine_gullies.h"

#include "grid/field.h"
#include "math/elementary.h"
#include "math/hash.h"
#include "stack/keeper.h"
#include "stack/refine.h"
#include "terrain/erosion/fine_gullies_kernel.h"
#include "terrain/layers/fractal.h"
#include "terrain/maps/drainage.h"

/* All in the level's own cells. */
enum { STEPS = 12, STEPS_BETWEEN_HOLDS = 4, SLIDE_SWEEPS = 3 };
/* Forms this wide are held. Holding all that the coarser level can show leaves one-cell combs. */
enum { HELD_WIDTH = 10 };
static const float LEAST_AREA = 16;
static const float AREA_EXPONENT = 0.5f;
static const float FACTOR = 1.9f;  /* of the implicit step, at the largest area */
static const float SPREAD = 0.06f; /* creep in a step */
static const float BUMP_WIDTH = 10;
static const float BUMP_HEIGHT = 3;
static const float PATCH_WIDTH = 70; /* of whole and shattered rock */

static float *heights_copy(const Pass *pass) {
    return field_new_copy(pass->device, pass->terrain->fields[FIELD_HEIGHT],
                          grid_cells(pass->terrain->grid));
}

static void roughen(const Pass *pass, const Rock *rock, uint32_t seed, float amount) {
    Device *device = pass->device;
    const int mark = device_mark(device);
    const Grid grid = pass->terrain->grid;
    const float *rain = pass->controls[CONTROL_RAIN];
    const float *smooth_m = heights_copy(pass);
    Fractal fractal = {
        .feature_m = PATCH_WIDTH * grid_cell_m(grid), .octaves = 2, .gain = 0.65f, .lacunarity = 2};
    float *noise = fractal_new(device, grid, &fractal, hash_mix(seed), 0, 1.6f);
    RUN_CELLS(device, rock_vary, grid, .bodies = rock->bodies, .noise = noise, .height_m = smooth_m,
              .rain = rain ? rain : smooth_m, .masked = rain != NULL,
              .sediment_m = pass->terrain->fields[FIELD_SEDIMENT], .grid = grid);
    fractal.feature_m = BUMP_WIDTH * grid_cell_m(grid);
    fractal_fill(device, noise, grid, &fractal, seed, 0, 1);
    RUN_CELLS(device, slopes_roughen, grid, .to = pass->terrain->fields[FIELD_HEIGHT],
              .height_m = smooth_m, .noise = noise, .bodies = rock->bodies, .grid = grid,
              .scale_m = amount * BUMP_HEIGHT * grid_cell_m(grid));
    device_release(device, mark);
}

static void hold(const Pass *pass, const Rock *rock, const float *broad_m) {
    const int mark = device_mark(pass->device);
    const float *drift_m = refine_drift(pass, broad_m, HELD_WIDTH);
    RUN_LIST(pass->device, drift_undo, grid_cells(pass->terrain->grid),
             .height_m = pass->terrain->fields[FIELD_HEIGHT], .drift_m = drift_m,
             .bodies = rock->bodies);
    device_release(pass->device, mark);
}

static void sharpen(const Pass *pass, const Rock *rock, float amount) {
    const int mark = device_mark(pass->device);
    const Grid grid = pass->terrain->grid;
    const float *round_m = heights_copy(pass);
    RUN_CELLS(pass->device, crests_sharpen, grid, .to = pass->terrain->fields[FIELD_HEIGHT],
              .height_m = round_m, .bodies = rock->bodies, .grid = grid, .amount = amount);
    device_release(pass->device, mark);
}

void drainage_restore(const Pass *pass, float share) {
    Device *device = pass->device;
    const int mark = device_mark(device);
    const Terrain *terrain = pass->terrain;
    const int cells = grid_cells(terrain->grid);
    float *depth_m = DEVICE_NEW(device, float, cells);
    map_drainage(device, terrain, NULL, depth_m);
    float *coarse_lake_m = DEVICE_NEW(device, float, grid_cells(pass->coarser->grid));
    map_drainage(device, pass->coarser, NULL, coarse_lake_m);
    float *lake_m = DEVICE_NEW(device, float, cells);
    field_resample(device, lake_m, terrain->grid, coarse_lake_m, pass->coarser->grid);
    const float *rain = pass->controls[CONTROL_RAIN];
    RUN_LIST(device, pits_fill, cells, .height_m = terrain->fields[FIELD_HEIGHT],
             .depth_m = depth_m, .lake_m = lake_m, .rain = rain ? rain : lake_m,
             .masked = rain != NULL, .share = share);
    device_release(device, mark);
}

void gullies_cut(const Pass *pass, const Rock *rock, Incision incision, float strength) {
    const float cell_m = grid_cell_m(pass->terrain->grid);
    const int cells = grid_cells(pass->terrain->grid);
    float *const *fields = pass->terrain->fields;
    const float *broad_m = refine_broad_forms(pass, HELD_WIDTH);
    /* Much of what the steps cut is put back, so only the level's net change is recorded. Meanwhile
     * the wear carries the first heights, since a copy would raise a build's peak memory. */
    const bool record = incision.record;
    incision.record = false;
    incision.provisional = true;
    if (record && !keeper_returns(pass->keeper)) {
        field_add(pass->device, fields[FIELD_WEAR], fields[FIELD_WEAR], 1, fields[FIELD_HEIGHT],
                  NO_LEAST, cells);
    }
    if (!keeper_returns(pass->keeper)) {
        roughen(pass, rock, hash_mix(incision.seed), strength * pass->doublings);
    }

    incision.slide_sweeps = SLIDE_SWEEPS;
    incision.least_area_m2 = LEAST_AREA * cell_m * cell_m;
    incision.most_area_m2 = GULLY_AREA_CELLS * cell_m * cell_m;
    incision.area_exponent = AREA_EXPONENT;
    incision.cutting = strength * FACTOR * cell_m / math_pow(incision.most_area_m2, AREA_EXPONENT);
    incision.spread_m2 = strength * SPREAD * cell_m * cell_m;
    const KeptLoop loop = {
        .steps = refine_steps(pass, STEPS),
        .arrays = {{"rock", rock->bodies, cells, KEPT_FLOATS},
                   {"broad_m", broad_m, refine_broad_cells(pass, HELD_WIDTH), KEPT_FLOATS}}};
    for (int step = 0; keeper_loop(pass->keeper, &loop, &step); step++) {
        rock_expose(pass, rock);
        incision_step(pass->device, pass->terrain, &incision);
        if ((step + 1) % STEPS_BETWEEN_HOLDS == 0 || step + 1 == loop.steps) {
            hold(pass, rock, broad_m);
        }
    }
    sharpen(pass, rock, saturate(2 * strength) * pass->doublings);
    drainage_restore(pass, saturate(4 * strength));
    if (record) {
        RUN_LIST(pass->device, wear_settle, cells, .ledger = LEDGER_OF(pass->terrain),
                 .height_m = fields[FIELD_HEIGHT]);
    }
}
