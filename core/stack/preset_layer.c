/* Reads one layer of a preset: the keys that all layers share, its own, its masks and its file. */
#include "base/memory.h"
#include "base/path.h"
#include "io/summary.h"
#include "stack/preset.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const BLENDS[] = {"replace", "add", "subtract", "multiply", "max", "min", NULL};

const Param LAYER_PARAMS[] = {
    PARAM(Layer, type, PARAM_TEXT, NULL, 0, 0, "", "What the layer is.", .required = true),
    PARAM(Layer, id, PARAM_TEXT, NULL, 0, 0, "",
          "Its name for --set and extends, and the source of its randomness. Without one, the "
          "type: noise, noise-2."),
    PARAM(Layer, enabled, PARAM_BOOL, "true", 0, 0, "", "Whether it runs."),
    PARAM(Layer, blend, PARAM_CHOICE, NULL, 0, 0, "",
          "How its heights join those before it: add for noise, and otherwise replace.",
          .choices = BLENDS),
    PARAM(Layer, opacity, PARAM_FLOAT, "1", 0, 1, "", "How much of its effect is kept."),
    PARAM(Layer, mask, PARAM_NESTED, NULL, 0, 0, "",
          "Where it applies: one mask, or a list of them multiplied together."),
    {0},
};

const Param MASK_PARAMS[] = {
    PARAM(Mask, map, PARAM_TEXT, NULL, 0, 0, "",
          "A map of one channel, taken from the state before the layer.", .required = true),
    PARAM(Mask, from, PARAM_FLOAT, "-1e30", -1e30, 1e30, "", "The lowest value in the mask."),
    PARAM(Mask, to, PARAM_FLOAT, "1e30", -1e30, 1e30, "", "The highest value in the mask."),
    PARAM(Mask, fade, PARAM_FLOAT, "0", 0, 1e30, "",
          "How far outside that range the mask takes to reach nothing."),
    PARAM(Mask, invert, PARAM_BOOL, "false", 0, 0, "", "Swaps inside and outside."),
    {0},
};

const Param FILE_PARAMS[] = {
    PARAM(LayerFile, file, PARAM_TEXT, NULL, 0, 0, "", "A height file, relative to the preset.",
          .required = true),
    PARAM(LayerFile, hash, PARAM_TEXT, NULL, 0, 0, "",
          "The hash that the file had; another earns a warning."),
    PARAM(LayerFile, input_size, PARAM_PAIR, NULL, 1, RASTER_MAX_SIDE, "samples",
          "The size of a raw file."),
    PARAM(LayerFile, input_range_m, PARAM_PAIR, NULL, -1e7, 1e7, "m",
          "The heights that an integer file spans."),
    PARAM(LayerFile, cell_m, PARAM_FLOAT, NULL, 1e-4, 1e6, "m", "The size of the file's cells."),
    {0},
};

static bool mask_read(const Json *json, const Catalog *catalog, cJSON *node, const char *path,
                      Layer *layer, Error *error) {
    if (layer->mask_count == MAX_MASKS) {
        return FAIL_AT(json, node, path, error, "a layer may have %d masks", MAX_MASKS);
    }
    Mask *mask = &layer->masks[layer->mask_count++];
    if (!params_read(json, node, path, &(ParamBinding){MASK_PARAMS, mask}, 1, error)) {
        return false;
    }
    mask->type = catalog_map(catalog, mask->map, error);
    if (!mask->type) {
        json_locate(json, json_member(node, "map"), path, error);
        return false;
    }
    if (mask->type->content != RASTER_VALUES) {
        return FAIL_AT(json, node, path, error, "\"%s\" has three channels, and a mask needs one",
                       mask->map);
    }
    return mask->from <= mask->to || FAIL_AT(json, node, path, error, "\"from\" is above \"to\"");
}

static bool masks_read(const Json *json, const Catalog *catalog, const char *layer_path,
                       Layer *layer, Error *error) {
    char path[64];
    snprintf(path, sizeof path, "%s.mask", layer_path);
    if (cJSON_IsObject(layer->mask)) {
        return mask_read(json, catalog, layer->mask, path, layer, error);
    }
    cJSON *node;
    cJSON_ArrayForEach (node, layer->mask) {
        if (!mask_read(json, catalog, node, path, layer, error)) {
            return false;
        }
    }
    return true;
}

