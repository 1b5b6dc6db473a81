/* The files that a preset names: finding, reading and checking them, and naming them in recipes. */
#include "base/memory.h"
#include "base/path.h"
#include "io/summary.h"
#include "stack/state_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Param FILE_PARAMS[] = {
    PARAM(LayerFile, file, PARAM_TEXT, NULL, 0, 0, "", ""),
    PARAM(LayerFile, hash, PARAM_TEXT, NULL, 0, 0, "",
          "The hash that the file had; another earns a warning."),
    PARAM(LayerFile, input_size, PARAM_PAIR, NULL, 1, RASTER_MAX_SIDE, "samples",
          "The size of a raw file."),
    PARAM(LayerFile, input_range_m, PARAM_PAIR, NULL, -1e7, 1e7, "m",
          "The heights that an integer file spans."),
    PARAM(LayerFile, cell_m, PARAM_FLOAT, NULL, 1e-4, 1e6, "m", "The size of the file's cells."),
    {0},
};

enum { NAME_ROW, HASH_ROW, ROWS_OF_ANY_FILE };

void file_keys_make(FileKeys *keys, const LayerType *kind, int which) {
    const FileKey *file = &kind->files[which];
    *keys = (FileKeys){0};
    if (!file->key) {
        return;
    }
    memcpy(keys->table, FILE_PARAMS,
           which == 0 ? sizeof FILE_PARAMS : ROWS_OF_ANY_FILE * sizeof(Param));
    keys->table[NAME_ROW].name = file->key;
    keys->table[NAME_ROW].help = file->help;
    keys->table[NAME_ROW].required = !file->optional;
    if (which > 0) {
        snprintf(keys->hash_key, sizeof keys->hash_key, "%s_hash", file->key);
        keys->table[HASH_ROW].name = keys->hash_key;
    }
}

struct NamedFile {
    const cJSON *name;
    char *path;
    NamedFile *next;
};

const char *preset_file_path(Preset *preset, const cJSON *name) {
    NamedFile *file = memory_new(1, sizeof *file);
    *file =
        (NamedFile){name, path_beside(json_source(&preset->draft.json, name), name->valuestring),
                    preset->files};
    preset->files = file;
    return file->path;
}

bool preset_has_image(const Preset *preset, const char *path) {
    for (const NamedFile *file = preset->files; file; file = file->next) {
        if (strcmp(file->name->string, "image") == 0 && path_same(file->path, path)) {
            return true;
        }
    }
    return false;
}

void preset_file_hash(cJSON *object, const char *key, const char *path, const Raster *raster) {
    char hash[HASH_TEXT_SIZE];
    raster_hash(raster, hash);
    const char *stated = json_text(object, key);
    if (stated && strcmp(stated, hash) != 0) {
        notice("%s has changed since the preset was written", path);
    }
    json_put(object, key, cJSON_CreateString(hash));
}

/* The first file's keys say what a raw or integer file does not, for both. An edited copy of a PNG
 * has lost its sidecar, and so takes the range of the second file. */
static bool file_fetch(Draft *draft, const Layer *layer, LayerFile *file, Error *error) {
    const LayerFile *first = layer->files;
    if (draft->input.width && strcmp(draft->input_path, file->path) == 0) {
        file->raster = draft->input;
        draft->input = (Raster){0};
        return true;
    }
    const double *range_m = first->input_range_m;
    const ReadOptions options = {
        .width = (int)first->input_size[0],
        .height = (int)first->input_size[first->input_size[1] > 0],
        .range_m = {range_m[0] != range_m[1], range_m[0], range_m[1]},
        .usual_range_m = layer->files[1].raster.read_range_m,
        .cell_m = isnan(first->cell_m) ? 0 : (double)first->cell_m,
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
    file->has_voids = summary.nodata_cells > 0 || raster_extra(raster, VALID_PLANE);
    const double extreme = -summary.min > summary.max ? summary.min : summary.max;
    return fabs(extreme) <= (double)HIGHEST_M ||
           FAIL_INPUT(error,
                      "%s: holds %g, which is no height; if it marks voids, declare it as no-data",
                      file->path, extreme);
}

bool layer_file_load(Preset *preset, Layer *layer, int which, Error *error) {
    LayerFile *file = &layer->files[which];
    if (!file->file) {
        return true;
    }
    Draft *draft = &preset->draft;
    FileKeys keys;
    file_keys_make(&keys, layer->kind, which);
    const cJSON *name = json_member(layer->node, keys.table[NAME_ROW].name);
    file->path = preset_file_path(preset, name);
    /* Past --until, a file matters only if it lends the terrain its size. */
    if (!layer->counts || (layer->index >= preset->reached && !layer->kind->files[which].covers)) {
        return true;
    }
    if (!file_fetch(draft, layer, file, error) || !file_inspect(file, error)) {
        json_locate(&draft->json, name, *json_source(&draft->json, name) ? layer->path : "", error);
        return false;
    }
    preset_file_hash(layer->node, keys.table[HASH_ROW].name, file->path, &file->raster);
    file->hash = json_text(layer->node, keys.table[HASH_ROW].name);
    return true;
}

/* Walks the preset and its copy side by side. */
static void paths_relate(const Preset *preset, const cJSON *node, cJSON *copy, const char *owner) {
    for (const NamedFile *file = cJSON_IsString(node) ? preset->files : NULL; file;
         file = file->next) {
        if (file->name == node && !path_is_standard(file->path)) {
            cJSON_free(copy->valuestring);
            copy->valuestring = path_relative(owner, file->path);
        }
    }
    for (node = node->child, copy = copy->child; node; node = node->next, copy = copy->next) {
        paths_relate(preset, node, copy, owner);
    }
}

char *preset_recipe(const Preset *preset, const char *owner) {
    cJSON *recipe = cJSON_Duplicate(preset->draft.root, true);
    paths_relate(preset, preset->draft.root, recipe, owner);
    char *text = json_print(recipe);
    cJSON_Delete(recipe);
    return text;
}

void preset_files_free(Preset *preset) {
    while (preset->files) {
        NamedFile *file = preset->files;
        preset->files = file->next;
        free(file->path);
        free(file);
    }
}
