/* The blur layer. */
#include "grid/field.h"
#include "stack/layer.h"
#include "terrain/shaping/gaussian.h"

typedef struct {
    float radius_m;
} Blur;

static const Param PARAMS[] = {
    PARAM(Blur, radius_m, PARAM_FLOAT, "60", 0, 1e8, "m", "The Gaussian's standard deviation."),
    {0},
};

static void run(const Pass *pass) {
    const Blur *blur = pass->params;
    const Terrain *terrain = pass->terrain;
    const Field last = terrain->has_history ? FIELD_SNOW : FIELD_HEIGHT;
    for (Field f = FIELD_HEIGHT; f <= last; f++) {
        float *field = terrain->fields[f];
        gaussian_smooth(pass->device, field, field, terrain->grid, blur->radius_m);
        if (f != FIELD_HEIGHT) {
            field_scale(pass->device, field, 1, 0, grid_cells(terrain->grid));
        }
    }
}

const LayerType BLUR_LAYER = {.name = "blur",
                              .help = "Smooths the ground, and the sediment and snow on it.",
                              .example = "{ 'type': 'blur', 'radius_m': 120 }",
                              .params = PARAMS,
                              .params_bytes = sizeof(Blur),
                              .run = run};
