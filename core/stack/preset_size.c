/* Settles the size and extent of a preset's grid, and the frame that the outputs show of it. */
#include "stack/preset.h"

#include "base/param_type.h"
#include "io/summary.h"

#include <float.h>
#include <string.h>

enum { DEFAULT_SIZE = 1024, DEFAULT_BASE_SIZE = 512, DEFAULT_EXTENT_M = 8000, DEFAULT_CELL_M = 10 };

static const double LEAST_CELL_M = 1e-4;
static const double MOST_EXTENT_M = 1e8;
static const double LEAST_RELIEFS_WIDE = 4;
/* Sides of a cell that differ by less than this share do so only by rounding. */
static const double SQUARE_WITHIN = 1e-9;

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
    const RasterSummary summary = raster_measure(raster);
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
        const bool follows = size[1] > 0 && settings->fit == FIT_STRETCH;
        extent_m[1] = extent_m[0] * (follows ? size[1] / size[0] : own_shape);
    }
}

/* A file of another size than it was made at spans its extent only to the last bit or so. */
static bool spans(int cells, double cell_m, double extent_m) {
    return fabs(cells * cell_m - extent_m) <= 4 * DBL_EPSILON * extent_m;
}

static bool is_cut(const Preset *preset) {
    return preset->frame.width != preset->width || preset->frame.height != preset->height;
}

/* The ground gets as many cells as fill the frame or just fit into it. They are whole, and so only
 * nearly square. */
static bool ground_fit(Preset *preset, Error *error) {
    const double *extent_m = preset->settings.extent_m;
    Window *frame = &preset->frame;
    const double per_m[] = {frame->width / extent_m[0], frame->height / extent_m[1]};
    const double density = (preset->settings.fit == FIT_CROP ? fmax : fmin)(per_m[0], per_m[1]);
    const double width = fmax(floor(extent_m[0] * density + 0.5), 1);
    const double height = fmax(floor(extent_m[1] * density + 0.5), 1);
    if (width > RASTER_MAX_SIDE || height > RASTER_MAX_SIDE) {
        return FAIL_INPUT(
            error,
            "%dx%d samples cropped from this ground need %.0fx%.0f for all of it, but "
            "a side may have %d; choose the part with --crop, or use --fit pad",
            frame->width, frame->height, width, height, RASTER_MAX_SIDE);
    }
    preset->width = (int)width;
    preset->height = (int)height;
    frame->x = (preset->width - frame->width) / 2;
    frame->y = (preset->height - frame->height) / 2;
    if (preset->draft.selection.keeps_levels && is_cut(preset)) {
        notice("a file for a freeze layer holds the whole ground, so it is not cropped or padded");
        *frame = (Window){0, 0, preset->width, preset->height};
    }
    return true;
}

/* A file's own cell size is kept to the last bit. */
static void cells_measure(Preset *preset) {
    const double *extent_m = preset->settings.extent_m;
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

/* The frame takes both sides of its cells from the axis along which it spans the ground. */
static void frame_cells_square(Preset *preset) {
    const double *extent_m = preset->settings.extent_m;
    const bool is_finer_across =
        preset->frame.width / extent_m[0] > preset->frame.height / extent_m[1];
    const bool spans_across = is_finer_across == (preset->settings.fit == FIT_CROP);
    if (fabs(preset->cell_x_m / preset->cell_y_m - 1) > SQUARE_WITHIN) {
        preset->frame_cell_x_m = preset->frame_cell_y_m =
            spans_across ? preset->cell_x_m : preset->cell_y_m;
    }
}

static bool grid_settle(Preset *preset, Error *error) {
    const Settings *settings = &preset->settings;
    const double *size = settings->size;
    const double *extent_m = settings->extent_m;
    const bool fits = size[1] > 0 && settings->fit != FIT_STRETCH;
    preset->shape = size[1] > 0 && !fits ? size[1] / size[0] : extent_m[1] / extent_m[0];
    preset->width = (int)size[0];
    preset->height = (int)size[1];
    if (!preset->height) {
        shape_sides(preset->shape, (int)size[0], &preset->width, &preset->height);
    }
    preset->frame = (Window){0, 0, preset->width, preset->height};
    if (fits && !ground_fit(preset, error)) {
        return false;
    }
    cells_measure(preset);
    preset->frame_cell_x_m = preset->cell_x_m;
    preset->frame_cell_y_m = preset->cell_y_m;
    if (fits && !preset->draft.selection.keeps_levels) {
        frame_cells_square(preset);
    }
    if (preset->cell_x_m < LEAST_CELL_M || preset->cell_y_m < LEAST_CELL_M ||
        extent_m[0] > MOST_EXTENT_M || extent_m[1] > MOST_EXTENT_M) {
        return FAIL_INPUT(error,
                          "%d x %d cells of %g x %g m: a cell must be at least %g m, and the "
                          "extent at most %g m",
                          preset->width, preset->height, preset->cell_x_m, preset->cell_y_m,
                          LEAST_CELL_M, MOST_EXTENT_M);
    }
    cJSON *root = preset->draft.root;
    json_put(root, "size",
             size[1] > 0 ? json_new_pair(size[0], size[1]) : cJSON_CreateNumber(size[0]));
    json_put(root, "extent_m", json_new_pair(extent_m[0], extent_m[1]));
    json_put(root, "base_size", cJSON_CreateNumber(settings->base_size));
    return true;
}

bool size_settle(Preset *preset, SizeRequest size, Error *error) {
    settings_thaw(preset);
    settings_complete(preset, size);
    return grid_settle(preset, error);
}

bool preset_resize(Preset *preset, SizeRequest size, Error *error) {
    preset->settings.size[0] = size.width;
    preset->settings.size[1] = size.height;
    return grid_settle(preset, error);
}

bool preset_is_framed(const Preset *preset) {
    return is_cut(preset) || preset->frame_cell_x_m != preset->cell_x_m ||
           preset->frame_cell_y_m != preset->cell_y_m;
}

void shape_sides(double shape, int longer, int *width, int *height) {
    *width = shape > 1 ? maxi(1, (int)(longer / shape + 0.5)) : longer;
    *height = shape > 1 ? longer : maxi(1, (int)(longer * shape + 0.5));
}
