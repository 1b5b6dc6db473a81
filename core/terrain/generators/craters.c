/* The craters layer. It lays them down an octave of size at a time, the largest first. */
#include "grid/field.h"
#include "terrain/generators/craters_kernel.h"
#include "terrain/generators/placing.h"
#include "terrain/shaping/roughness.h"

typedef struct {
    float largest_m, smallest_m, density, exponent;
    float depth, complex_m, age;
} Craters;

static const Param PARAMS[] = {
    PARAM(Craters, largest_m, PARAM_FLOAT, "2400", 0.01, 1e8, "m", "The greatest diameter."),
    PARAM(Craters, smallest_m, PARAM_FLOAT, "4", 0.01, 1e8, "m",
          "The least. Those finer than the cells are left out."),
    PARAM(Craters, density, PARAM_FLOAT, "0.5", 0, 1, "",
          "How crowded the largest are. At 1, each doubling of size covers a fifth of the ground."),
    PARAM(Craters, exponent, PARAM_FLOAT, "2.1", 0.5, 4, "",
          "The number wider than D falls as this power of D. Over 2, small ones are more crowded."),
    PARAM(Craters, depth, PARAM_FLOAT, "0.2", 0, 0.5, "",
          "A fresh bowl's depth over its diameter."),
    PARAM(Craters, complex_m, PARAM_FLOAT, "1000", 0.01, 1e8, "m",
          "Wider ones have flat floors, terraces and central peaks. On the Moon it is 15000."),
    PARAM(Craters, age, PARAM_FLOAT, "0.7", 0, 1, "", "How worn they are; at 0 all are fresh."),
    {0},
};

static bool check(const Json *json, cJSON *node, const char *path, void *params, Error *error) {
    const Craters *craters = params;
    return craters->smallest_m <= craters->largest_m ||
           FAIL_AT(json, node, path, error, "smallest_m (%g) is over largest_m (%g)",
                   (double)craters->smallest_m, (double)craters->largest_m);
}

/* As shares of the octave's largest diameter. */
static const float SCALLOP_SIZE = 0.22f;
static const float RUBBLE_SIZE = 0.07f;

static void octave_strike(const Pass *pass, craters_strike_args octave, int index,
                          float largest_m) {
    Device *device = pass->device;
    const Craters *craters = pass->params;
    const int mark = device_mark(device);
    const int cells = grid_cells(octave.grid);
    const Fractal scallops = {.feature_m = SCALLOP_SIZE * largest_m, .octaves = 4, .gain = 0.45f};
    const Fractal rubble = {.feature_m = RUBBLE_SIZE * largest_m, .octaves = 8, .gain = 0.45f};
    float *before_m = field_new_copy(device, octave.height_m, cells);
    octave.before_m = before_m;
    octave.scallops = noise_new(pass, 3 * index, scallops, 1);
    octave.rubble = noise_new(pass, 3 * index + 1, rubble, 1);
    octave.lattice = lattice_over(octave.grid, LATTICE_SQUARE, CRATER_REACH * largest_m / 2,
                                  hash1(pass->seed, 3 * index + 2));
    octave.smallest_m = maxf(largest_m / 2, craters->smallest_m);
    octave.rarest = math_pow(octave.smallest_m / largest_m, craters->exponent);
    device_run(device, &craters_strike, &octave, octave.grid.width, octave.grid.height);
    device_release(device, mark);
}

static void run(const Pass *pass) {
    const Craters *craters = pass->params;
    const Terrain *terrain = pass->terrain;
    const Grid grid = terrain->grid;
    craters_strike_args octave = {.height_m = terrain->fields[FIELD_HEIGHT],
                                  .sediment_m = terrain->fields[FIELD_SEDIMENT],
                                  .snow_m = terrain->fields[FIELD_SNOW],
                                  .surface_age = DEVICE_NEW(pass->device, float, grid_cells(grid)),
                                  .grid = grid,
                                  .chance = craters->density,
                                  .exponent = craters->exponent,
                                  .depth = craters->depth,
                                  .complex_m = craters->complex_m,
                                  .wear = craters->age};
    field_fill(pass->device, octave.surface_age, ORIGINAL_AGE, grid_cells(grid));
    const float unseen_m = UNSEEN_CRATER_CELLS * grid_cell_most_m(grid);
    const float side_m = minf(grid_side_x_m(grid), grid_side_y_m(grid));
    float largest_m = craters->largest_m;
    for (int index = 0; largest_m >= craters->smallest_m && largest_m > unseen_m; index++) {
        /* On a wrapping map, craters that would reach round to themselves are left out. */
        if (grid.edges != EDGES_WRAP || CRATER_REACH * largest_m / 2 <= side_m) {
            octave_strike(pass, octave, index, largest_m);
        }
        largest_m /= 2;
        octave.chance = minf(octave.chance * math_exp2(craters->exponent - 2), 1);
    }
}

const LayerType CRATERS_LAYER = {
    .name = "craters",
    .help = "Impact craters of all sizes and ages, struck into the ground and each other.",
    .example = "{ 'type': 'craters', 'largest_m': 3000, 'density': 0.3, 'age': 0.4 }",
    .params = PARAMS,
    .params_bytes = sizeof(Craters),
    .keeps = FIELD_BIT(FIELD_WATER) | FIELD_BIT(FIELD_WEAR) | FIELD_BIT(FIELD_DEPOSIT),
    .check = check,
    .run = run};
