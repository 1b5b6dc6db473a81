/* Blows the sand on a grid that suits the wavelength, and brings it back a doubling at a time. */
#include "terrain/erosion/wind_dunes.h"

#include "grid/field.h"
#include "grid/reduce.h"
#include "math/elementary.h"
#include "math/hash.h"
#include "terrain/erosion/coarse_grid.h"
#include "terrain/erosion/wind_kernel.h"
#include "terrain/layers/fractal.h"

enum { SEED_REAL, SEED_IMAGINARY, SEED_BENDS, SEED_HEIGHTS, SEED_GUSTS };

/* Cells to a wavelength. With fewer than the least, a slip face would vanish. */
enum { USUAL_CELLS = 32, LEAST_CELLS = 20 };

/* In cells. A hop of one length and one spread in all directions hides the grid. */
static const float HOP_LENGTH = 0.8f;
static const float HOP_VARIANCE = 0.25f;
static const float DUNE_SPEED = 0.07f; /* in a step */

/* Creep joins a ridge along its length. Before sharpening, it takes out the ringing of enlargement.
 */
static const float CREEP = 0.008f;
static const float SMOOTHING_CREEP = 0.1f;
static const float SETTLING_CREEP = 0.004f;

/* In wavelengths. */
static const float FIRST_HEIGHT = 0.15f;
static const float YEAR_TRAVEL = 0.2f; /* while each wind has its turn */

enum { SETTLING_SLIDES = 16, SMOOTHING_SLIDES = 2, SHARPENING_ROUNDS = 2, SHARPENING_SLIDES = 6 };

/* The wind blows for one part in so many before the dunes start, to find where there is shelter. */
enum { FIRST_PART = 7 };

/* The sand is in the first buffer. */
typedef struct {
    Device *device;
    const Dunes *dunes;
    Sands sands;
    float *buffers_m[2];
} Desert;

static float *field_new(const Desert *desert) {
    return DEVICE_NEW(desert->device, float, grid_cells(desert->sands.bed_grid));
}

static Desert desert_of(Device *device, const Dunes *dunes, Grid grid, float *sand_m,
                        const float *bed_m) {
    return (Desert){.device = device,
                    .dunes = dunes,
                    .sands = {sand_m, bed_m, grid, grid},
                    .buffers_m = {sand_m, DEVICE_NEW(device, float, grid_cells(grid))}};
}

static void buffers_swap(Desert *desert) {
    float *written_m = desert->buffers_m[1];
    desert->buffers_m[1] = desert->buffers_m[0];
    desert->buffers_m[0] = written_m;
    desert->sands.sand_m = written_m;
}

static void slide(Desert *desert, int sweeps, float creep) {
    for (int sweep = 0; sweep < sweeps; sweep++) {
        RUN_CELLS(desert->device, sand_slide, desert->sands.sand_grid, .to_m = desert->buffers_m[1],
                  .sands = desert->sands, .repose_slope = desert->dunes->repose_slope,
                  .creep = creep);
        buffers_swap(desert);
    }
}

static void sum_restore(Device *device, float *sand_m, int cells, double sum_m) {
    const double found_m = field_sum(device, sand_m, cells);
    field_scale(device, sand_m, found_m > 1e-6 * sum_m ? (float)(sum_m / found_m) : 1, 0, cells);
}

static float *noise_new(const Desert *desert, int seed, float feature_m, float middle,
                        float amplitude) {
    const Fractal fractal = {.feature_m = feature_m, .octaves = 2, .gain = 0.35f, .lacunarity = 2};
    return fractal_new(desert->device, desert->sands.sand_grid, &fractal,
                       hash1(desert->dunes->seed, seed), middle, amplitude);
}

/* Towards the east and the south. */
static Gradient downwind(float from_deg) {
    return (Gradient){-math_sin(from_deg * RADIANS_PER_DEGREE),
                      math_cos(from_deg * RADIANS_PER_DEGREE)};
}

/* Ridges lie so that the most sand crosses them, either way (Rubin and Hunter 1987). */
static Gradient across_ridges(const Dunes *dunes) {
    float best_deg = 0;
    float most = 0;
    for (int turn_deg = 0; turn_deg < 360; turn_deg++) {
        const float from_deg = dunes->seasons[0].from_deg + (float)turn_deg;
        float crossing = 0;
        for (int i = 0; i < dunes->season_count; i++) {
            const float along =
                math_cos((dunes->seasons[i].from_deg - from_deg) * RADIANS_PER_DEGREE);
            /* Of two opposite ways, the one that more sand takes. */
            crossing += dunes->seasons[i].share * fmaf(0.01f, along, fabsf(along));
        }
        best_deg = crossing > most ? from_deg : best_deg;
        most = maxf(crossing, most);
    }
    return downwind(best_deg);
}

