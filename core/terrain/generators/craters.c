/* The craters layer. It lays them down an octave of size at a time, the largest first. */
#include "grid/field.h"
#include "stack/layer.h"
#include "terrain/generators/craters_kernel.h"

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

static void run(const Pass *pass) {
    Device *device = pass->device;
    const Craters *craters = pass->params;
    const Terrain *terrain = pass->terrain;
    const Grid grid = terrain->grid;
    const int cells = grid_cells(grid);
    float *before_m = DEVICE_NEW(device, float, cells);
    craters_strike_args octave = {.height_m = terrain->fields[FIELD_HEIGHT],
                                  .sediment_m = terrain->fields[FIELD_SEDIMENT],
                                  .snow_m = terrain->fields[FIELD_SNOW],
                                  .surface_age = DEVICE_NEW(device, float, cells),
                                  .before_m = before_m,
                                  .grid = grid,
                                  .exponent = craters->exponent,
                                  .depth = craters->depth,
                                  .complex_m = craters->complex_m,
                                  .wear = craters->age};
    field_fill(device, octave.surface_age, ORIGINAL_AGE, cells);
    const float cell_m = maxf(grid.cell_x_m, grid.cell_y_m);
    const float side_m =
        minf((float)grid.width * grid.cell_x_m, (float)grid.height * grid.cell_y_m);
    float chance = craters->density;
    float largest_m = craters->largest_m;
    for (int o = 0; largest_m >= craters->smallest_m && largest_m > UNSEEN_CRATER_CELLS * cell_m;
         o++) {
        /* On a wrapping map, a crater that would reach round to itself is left out. */
        if (grid.edges != EDGES_WRAP || CRATER_REACH * largest_m / 2 <= side_m) {
            octave.lattice = lattice_over(grid, LATTICE_SQUARE, CRATER_REACH * largest_m / 2,
                                          hash1(pass->seed, o));
            octave.largest_m = largest_m;
            octave.smallest_m = maxf(largest_m / 2, craters->smallest_m);
            octave.chance = chance;
            device_copy(device, before_m, octave.height_m, cells);
            device_run(device, &craters_strike, &octave, grid.width, grid.height);
        }
        largest_m /= 2;
        chance = minf(chance * math_exp2(craters->exponent - 2), 1);
    }
}

const LayerType CRATERS_LAYER = {
    .name = "craters",
    .help = "Impact craters of all sizes and ages, struck into the ground and each other.",
    .example = "{ 'type': 'craters', 'largest_m': 3000, 'density': 0.3, 'age': 0.4 }",
    .params = PARAMS,
    .params_bytes = sizeof(Craters),
    .check = check,
    .run = run};
