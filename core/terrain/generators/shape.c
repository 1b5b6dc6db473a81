/* The shape layer. */
#include "grid/field.h"
#include "terrain/generators/forms_kernel.h"
#include "terrain/generators/placing.h"
#include "terrain/shaping/roughness.h"

typedef struct {
    Form shape;
    double center_m[2], radius_m[2];
    float rotation_deg, height_m, top, roughness;
} ShapeLayer;

static const char *const FORMS[] = {"cone", "dome", "ridge", "plateau", NULL};

static const Param PARAMS[] = {
    PARAM(ShapeLayer, shape, PARAM_CHOICE, "\"cone\"", 0, 0, "",
          "A ridge's crest runs along its longer axis.", .choices = FORMS),
    CENTER_PARAM(ShapeLayer),
    PARAM(ShapeLayer, radius_m, PARAM_PAIR, "3000", 0.01, 1e8, "m",
          "To its foot: east and north, before it is turned."),
    ROTATION_PARAM(ShapeLayer),
    PARAM(ShapeLayer, height_m, PARAM_FLOAT, "1200", -1e6, 1e6, "m", "Under 0, it makes a hollow."),
    PARAM(ShapeLayer, top, PARAM_FLOAT, "0.6", 0, 0.99, "",
          "The share of the radius over which a plateau, or a ridge's crest, is level."),
    PARAM(ShapeLayer, roughness, PARAM_FLOAT, "0", 0, 1, "",
          "How far noise bends its outline and breaks up its flanks."),
    {0},
};

enum { NOISE_EAST, NOISE_NORTH, NOISE_CRAGS };

/* At full roughness, as shares of the shorter radius. */
static const float BEND = 0.35f;
static const float BEND_SIZE = 0.9f;
static const float CRAGS = 0.22f;
static const float CRAG_SIZE = 0.5f;

static void run(const Pass *pass) {
    const ShapeLayer *shape = pass->params;
    const Grid grid = pass->terrain->grid;
    const float x_m = (float)shape->radius_m[0];
    const float y_m = pair_second(shape->radius_m);
    const float least_m = minf(x_m, y_m);
    const Fractal bends = {.feature_m = BEND_SIZE * least_m, .octaves = 4, .gain = 0.4f};
    const Fractal crags = {
        .noise = NOISE_RIDGED, .feature_m = CRAG_SIZE * least_m, .octaves = 12, .gain = 0.5f};
    const float bend_m = shape->roughness * BEND * least_m;
    form_raise_args form = {.shares = heights_cleared(pass),
                            .east_m = noise_new(pass, NOISE_EAST, bends, bend_m),
                            .north_m = noise_new(pass, NOISE_NORTH, bends, bend_m),
                            .crags = noise_new(pass, NOISE_CRAGS, crags, shape->roughness * CRAGS),
                            .form = shape->shape,
                            .radius_x_m = x_m,
                            .radius_y_m = y_m,
                            .top = shape->top};
    const Copies copies = copies_of(grid, shape->center_m, shape->rotation_deg, x_m, y_m);
    copies_run(pass->device, &copies, &form_raise, &form, &form.placement);
    field_scale(pass->device, form.shares, shape->height_m, NO_LEAST, grid_cells(grid));
}

const LayerType SHAPE_LAYER = {
    .name = "shape",
    .help = "A cone, dome, ridge or plateau, exact or roughened.",
    .example = "{ 'type': 'shape', 'shape': 'plateau', 'radius_m': [3000, 1800], "
               "'rotation_deg': 30, 'height_m': 600, 'roughness': 0.5 }",
    .params = PARAMS,
    .params_bytes = sizeof(ShapeLayer),
    .blend = BLEND_ADD,
    .generates = true,
    .run = run};