/* Dunes take centuries to reach their spacing by merging, so they start at it. */
static void ruffle(const Desert *desert, const float *shelter_m, float wavelength_m) {
    Device *device = desert->device;
    const int mark = device_mark(device);
    const Grid grid = desert->sands.sand_grid;
    const float variation = desert->dunes->variation;
    const Gradient across = across_ridges(desert->dunes);
    const float width = (float)grid.width;
    const float height = (float)grid.height;
    sand_ruffle_args args = {
        .sand_m = desert->buffers_m[0],
        .shelter_m = shelter_m,
        .turns_x = floorf(across.x * width * grid.cell_x_m / wavelength_m + 0.5f) / width,
        .turns_y = floorf(across.y * height * grid.cell_y_m / wavelength_m + 0.5f) / height,
        .height_m = FIRST_HEIGHT * wavelength_m};
    args.real = noise_new(desert, SEED_REAL, 2 * wavelength_m, 0.5f * (1 - variation), 1);
    args.imaginary = noise_new(desert, SEED_IMAGINARY, 2 * wavelength_m, 0, 1);
    args.bends = noise_new(desert, SEED_BENDS, 0.9f * wavelength_m, 0, 0.5f * variation);
    args.heights = noise_new(desert, SEED_HEIGHTS, 1.2f * wavelength_m, 0, 1);
    const double sum_m = field_sum(device, args.sand_m, grid_cells(grid));
    device_run(device, &sand_ruffle, &args, grid.width, grid.height);
    sum_restore(device, args.sand_m, grid_cells(grid), sum_m);
    device_release(device, mark);
}

static void hop_spread(float shares[3], float mean) {
    shares[0] = 0.5f * (HOP_VARIANCE + mean * (mean - 1));
    shares[2] = 0.5f * (HOP_VARIANCE + mean * (mean + 1));
    shares[1] = 1 - (shares[0] + shares[2]);
}

/* `year` runs from 0 to 1. */
static SandHop hop_at(const Dunes *dunes, Grid grid, float year) {
    int season = 0;
    for (; season + 1 < dunes->season_count && year >= dunes->seasons[season].share; season++) {
        year -= dunes->seasons[season].share;
    }
    const Gradient way = downwind(dunes->seasons[season].from_deg);
    SandHop hop = {.length_m = HOP_LENGTH * grid_cell_least_m(grid)};
    hop_spread(hop.x, way.x * hop.length_m / grid.cell_x_m);
    hop_spread(hop.y, way.y * hop.length_m / grid.cell_y_m);
    return hop;
}

static void blow(Desert *desert, float wavelength_m) {
    Device *device = desert->device;
    const Dunes *dunes = desert->dunes;
    const Grid grid = desert->sands.sand_grid;
    const int cells = grid_cells(grid);
    const float *gusts =
        noise_new(desert, SEED_GUSTS, 1.5f * wavelength_m, 1, 0.4f * dunes->variation);
    float *fields[6];
    for (int i = 0; i < 6; i++) {
        fields[i] = field_new_filled(device, 0, cells);
    }
    const SandAir airs[2] = {{fields[0], fields[1], fields[2]}, {fields[3], fields[4], fields[5]}};
    const float wavelength = minf(wavelength_m / grid_cell_m(grid), USUAL_CELLS);
    const int steps = 1 + floor_to_int(dunes->travel * wavelength / DUNE_SPEED);
    const float years = maxf(floorf(dunes->travel / YEAR_TRAVEL), 1);
    const KeptLoop loop = {.steps = steps,
                           .is_paired = true,
                           .arrays = {{"sand_m", desert->buffers_m[0], cells, KEPT_FLOATS},
                                      {"load_m", airs[0].load_m, cells, KEPT_FLOATS},
                                      {"shelter_m", airs[0].shelter_m, cells, KEPT_FLOATS},
                                      {"ahead_m", airs[0].ahead_m, cells, KEPT_FLOATS}}};
    for (int step = 0; keeper_loop(dunes->keeper, &loop, &step); step++) {
        if (step == steps / FIRST_PART) {
            ruffle(desert, airs[step % 2].shelter_m, wavelength_m);
        }
        const float time = years * (float)step / (float)steps;
        RUN_CELLS(device, sand_blow, grid, .to_m = desert->buffers_m[1], .to = airs[(step + 1) % 2],
                  .from = airs[step % 2], .sands = desert->sands, .gusts = gusts,
                  .hop = hop_at(dunes, grid, time - floorf(time)),
                  .per_wavelength_m = 1 / wavelength_m);
        buffers_swap(desert);
        slide(desert, 1, CREEP);
    }
    field_add(device, desert->buffers_m[0], desert->buffers_m[0], 1, airs[steps % 2].load_m, 0,
              cells);
    slide(desert, SETTLING_SLIDES, SETTLING_CREEP);
}