static bool file_fetch(Draft *draft, LayerFile *file, Error *error) {
    if (draft->input.width && strcmp(draft->input_path, file->path) == 0) {
        file->raster = draft->input;
        draft->input = (Raster){0};
        return true;
    }
    const double *range_m = file->input_range_m;
    const ReadOptions options = {
        .width = (int)file->input_size[0],
        .height = (int)file->input_size[file->input_size[1] > 0],
        .range_m = {range_m[0] != range_m[1], range_m[0], range_m[1]},
        .cell_m = isnan(file->cell_m) ? 0 : (double)file->cell_m,
    };
    return raster_read(file->path, &options, &file->raster, error);
}

static bool file_inspect(LayerFile *file, Error *error) {
    const Raster *raster = &file->raster;
    if (raster->content != RASTER_VALUES) {
        return FAIL_INPUT(error, "%s: holds colours, not heights", file->path);
    }
    const RasterSummary summary = raster_summarise(raster);
    if (summary.nodata_cells == (int64_t)raster->width * raster->height) {
        return FAIL_INPUT(error, "%s: every cell is no-data", file->path);
    }
    file->has_voids = summary.nodata_cells > 0;
    const double extreme = -summary.min > summary.max ? summary.min : summary.max;
    return fabs(extreme) <= (double)HIGHEST_M ||
           FAIL_INPUT(error,
                      "%s: holds %g, which is no height; if it marks voids, declare it as no-data",
                      file->path, extreme);
}

static bool file_load(Draft *draft, cJSON *node, const char *path, LayerFile *file, Error *error) {
    const cJSON *name = json_member(node, "file");
    const char *source = json_source(&draft->json, name);
    file->path = path_beside(source, file->file);
    if (!file_fetch(draft, file, error) || !file_inspect(file, error)) {
        json_locate(&draft->json, name, *source ? path : "", error);
        return false;
    }
    char hash[HASH_TEXT_SIZE];
    raster_hash(&file->raster, hash);
    if (file->hash && strcmp(file->hash, hash) != 0) {
        notice("%s has changed since the preset was written", file->path);
    }
    json_put(node, "hash", cJSON_CreateString(hash));
    file->hash = json_text(node, "hash");
    return true;
}

static const LayerType *kind_find(const Json *json, const Catalog *catalog, const cJSON *node,
                                  const char *path, Error *error) {
    const char *name = json_text(node, "type");
    const LayerType *kind = name ? catalog_layer(catalog, name, error) : NULL;
    if (!name) {
        error_set(error, ERROR_INPUT, "a layer needs a type, as in { \"type\": \"noise\" }");
    }
    if (!kind) {
        json_locate(json, name ? json_member(node, "type") : node, path, error);
    }
    return kind;
}

bool layer_read(Draft *draft, const Catalog *catalog, cJSON *node, int index, Layer *layer,
                Error *error) {
    char path[32];
    snprintf(path, sizeof path, "layers[%d]", index);
    const LayerType *kind = kind_find(&draft->json, catalog, node, path, error);
    if (!kind) {
        return false;
    }
    layer->kind = kind;
    layer->params = memory_new(1, kind->params_bytes);
    if (!json_member(node, "blend")) {
        cJSON_AddStringToObject(node, "blend", BLENDS[kind->blend]);
    }
    const ParamBinding bindings[] = {
        {kind->params, layer->params}, {LAYER_PARAMS, layer}, {FILE_PARAMS, &layer->file}};
    return params_read(&draft->json, node, path, bindings, kind->files[0].key ? 3 : 2, error) &&
           (!kind->check || kind->check(&draft->json, node, path, layer->params, error)) &&
           masks_read(&draft->json, catalog, path, layer, error) &&
           (!kind->files[0].key || !layer->enabled ||
            file_load(draft, node, path, &layer->file, error));
}

void layer_free(Layer *layer) {
    free(layer->params);
    free(layer->file.path);
    raster_free(&layer->file.raster);
}
