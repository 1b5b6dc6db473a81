/* Reads a preset's top level, and settles the size and extent of its grid. */
#include "stack/preset.h"

#include "base/param_type.h"
#include "io/summary.h"
#include "stack/mask_tree.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SIZE = 1024, DEFAULT_BASE_SIZE = 512, DEFAULT_EXTENT_M = 8000, DEFAULT_CELL_M = 10 };

static const double LEAST_CELL_M = 1e-4;
static const double MOST_EXTENT_M = 1e8;
static const double LEAST_RELIEFS_WIDE = 4;
static const char *const KINDS[] = {"terrain", NULL};
static const char *const EDGES[] = {"open", "closed", "wrap", NULL};

const Param SETTINGS_PARAMS[] = {
    PARAM(Settings, format, PARAM_INT, "1", 1, 1e6, "", "The version of the preset format."),
    PARAM(Settings, kind, PARAM_CHOICE, "\"terrain\"", 0, 0, "", "What it describes.",
          .choices = KINDS),
    PARAM(Settings, description, PARAM_TEXT, NULL, 0, 0, "", "A line for people."),
    PARAM(Settings, extends, PARAM_TEXT, NULL, 0, 0, "", "Another preset, which this one changes."),
    PARAM(Settings, seed, PARAM_SEED, "1", 0, UINT32_MAX, "", "The source of all randomness."),
    PARAM(Settings, size, PARAM_PAIR, NULL, 1, RASTER_MAX_SIDE, "samples",
          "The longer side, or both. Without it, the first file's, or 1024."),
    PARAM(Settings, extent_m, PARAM_PAIR, NULL, 0.01, 1e8, "m",
          "From west to east, or both ways. Without it, the first file's, or 8000."),
    PARAM(Settings, base_size, PARAM_INT, NULL, 0, RASTER_MAX_SIDE, "samples",
          "The longer side of the grid on which large forms are simulated; 0 simulates at the full "
          "size. Without it 512, or the size of a smaller file."),
    PARAM(Settings, edges, PARAM_CHOICE, "\"open\"", 0, 0, "",
          "Whether water leaves the map, stops at its edge, or comes in on the other side.",
          .choices = EDGES),
    PARAM(Settings, layers, PARAM_LIST, NULL, 0, 0, "", "The layers, first to last.",
          .required = true),
    PARAM(Settings, masks, PARAM_OBJECT, NULL, 0, 0, "", "Masks by name, to reuse and to export."),
    PARAM(Settings, colors, PARAM_OBJECT, NULL, 0, 0, "", "The materials of the ground."),
    PARAM(Settings, scene, PARAM_OBJECT, NULL, 0, 0, "", "Camera, sun and air."),
    {0},
};

static bool settings_read(Preset *preset, Error *error) {
    const Json *json = &preset->draft.json;
    cJSON *root = preset->draft.root;
    Settings *settings = &preset->settings;
    const cJSON *format = json_member(root, "format");
    if (cJSON_IsNumber(format) && format->valuedouble > PRESET_FORMAT) {
        return FAIL_AT(json, format, "", error, "format %g needs a newer Tellus; this one reads %d",
                       format->valuedouble, PRESET_FORMAT);
    }
    if (!params_read(json, root, "", &(ParamBinding){SETTINGS_PARAMS, settings}, 1, error)) {
        return false;
    }
    if (settings->extends) {
        return FAIL_AT(json, json_member(root, "extends"), "", error,
                       "\"extends\" works only in a preset's own text");
    }
    if (settings->size[0] != floor(settings->size[0]) ||
        settings->size[1] != floor(settings->size[1])) {
        return FAIL_AT(json, json_member(root, "size"), "", error,
                       "\"size\" must be whole samples");
    }
    return true;
}

static const LayerFile *first_file(const Preset *preset) {
    for (int i = 0; i < preset->layer_count; i++) {
        const Layer *layer = &preset->layers[i];
        if (layer->kind->files[0].covers && layer->files[0].raster.width) {
            return layer->files;
        }
    }
    return NULL;
}

/* The 65,535 levels of a picture over cells of the usual size would be all cliff. */
static double cell_guess_m(const LayerFile *file) {
    const Raster *raster = &file->raster;
    const RasterSummary summary = raster_summarise(raster);
    const int side = maxi(raster->width, raster->height);
    const double wanted_m =
        fmin(LEAST_RELIEFS_WIDE * (summary.max - summary.min), MOST_EXTENT_M / 2);
    double cell_m = DEFAULT_CELL_M;
    while (cell_m * side < wanted_m) {
        cell_m *= 2;
    }
    notice("%s does not say how large its cells are; taking %.0f m (see --cell-m)", file->path,
           cell_m);
    return cell_m;
}

static void extent_from_file(const LayerFile *file, double extent_m[2]) {
    const Raster *raster = &file->raster;
    const bool known = raster->cell_x_m > 0 && raster->cell_y_m > 0;
    const double guess_m = known ? 0 : cell_guess_m(file);
    extent_m[0] = raster->width * (known ? raster->cell_x_m : guess_m);
    extent_m[1] = raster->height * (known ? raster->cell_y_m : guess_m);
}