static void desert_leave(const Desert *desert, float *sand_m) {
    if (desert->buffers_m[0] != sand_m) {
        device_copy(desert->device, sand_m, desert->buffers_m[0],
                    grid_cells(desert->sands.bed_grid));
    }
}

void dunes_sharpen(Device *device, const Dunes *dunes, Grid grid, float *sand_m,
                   const float *bed_m) {
    const int mark = device_mark(device);
    Desert desert = desert_of(device, dunes, grid, sand_m, bed_m);
    float *surface_m = field_new(&desert);
    slide(&desert, SMOOTHING_SLIDES, SMOOTHING_CREEP);
    for (int round = 0; round < SHARPENING_ROUNDS; round++) {
        field_add(device, surface_m, bed_m, 1, desert.sands.sand_m, NO_LEAST, grid_cells(grid));
        RUN_CELLS(device, brinks_sharpen, grid, .to_m = desert.buffers_m[1], .surface_m = surface_m,
                  .sand_m = desert.sands.sand_m, .grid = grid, .repose_slope = dunes->repose_slope);
        buffers_swap(&desert);
        slide(&desert, SHARPENING_SLIDES, 0);
    }
    desert_leave(&desert, sand_m);
    device_release(device, mark);
}

static void dunes_blow(Device *device, const Dunes *dunes, Grid grid, float *sand_m,
                       const float *bed_m) {
    const float wavelength_m = maxf(dunes->wavelength_m, LEAST_CELLS * grid_cell_most_m(grid));
    Desert desert = desert_of(device, dunes, grid, sand_m, bed_m);
    desert.sands.sand_grid.edges = grid.edges == EDGES_CLOSED ? EDGES_CLOSED : EDGES_WRAP;
    blow(&desert, wavelength_m);
    desert_leave(&desert, sand_m);
}

static void dunes_enlarge(Device *device, const Dunes *dunes, Grid grid, Grid coarse, float *sand_m,
                          const float *bed_m) {
    const int cells = grid_cells(coarse);
    float *coarse_sand_m = DEVICE_NEW(device, float, cells);
    float *coarse_ground_m = DEVICE_NEW(device, float, cells);
    field_resample(device, coarse_sand_m, coarse, sand_m, grid);
    field_resample(device, coarse_ground_m, coarse, bed_m, grid);
    dunes_build(device, dunes, coarse, coarse_sand_m, coarse_ground_m);
    field_add(device, coarse_ground_m, coarse_ground_m, 1, coarse_sand_m, NO_LEAST, cells);
    float *surface_m = DEVICE_NEW(device, float, grid_cells(grid));
    field_resample(device, sand_m, grid, coarse_sand_m, coarse);
    field_resample(device, surface_m, grid, coarse_ground_m, coarse);
    RUN_LIST(device, sand_drape, grid_cells(grid), .sand_m = sand_m, .surface_m = surface_m,
             .bed_m = bed_m);
}

void dunes_build(Device *device, const Dunes *dunes, Grid grid, float *sand_m, const float *bed_m) {
    const int mark = device_mark(device);
    const double sum_m = field_sum(device, sand_m, grid_cells(grid));
    const float cell_m = grid_cell_most_m(grid);
    const Grid coarse =
        coarse_grid(grid, clampf(dunes->wavelength_m / USUAL_CELLS, cell_m, 2 * cell_m));
    if (grid_cells(coarse) < grid_cells(grid)) {
        dunes_enlarge(device, dunes, grid, coarse, sand_m, bed_m);
    } else {
        dunes_blow(device, dunes, grid, sand_m, bed_m);
    }
    dunes_sharpen(device, dunes, grid, sand_m, bed_m);
    sum_restore(device, sand_m, grid_cells(grid), sum_m);
    device_release(device, mark);
}
