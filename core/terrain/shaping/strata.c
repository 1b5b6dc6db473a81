/* The strata layer. */
#include "math/hash.h"
#include "terrain/shaping/beds_kernel.h"
#include "terrain/shaping/roughness.h"

typedef struct {
    float thickness_m, unevenness, dip_deg, strike_deg, hard_share, sharpness, fold_m, feature_m;
} Strata;

static const Param PARAMS[] = {
    PARAM(Strata, thickness_m, PARAM_FLOAT, "70", 0.01, 1e6, "m",
          "The mean thickness of a bed, measured straight down."),
    PARAM(Strata, unevenness, PARAM_FLOAT, "0.9", 0, 1, "", "How much the beds differ in that."),
    PARAM(Strata, dip_deg, PARAM_FLOAT, "8", 0, 85, "degrees", "How steeply the beds tilt."),
    PARAM(Strata, strike_deg, PARAM_FLOAT, "30", -360, 360, "degrees",
          "The compass direction in which they are level. They dip to the right of it."),
    PARAM(Strata, hard_share, PARAM_FLOAT, "0.65", 0, 1, "",
          "About the share of the beds that stand out as ledges."),
    PARAM(Strata, sharpness, PARAM_FLOAT, "0.45", 0, 1, "",
          "Each 0.2 makes the ledges twice as steep."),
    PARAM(Strata, fold_m, PARAM_FLOAT, "50", 0, 1e6, "m",
          "How far folds raise and lower the beds."),
    PARAM(Strata, feature_m, PARAM_FLOAT, "2000", 0.01, 1e8, "m", "The size of the largest folds."),
    {0},
};

/* Thin beds lie within the thick ones: this many to one, and this much less sharp. */
static const float THIN_BEDS = 3.3f;
static const float THIN_SHARPNESS = 0.6f;
/* Ledges come and go over this share of a fold. */
static const float PATCH_FOLDS = 0.35f;

static void run(const Pass *pass) {
    const Strata *strata = pass->params;
    const Grid grid = pass->terrain->grid;
    const Ground ground = GROUND_OF(pass->terrain);
    float *level_m = roughness_new(pass, 0, strata->feature_m, strata->fold_m);
    const float *patchiness = roughness_new(pass, 1, PATCH_FOLDS * strata->feature_m, 1);
    const Vec3 dip = vec3_scale(vec3_bearing((strata->strike_deg + 90) * RADIANS_PER_DEGREE, 0),
                                slope_of_degrees(strata->dip_deg));
    RUN_CELLS(pass->device, beds_tilt, grid, .level_m = level_m, .height_m = ground.height_m,
              .grid = grid, .dip_east = dip.x, .dip_north = dip.y);
    Beds beds = {.thickness_m = strata->thickness_m,
                 .unevenness = strata->unevenness,
                 .steepening = beds_steepening(strata->sharpness),
                 .soft_share = 1 - strata->hard_share};
    for (int set = 0; set < 2; set++) {
        beds.seed = hash1(pass->seed, 2 + set);
        RUN_CELLS(pass->device, ledges_cut, grid, .ground = ground, .level_m = level_m,
                  .patchiness = patchiness, .grid = grid, .beds = beds);
        beds.thickness_m /= THIN_BEDS;
        beds.steepening = beds_steepening(THIN_SHARPNESS * strata->sharpness);
    }
}

const LayerType STRATA_LAYER = {
    .name = "strata",
    .help = "Brings out tilted beds of rock, the hard ones as ledges.",
    .example = "{ 'type': 'strata', 'thickness_m': 90, 'dip_deg': 15, 'strike_deg': 60 }",
    .params = PARAMS,
    .params_bytes = sizeof(Strata),
    .run = run};
