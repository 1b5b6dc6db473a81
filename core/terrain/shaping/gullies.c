/* The gullies layer. */
#include "grid/field.h"
#include "math/hash.h"
#include "terrain/layers/fractal.h"
#include "terrain/shaping/furrows_kernel.h"
#include "terrain/shaping/gaussian.h"
#include "terrain/shaping/roughness.h"

typedef struct {
    float spacing_m, depth_m;
    int octaves;
    float gain, branching, slope_deg, smoothing;
} Gullies;

static const Param PARAMS[] = {
    PARAM(Gullies, spacing_m, PARAM_FLOAT, "800", 0.01, 1e8, "m",
          "How far apart the largest gullies are."),
    PARAM(Gullies, depth_m, PARAM_FLOAT, NULL, 0, 1e6, "m",
          "From their floors to the spurs between them. Without it, a fifth of the spacing."),
    PARAM(Gullies, octaves, PARAM_INT, "6", 1, 12, "", "How many sizes, each half the last."),
    PARAM(Gullies, gain, PARAM_FLOAT, "0.45", 0, 1, "", "The depth of each size over the last."),
    PARAM(Gullies, branching, PARAM_FLOAT, "1.4", 0, 2, "",
          "How widely small gullies fan out from large ones. At 0 all run side by side."),
    PARAM(Gullies, slope_deg, PARAM_FLOAT, "18", 0.1, 80, "degrees",
          "On gentler ground than this they fade."),
    PARAM(Gullies, smoothing, PARAM_FLOAT, "0.6", 0, 1, "",
          "How much of the ground's own roughness, at their sizes, they replace."),
    {0},
};

/* All as shares of the spacing. */
static const float USUAL_DEPTH = 0.2f;
static const float STEERING_BLUR = 0.2f;
static const float BROAD_BLUR = 0.45f;
static const float CREST_STAND = 0.025f;
static const float VIGOUR_FEATURE = 1.5f;
static const float SWAY = 0.15f;
/* A wave needs about this many times the cells that an octave of noise does. */
static const float WAVE_LATTICES = 3;

/* Each size sways this many times as far, in its own spacings, as the last. */
static const float SWAY_GAIN = 1.5f;

static int32_t period_of(float lattice_m, float cell_m, int size) {
    return maxi(1, floor_to_int((float)size * cell_m / lattice_m + 0.5f));
}

static void lattice_lay(furrows_add_args *octave, Grid grid, float lattice_m) {
    octave->steps_x = grid.cell_x_m / lattice_m;
    octave->steps_y = grid.cell_y_m / lattice_m;
    if (grid.edges == EDGES_WRAP) {
        octave->period_x = period_of(lattice_m, grid.cell_x_m, grid.width);
        octave->period_y = period_of(lattice_m, grid.cell_y_m, grid.height);
        octave->steps_x = (float)octave->period_x / (float)grid.width;
        octave->steps_y = (float)octave->period_y / (float)grid.height;
    }
    octave->aspect = (grid.cell_y_m / octave->steps_y) / (grid.cell_x_m / octave->steps_x);
}

static void run(const Pass *pass) {
    Device *device = pass->device;
    const Gullies *gullies = pass->params;
    const Grid grid = pass->terrain->grid;
    const int cells = grid_cells(grid);
    const Ground ground = GROUND_OF(pass->terrain);
    Furrows furrows;
    furrows.slope_x = DEVICE_NEW(device, float, cells);
    furrows.slope_y = DEVICE_NEW(device, float, cells);
    furrows.freedom = DEVICE_NEW(device, float, cells);
    furrows.stand = DEVICE_NEW(device, float, cells);
    float *change_m = DEVICE_NEW(device, float, cells);

    const int mark = device_mark(device);
    float *smooth_m = DEVICE_NEW(device, float, cells);
    float *broad_m = DEVICE_NEW(device, float, cells);
    gaussian_smooth(device, smooth_m, ground.height_m, grid, STEERING_BLUR * gullies->spacing_m);
    gaussian_smooth(device, broad_m, ground.height_m, grid, BROAD_BLUR * gullies->spacing_m);
    RUN_CELLS(device, furrows_begin, grid, .furrows = furrows, .smooth_m = smooth_m,
              .broad_m = broad_m, .grid = grid, .full_slope = slope_of_degrees(gullies->slope_deg),
              .stand_m = CREST_STAND * gullies->spacing_m);
    field_add(device, change_m, smooth_m, -1, ground.height_m, NO_LEAST, cells);
    field_scale(device, change_m, gullies->smoothing, NO_LEAST, cells);
    device_release(device, mark);

    furrows_add_args octave = {.furrows = furrows,
                               .change_m = change_m,
                               .roughness = swell_new(pass, 0, VIGOUR_FEATURE * gullies->spacing_m),
                               .turning = gullies->branching,
                               .sway = SWAY};
    float spacing_m = gullies->spacing_m;
    float depth_m = isnan(gullies->depth_m) ? USUAL_DEPTH * spacing_m : gullies->depth_m;
    for (int o = 0; o < gullies->octaves && fractal_seen(grid, spacing_m / WAVE_LATTICES) > 0;
         o++) {
        lattice_lay(&octave, grid, WAVES_A_STEP * spacing_m);
        octave.seed = hash1(pass->seed, 1 + o);
        octave.amplitude_m = 0.5f * depth_m * fractal_seen(grid, spacing_m / WAVE_LATTICES);
        device_run(device, &furrows_add, &octave, grid.width, grid.height);
        spacing_m /= 2;
        octave.sway *= SWAY_GAIN;
        depth_m *= gullies->gain;
    }
    RUN_LIST(device, furrows_cut, cells, .ground = ground, .change_m = change_m);
}

const LayerType GULLIES_LAYER = {
    .name = "gullies",
    .help = "Draws branching gullies and spurs down the slopes, without simulating water.",
    .example = "{ 'type': 'gullies', 'spacing_m': 700, 'depth_m': 120 }",
    .params = PARAMS,
    .params_bytes = sizeof(Gullies),
    .run = run};
