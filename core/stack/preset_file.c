/* The files that a preset names: finding, reading and checking them. */
#include "stack/preset_file.h"

#include "base/memory.h"
#include "base/path.h"
#include "io/ground.h"
#include "io/mosaic.h"
#include "io/summary.h"
#include "stack/file_facts.h"
#include "stack/state_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const Param FILE_PARAMS[] = {
    PARAM(LayerFile, file, PARAM_TEXT, NULL, 0, 0, "", ""),
    PARAM(LayerFile, hash, PARAM_TEXT, NULL, 0, 0, "",
          "The hash that the file had; another earns a warning."),
    {0},
};

enum { NAME_ROW, HASH_ROW, ROWS_OF_ANY_FILE };

void file_keys_make(FileKeys *keys, const LayerType *kind, int which) {
    const FileKey *file = &kind->files[which];
    *keys = (FileKeys){0};
    if (!file->key) {
        return;
    }
    memcpy(keys->table, FILE_PARAMS, sizeof FILE_PARAMS);
    for (int i = 0; which == 0 && FILE_OPTION_PARAMS[i].name; i++) {
        keys->table[ROWS_OF_ANY_FILE + i] = FILE_OPTION_PARAMS[i];
        keys->table[ROWS_OF_ANY_FILE + i].offset += offsetof(LayerFile, options);
    }
    keys->table[NAME_ROW].name = file->key;
    keys->table[NAME_ROW].help = file->help;
    keys->table[NAME_ROW].required = !file->optional;
    if (which > 0) {
        snprintf(keys->hash_key, sizeof keys->hash_key, "%s_hash", file->key);
        keys->table[HASH_ROW].name = keys->hash_key;
    }
}

const char *preset_file_path(Preset *preset, const cJSON *name) {
    NamedFile *file = memory_new(1, sizeof *file);
    *file =
        (NamedFile){.name = name,
                    .path = path_beside(json_source(&preset->draft.json, name), name->valuestring),
                    .next = preset->files};
    preset->files = file;
    return file->path;
}

void preset_file_add(Preset *preset, const char *path) {
    NamedFile *file = memory_new(1, sizeof *file);
    *file = (NamedFile){.path = text_new("%s", path), .next = preset->files};
    preset->files = file;
}

/* Either may be a link to the other. Where one is missing, their names decide. */
static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    if (path_is_standard(a) || path_is_standard(b)) {
        return false;
    }
    return stat(b, &second) == 0 && stat(a, &first) == 0
               ? first.st_dev == second.st_dev && first.st_ino == second.st_ino &&
                     S_ISREG(first.st_mode)
               : strcmp(path_name(a), path_name(b)) == 0 && path_same(a, b);
}

bool preset_names_file(const Preset *preset, const char *path) {
    for (const NamedFile *file = preset->files; file; file = file->next) {
        if (is_same_file(file->path, path)) {
            return true;
        }
    }
    return false;
}

bool preset_is_from(const Preset *preset, const char *path) {
    const Json *json = &preset->draft.json;
    for (int i = 0; i < json->source_count; i++) {
        if (is_same_file(json->sources[i], path)) {
            return true;
        }
    }
    return false;
}

void preset_file_stamp(cJSON *object, const char *key, const char *path, const char *hash) {
    const char *stated = json_text(object, key);
    if (stated && strcmp(stated, hash) != 0) {
        notice("%s has changed since the preset was written", path);
    }
    json_put(object, key, cJSON_CreateString(hash));
}

void preset_file_hash(cJSON *object, const char *key, const char *path, const Raster *raster) {
    char hash[HASH_TEXT_SIZE];
    raster_hash(raster, hash);
    preset_file_stamp(object, key, path, hash);
}

