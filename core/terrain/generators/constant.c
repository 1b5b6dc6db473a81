/* The constant layer. */
#include "grid/field.h"
#include "stack/layer.h"

typedef struct {
    float height_m;
} Constant;

static const Param PARAMS[] = {
    PARAM(Constant, height_m, PARAM_FLOAT, "0", -1e6, 1e6, "m", "The height everywhere."),
    {0},
};

static void run(const Pass *pass) {
    const Constant *constant = pass->params;
    field_fill(pass->device, pass->terrain->fields[FIELD_HEIGHT], constant->height_m,
               grid_cells(pass->terrain->grid));
}

const LayerType CONSTANT_LAYER = {
    .name = "constant",
    .help = "Level ground. With a mask or another blend it levels, lifts or floors what is there.",
    .example = "{ 'type': 'constant', 'height_m': 700, 'blend': 'max' }",
    .params = PARAMS,
    .params_bytes = sizeof(Constant),
    .generates = true,
    .run = run};
