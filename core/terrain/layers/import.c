/* The import layer. */
#include "grid/field.h"
#include "stack/state_file.h"

typedef struct {
    float scale, offset_m;
    bool deterrace;
} Import;

static const Param PARAMS[] = {
    PARAM(Import, scale, PARAM_FLOAT, "1", -1e6, 1e6, "", "Multiplies the file's heights."),
    PARAM(Import, offset_m, PARAM_FLOAT, "0", -1e6, 1e6, "m", "Is then added to them."),
    PARAM(
        Import, deterrace, PARAM_BOOL, "false", 0, 0, "",
        "Smooths the stairs of 8-bit or whole-metre heights, moving each by at most half a step."),
    {0},
};

static void level_scale(const Pass *pass) {
    const Import *import = pass->params;
    Terrain *terrain = pass->terrain;
    const int mark = device_mark(pass->device);
    const int cells = grid_cells(terrain->grid);
    float *height_m = terrain->fields[FIELD_HEIGHT];
    float *offset_m = field_new_filled(pass->device, import->offset_m, cells);
    field_add(pass->device, height_m, offset_m, import->scale, height_m, NO_LEAST, cells);
    /* Sediment is part of the height, and scales with it. */
    if (raster_channel(pass->files[0], FIELD_CHANNELS[FIELD_SEDIMENT])) {
        field_scale(pass->device, terrain->fields[FIELD_SEDIMENT], fabsf(import->scale), 0, cells);
    }
    terrain->is_bridged = false;
    const Sea sea = terrain->grid.sea;
    terrain->grid.sea = sea.present && import->scale > 0
                            ? (Sea){true, fmaf(import->scale, sea.level_m, import->offset_m)}
                            : (Sea){0};
    device_release(pass->device, mark);
}

/* The least difference between neighbours in a row or a column. NaN never counts. */
static float terrace_height_m(const Raster *file) {
    const float *samples = file->channels[0].samples;
    const size_t width = (size_t)file->width;
    float least_m = INFINITY;
    for (size_t i = 1; i < raster_cell_count(file); i++) {
        const float across_m = fabsf(samples[i] - samples[i - 1]);
        const float down_m = i < width ? 0 : fabsf(samples[i] - samples[i - width]);
        least_m = across_m > 0 && across_m < least_m ? across_m : least_m;
        least_m = down_m > 0 && down_m < least_m ? down_m : least_m;
    }
    return isfinite(least_m) ? least_m : 0;
}

static void run_levels(const Pass *passes, int count) {
    const Import *import = passes->params;
    state_import(
        passes, count,
        (StateImport){.terrace_m = import->deterrace ? terrace_height_m(passes->files[0]) : 0});
    for (int l = 0; l < count && (import->scale != 1 || import->offset_m != 0); l++) {
        level_scale(&passes[l]);
    }
}

const LayerType IMPORT_LAYER = {
    .name = "import",
    .help = "A height file, stretched over the terrain. A state file brings its other fields too.",
    .example = "{ 'type': 'import', 'file': 'dem.tif', 'scale': 1.5 }",
    .params = PARAMS,
    .params_bytes = sizeof(Import),
    .generates = true,
    .files = {{"file", "A height file, relative to the preset.", .covers = true}},
    .run_levels = run_levels};