/* The file's path and then its neighbours'. The caller frees the list. */
static const char **paths_list(Preset *preset, const LayerFile *file, int *count) {
    const cJSON *neighbors = file->options.neighbors;
    const char **paths = memory_new((size_t)cJSON_GetArraySize(neighbors) + 1, sizeof *paths);
    paths[0] = file->path;
    *count = 1;
    for (const cJSON *name = neighbors ? neighbors->child : NULL; name; name = name->next) {
        paths[(*count)++] = cJSON_IsString(name) ? preset_file_path(preset, name) : NULL;
    }
    return paths;
}

/* The first file's keys say how to read both. An edited copy of a PNG has lost its sidecar, and so
 * takes the range of the second file. */
static bool file_fetch(Preset *preset, const Layer *layer, LayerFile *file,
                       const char *const *paths, int count, Error *error) {
    Draft *draft = &preset->draft;
    if (draft->input.width && strcmp(draft->input_path, file->path) == 0 &&
        file_options_equal(draft->input_layer, layer->node)) {
        file->raster = draft->input;
        draft->input = (Raster){0};
        return true;
    }
    for (int i = 0; i < count; i++) {
        if (!paths[i]) {
            return FAIL_INPUT(error, "\"neighbors\" must be a list of file names");
        }
    }
    ReadOptions options;
    if (!file_options_get(&layer->files->options, layer->node, &options, error)) {
        return false;
    }
    options.usual_range_m = layer->files[1].raster.read_range_m;
    options.may_reduce = preset->is_resized;
    return raster_read_mosaic(paths, count, &options, &file->raster, error);
}

static bool file_inspect(LayerFile *file, const FileKey *key, Error *error) {
    const Raster *raster = &file->raster;
    if (raster->content != RASTER_VALUES) {
        return FAIL_INPUT(error, "%s: holds colours, not heights", file->path);
    }
    Error unsuited;
    if (key->check && !key->check(raster, &unsuited)) {
        return FAIL_INPUT(error, "%s: %s", file->path, unsuited.message);
    }
    const RasterSummary summary = raster_measure(raster);
    if (summary.nodata_cells == (int64_t)raster->width * raster->height) {
        return FAIL_INPUT(error, "%s: every cell is no-data", file->path);
    }
    file->has_voids = summary.nodata_cells > 0 || raster_extra(raster, VALID_PLANE);
    const double extreme = -summary.min > summary.max ? summary.min : summary.max;
    return fabs(extreme) <= (double)HIGHEST_M ||
           FAIL_INPUT(error,
                      "%s: holds %g, which is no height; if it marks voids, give that value to "
                      "--input-nodata",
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
    int count;
    const char **paths = paths_list(preset, file, &count);
    /* Past --until, a file matters only if it lends the terrain its size. */
    const bool matters =
        layer->counts && (layer->index < preset->reached || layer->kind->files[which].covers);
    const bool fine = !matters || (file_fetch(preset, layer, file, paths, count, error) &&
                                   file_inspect(file, &layer->kind->files[which], error));
    free(paths);
    if (!fine) {
        json_locate(&draft->json, name, *json_source(&draft->json, name) ? layer->path : "", error);
    }
    if (!fine || !matters) {
        return fine;
    }
    const cJSON *scale = json_member(layer->node, "scale");
    raster_bring_to_ground(&file->raster, file_input_name(file->path),
                           !isnan(layer->files->options.cell_m), !scale || scale->valuedouble != 1);
    if (file->raster.read_bits == 8 && cJSON_IsFalse(json_member(layer->node, "deterrace"))) {
        notice("%s: has only 256 levels, which show as terraces; --deterrace smooths them",
               file_input_name(file->path));
    }
    preset_file_hash(layer->node, keys.table[HASH_ROW].name, file->path, &file->raster);
    file_facts_note(preset, name, file_facts_of_raster(&file->raster));
    file->hash = json_text(layer->node, keys.table[HASH_ROW].name);
    return true;
}

void preset_files_free(Preset *preset) {
    while (preset->files) {
        NamedFile *file = preset->files;
        preset->files = file->next;
        free(file->path);
        free(file);
    }
}
