/* The droplet layer. */
#include "math/hash.h"
#include "stack/layer.h"
#include "terrain/erosion/rain.h"

typedef struct {
    int droplets;
    float travel_m, radius_m, capacity_m, rain_m;
    float inertia, erosion, deposition, hardness, detail;
} DropletLayer;

static const Param PARAMS[] = {
    PARAM(DropletLayer, droplets, PARAM_INT, "200000", 0, 1e8, "",
          "How many fall on the base grid. From about one to two cells up, more make it smoother "
          "and not stronger."),
    PARAM(DropletLayer, travel_m, PARAM_FLOAT, "1200", 0.01, 1e7, "m",
          "How far one runs before it dries up; at least 8 cells and at most 256."),
    PARAM(DropletLayer, radius_m, PARAM_FLOAT, "50", 0, 1e6, "m",
          "Of the brush with which it takes and lays ground; at least 1 cell and at most 2.5."),
    PARAM(DropletLayer, capacity_m, PARAM_FLOAT, "2", 0, 1000, "m",
          "The strength: the depth of ground that the whole rain can carry on a steep slope."),
    PARAM(DropletLayer, rain_m, PARAM_FLOAT, "0.01", 0, 1000, "m",
          "The depth of rain, for the water map."),
    PARAM(DropletLayer, inertia, PARAM_FLOAT, "0.3", 0, 0.99, "", "How much it keeps its heading."),
    PARAM(DropletLayer, erosion, PARAM_FLOAT, "0.2", 0, 1, "",
          "The share of its spare capacity that it fills in a step."),
    PARAM(DropletLayer, deposition, PARAM_FLOAT, "0.2", 0, 1, "",
          "The share of its excess load that it drops in a step."),
    PARAM(DropletLayer, hardness, PARAM_FLOAT, "0.3", 0, 1, "",
          "Of the bedrock: at 0 it wears like sediment, and at 1 not at all."),
    PARAM(DropletLayer, detail, PARAM_FLOAT, "1", 0, 4, "", "The depth of rills on finer levels."),
    {0},
};

enum { LEAST_LIFETIME = 8, MOST_LIFETIME = 256, FINE_LIFETIME = 23 };
static const float MOST_DROPLETS_A_CELL = 64;
static const float FINE_DROPLETS_A_CELL = 0.375f;
static const float FINE_CAPACITY = 0.5f;

static Rain base_rain(const Pass *pass) {
    const DropletLayer *droplets = pass->params;
    const Grid grid = pass->base;
    return (Rain){.droplets_a_cell = minf((float)droplets->droplets / (float)grid_cells(grid),
                                          MOST_DROPLETS_A_CELL),
                  .lifetime = clampi(floor_to_int(droplets->travel_m / grid_cell_least_m(grid)),
                                     LEAST_LIFETIME, MOST_LIFETIME),
                  .radius_m = droplets->radius_m,
                  .capacity_m = droplets->capacity_m,
                  .rain_m = droplets->rain_m,
                  .inertia = droplets->inertia,
                  .erosion = droplets->erosion,
                  .deposition = droplets->deposition,
                  .hardness = droplets->hardness,
                  .seed = pass->seed,
                  .rain_mask = pass->controls[CONTROL_RAIN],
                  .hardness_mask = pass->controls[CONTROL_HARDNESS],
                  .keeper = pass->keeper};
}

/* The base's rain in miniature: a short, light shower that cuts rills between the coarser ones.
 * It moves too little to need holding in place, and that would emboss the rills on valley floors.
 */
static Rain fine_rain(const Pass *pass) {
    const DropletLayer *droplets = pass->params;
    const Grid grid = pass->terrain->grid;
    const float scale = grid_cell_least_m(grid) / grid_cell_least_m(pass->base);
    Rain rain = base_rain(pass);
    rain.droplets_a_cell = FINE_DROPLETS_A_CELL * maxf(pass->doublings, 0.1f);
    rain.lifetime = mini(rain.lifetime, FINE_LIFETIME);
    rain.radius_m *= scale;
    rain.capacity_m *= FINE_CAPACITY * scale * pass->doublings * droplets->detail;
    rain.rain_m *= scale * pass->doublings;
    rain.seed = hash1(pass->seed, grid.width);
    return rain;
}

static void run(const Pass *pass) {
    const DropletLayer *droplets = pass->params;
    if (droplets->droplets > 0 && (!pass->coarser || droplets->detail > 0)) {
        const Rain rain = pass->coarser ? fine_rain(pass) : base_rain(pass);
        rain_fall(pass->device, pass->terrain, &rain, NULL);
    }
}

const LayerType DROPLET_LAYER = {
    .name = "droplet",
    .help = "Raindrops cut rills into slopes, and lay what they carry down as fans and floors.",
    .example = "{ 'type': 'droplet', 'droplets': 100000, 'capacity_m': 15 }",
    .params = PARAMS,
    .params_bytes = sizeof(DropletLayer),
    .simulates = true,
    .controls = {[CONTROL_RAIN] = true, [CONTROL_HARDNESS] = true},
    .run = run};
