/* The import layer. */
#include "grid/field.h"
#include "stack/layer.h"

typedef struct {
    float scale, offset_m;
} Import;

static const Param PARAMS[] = {
    PARAM(Import, scale, PARAM_FLOAT, "1", -1e6, 1e6, "", "Multiplies the file's heights."),
    PARAM(Import, offset_m, PARAM_FLOAT, "0", -1e6, 1e6, "m", "Is then added to them."),
    {0},
};

static void import_field(const Pass *pass, Field field, const float *samples) {
    Device *device = pass->device;
    const Terrain *terrain = pass->terrain;
    const int mark = device_mark(device);
    const Grid grid = {.width = pass->files[0]->width,
                       .height = pass->files[0]->height,
                       .edges = terrain->grid.edges};
    const int cells = grid_cells(grid);
    float *values = DEVICE_NEW(device, float, cells);
    float *valid = DEVICE_NEW(device, float, cells);
    device_upload(device, values, samples, sizeof(float) * (size_t)cells);
    field_find_voids(device, values, valid, cells);
    if (field == FIELD_HEIGHT && terrain->valid) {
        field_bridge_voids(device, values, valid, grid);
        field_resample(device, terrain->valid, terrain->grid, valid, grid);
    }
    float *to = terrain->fields[field];
    field_resample(device, to, terrain->grid, values, grid);
    if (field != FIELD_HEIGHT) {
        /* Sediment is part of the height, and scales with it. Enlarging can undershoot 0. */
        const Import *import = pass->params;
        field_scale(device, to, field == FIELD_SEDIMENT ? fabsf(import->scale) : 1, 0,
                    grid_cells(terrain->grid));
    }
    device_release(device, mark);
}

static void run(const Pass *pass) {
    const Import *import = pass->params;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const float *samples = raster_channel(pass->files[0], FIELD_CHANNELS[field]);
        if (samples) {
            import_field(pass, field, samples);
            pass->terrain->has_history |= field != FIELD_HEIGHT;
        }
    }
    const int cells = grid_cells(pass->terrain->grid);
    float *height_m = pass->terrain->fields[FIELD_HEIGHT];
    float *offset_m = DEVICE_NEW(pass->device, float, cells);
    field_fill(pass->device, offset_m, import->offset_m, cells);
    field_add(pass->device, height_m, offset_m, import->scale, height_m, NO_LEAST, cells);
}

const LayerType IMPORT_LAYER = {
    .name = "import",
    .help = "A height file, stretched over the terrain. A state file brings its other fields too.",
    .example = "{ 'type': 'import', 'file': 'dem.tif', 'scale': 1.5 }",
    .params = PARAMS,
    .params_bytes = sizeof(Import),
    .generates = true,
    .files = {{"file", "A height file, relative to the preset.", .covers = true}},
    .run = run};