/* A frozen state gives the same bytes only on the levels that it was made on. */
static void settings_thaw(Preset *preset) {
    const char *text = preset->freeze ? preset->freeze->files[0].raster.recipe : NULL;
    cJSON *recipe = text ? cJSON_Parse(text) : NULL;
    for (const Param *param = SETTINGS_PARAMS; param->name; param++) {
        const bool shapes_levels =
            param->type == PARAM_PAIR || strcmp(param->name, "base_size") == 0;
        cJSON *value = json_member(recipe, param->name);
        Settings thawed = preset->settings;
        if (shapes_levels && value && !json_member(preset->draft.root, param->name) &&
            param_convert(param, value, (char *)&thawed + param->offset)) {
            preset->settings = thawed;
            json_move(preset->draft.root, recipe, param->name);
        }
    }
    cJSON_Delete(recipe);
}

/* What the preset leaves out comes from its first file, or else from the defaults. */
static void settings_complete(Preset *preset, SizeRequest request) {
    Settings *settings = &preset->settings;
    double *size = settings->size;
    double *extent_m = settings->extent_m;
    const LayerFile *file = first_file(preset);
    const bool size_from_file = file && size[0] == 0;
    if (size_from_file) {
        size[0] = file->raster.width;
        size[1] = file->raster.height;
    }
    if (!json_member(preset->draft.root, "base_size")) {
        settings->base_size =
            size_from_file ? mini(DEFAULT_BASE_SIZE, (int)(size[0] > size[1] ? size[0] : size[1]))
                           : DEFAULT_BASE_SIZE;
    }
    if (file && extent_m[0] == 0) {
        extent_from_file(file, extent_m);
    }
    const double own_shape = size[1] > 0 ? size[1] / size[0] : 1;
    if (request.width) {
        size[0] = request.width;
        size[1] = request.height;
    }
    size[0] = size[0] > 0 ? size[0] : DEFAULT_SIZE;
    extent_m[0] = extent_m[0] > 0 ? extent_m[0] : DEFAULT_EXTENT_M;
    if (extent_m[1] == 0) {
        extent_m[1] = extent_m[0] * (size[1] > 0 ? size[1] / size[0] : own_shape);
    }
}

/* A file of another size than it was made at spans its extent only to the last bit or so. */
static bool spans(int cells, double cell_m, double extent_m) {
    return fabs(cells * cell_m - extent_m) <= 4 * DBL_EPSILON * extent_m;
}

/* A file's own cell size is kept to the last bit. */
static void grid_settle(Preset *preset) {
    const double *size = preset->settings.size;
    const double *extent_m = preset->settings.extent_m;
    preset->shape = size[1] > 0 ? size[1] / size[0] : extent_m[1] / extent_m[0];
    preset->width = (int)size[0];
    preset->height = (int)size[1];
    if (!preset->height) {
        shape_sides(preset->shape, (int)size[0], &preset->width, &preset->height);
    }
    preset->cell_x_m = extent_m[0] / preset->width;
    preset->cell_y_m = extent_m[1] / preset->height;
    const LayerFile *file = first_file(preset);
    const Raster *raster = file ? &file->raster : NULL;
    if (raster && spans(raster->width, raster->cell_x_m, extent_m[0]) &&
        spans(raster->height, raster->cell_y_m, extent_m[1])) {
        preset->place = raster;
        preset->cell_x_m = raster->width == preset->width ? raster->cell_x_m : preset->cell_x_m;
        preset->cell_y_m = raster->height == preset->height ? raster->cell_y_m : preset->cell_y_m;
    }
}

void shape_sides(double shape, int longer, int *width, int *height) {
    *width = shape > 1 ? maxi(1, (int)(longer / shape + 0.5)) : longer;
    *height = shape > 1 ? longer : maxi(1, (int)(longer * shape + 0.5));
}

bool preset_resolve(Preset *preset, const Catalog *catalog, SizeRequest size, Error *error) {
    Draft *draft = &preset->draft;
    const Settings *settings = &preset->settings;
    preset->catalog = catalog;
    if (!settings_read(preset, error) || !layers_read(preset, error) ||
        !masks_read(preset, error)) {
        return false;
    }
    settings_thaw(preset);
    settings_complete(preset, size);
    grid_settle(preset);
    if (preset->cell_x_m < LEAST_CELL_M || preset->cell_y_m < LEAST_CELL_M ||
        settings->extent_m[0] > MOST_EXTENT_M || settings->extent_m[1] > MOST_EXTENT_M) {
        return FAIL_INPUT(error,
                          "%d x %d cells of %g x %g m: a cell must be at least %g m, and the "
                          "extent at most %g m",
                          preset->width, preset->height, preset->cell_x_m, preset->cell_y_m,
                          LEAST_CELL_M, MOST_EXTENT_M);
    }
    json_put(draft->root, "size",
             settings->size[1] > 0 ? json_new_pair(settings->size[0], settings->size[1])
                                   : cJSON_CreateNumber(settings->size[0]));
    json_put(draft->root, "extent_m", json_new_pair(settings->extent_m[0], settings->extent_m[1]));
    json_put(draft->root, "base_size", cJSON_CreateNumber(settings->base_size));
    return true;
}

int preset_snapshot_slot(const Preset *preset, const Layer *layer, SnapshotOf of) {
    for (int slot = 0; slot < preset->snapshot_count; slot++) {
        if (preset->snapshots[slot].layer == layer && preset->snapshots[slot].of == of) {
            return slot;
        }
    }
    return -1;
}

void preset_free(Preset *preset) {
    free(preset->resume);
    masks_free(preset);
    layers_free(preset);
    preset_files_free(preset);
    draft_free(&preset->draft);
    *preset = (Preset){0};
}
