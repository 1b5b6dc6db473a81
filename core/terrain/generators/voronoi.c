/* The voronoi layer. */
#include "stack/layer.h"
#include "terrain/generators/voronoi_kernel.h"

typedef struct {
    VoronoiValue value;
    float feature_m, height_m, jitter, tilt_deg, bevel_m;
} Voronoi;

static const char *const VALUES[] = {"cells", "center", "border", NULL};

static const Param PARAMS[] = {
    PARAM(Voronoi, value, PARAM_CHOICE, "\"cells\"", 0, 0, "",
          "A random height for each cell, the distance to its centre (pits), or that to its "
          "border (pyramids).",
          .choices = VALUES),
    PARAM(Voronoi, feature_m, PARAM_FLOAT, "1200", 0.01, 1e8, "m", "The width of a cell."),
    PARAM(Voronoi, height_m, PARAM_FLOAT, "400", -1e6, 1e6, "m",
          "Heights lie mostly from 0 to this."),
    PARAM(Voronoi, jitter, PARAM_FLOAT, "1", 0, 1, "",
          "How irregular the cells are; 0 is a honeycomb."),
    PARAM(Voronoi, tilt_deg, PARAM_FLOAT, "0", 0, 80, "degrees",
          "Slants each cell its own way, by up to this."),
    PARAM(Voronoi, bevel_m, PARAM_FLOAT, "60", 0, 1e8, "m",
          "About half the width of the step between two cells; at most a quarter of a cell."),
    {0},
};

/* A wider bevel would draw on centres beyond those that the kernel visits. */
static const float WIDEST_BEVEL = 0.25f;

static void run(const Pass *pass) {
    const Voronoi *voronoi = pass->params;
    const Grid grid = pass->terrain->grid;
    /* A step narrower than the samples would come out jagged. */
    const float bevel_m = maxf(voronoi->bevel_m, grid_cell_m(grid));
    RUN_CELLS(pass->device, voronoi_fill, grid, .height_m = pass->terrain->fields[FIELD_HEIGHT],
              .grid = grid,
              .lattice = lattice_over(grid, LATTICE_TRIANGULAR, voronoi->feature_m, pass->seed),
              .value = voronoi->value, .jitter = voronoi->jitter,
              .bevel = minf(bevel_m / voronoi->feature_m, WIDEST_BEVEL),
              .relief_m = voronoi->height_m,
              .tilt_m = slope_of_degrees(voronoi->tilt_deg) * voronoi->feature_m);
}

const LayerType VORONOI_LAYER = {
    .name = "voronoi",
    .help = "Polygonal cells: level or slanted blocks, pits, or pyramids.",
    .example = "{ 'type': 'voronoi', 'feature_m': 900, 'height_m': 200, 'tilt_deg': 15 }",
    .params = PARAMS,
    .params_bytes = sizeof(Voronoi),
    .blend = BLEND_ADD,
    .generates = true,
    .run = run};
