/* tellus info. */
#include "base/json_file.h"
#include "base/memory.h"
#include "base/path.h"
#include "command.h"
#include "io/mosaic.h"
#include "sampled.h"
#include "stack/builtin.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* A mesh is described by its sidecar, and a target's sidecar is JSON itself. */
static bool is_known_by_sidecar(const char *path) {
    return strcasecmp(path_extension(path), ".json") == 0 || mesh_format_find(NULL, path);
}

static cJSON *sidecar_fetch(const char *path, Error *error) {
    char *name = text_new("%s%s", path, mesh_format_find(NULL, path) ? ".json" : "");
    Json json = {0};
    cJSON *root = json_file_read(&json, name, error);
    if (root && !json_member(root, "recipe")) {
        error_set(error, ERROR_INPUT, "%s: is no sidecar that Tellus wrote", name);
        cJSON_Delete(root);
        root = NULL;
    }
    json_free(&json);
    free(name);
    return root;
}

static bool recipe_fetch(const Options *options, cJSON **recipe, Error *error) {
    const char *path = options->words[0];
    if (is_known_by_sidecar(path)) {
        cJSON *root = sidecar_fetch(path, error);
        *recipe = cJSON_DetachItemFromObjectCaseSensitive(root, "recipe");
        cJSON_Delete(root);
        return *recipe != NULL;
    }
    Sampled file;
    const bool read = sampled_read(path, &options->world.read, &file, error);
    *recipe = sampled_recipe(&file);
    sampled_free(&file);
    return read;
}

static bool recipe_print(const Options *options, Error *error) {
    const char *path = options->words[0];
    cJSON *recipe = NULL;
    if (options->word_count > 1) {
        return FAIL_INPUT(error, "--recipe is for one file");
    }
    if (!recipe_fetch(options, &recipe, error)) {
        return false;
    }
    if (!cJSON_IsObject(recipe)) {
        cJSON_Delete(recipe);
        return FAIL_INPUT(error,
                          "%s: holds no recipe; Tellus did not write it, or its sidecar is gone",
                          file_input_name(path));
    }
    if (json_member(cJSON_GetArrayItem(json_member(recipe, "layers"), 0), "piped_from")) {
        notice("this preset reads heights from standard input; its \"piped_from\" made them");
    }
    recipe_move(recipe, path, "-");
    command_print_json(recipe);
    return true;
}

static bool mosaic_read(const Options *options, const ReadOptions *read, Raster *raster,
                        Error *error) {
    for (int i = 0; i < options->word_count; i++) {
        if (nrrd_recognises(options->words[i], NULL)) {
            return FAIL_INPUT(error, "%s: a NRRD is no tile of a mosaic; give one at a time",
                              options->words[i]);
        }
    }
    return raster_read_mosaic(options->words, options->word_count, read, raster, error);
}

static bool is_kind_name(const char *name) {
    bool is_one = false;
    for (KindId id = 0; id < KIND_COUNT; id++) {
        is_one |= strcasecmp(name, KINDS[id]->name) == 0;
    }
    return is_one;
}

/* A preset has a kind, layers or bodies, or extends another. A sidecar may name layers too. */
static bool is_meant_as_preset(const cJSON *root) {
    const char *kind = cJSON_GetStringValue(cJSON_GetObjectItem(root, "kind"));
    return cJSON_IsObject(root) && !json_member(root, "recipe") &&
           (cJSON_HasObjectItem(root, "layers") || cJSON_HasObjectItem(root, "bodies") ||
            cJSON_HasObjectItem(root, "extends") || (kind && is_kind_name(kind)));
}

static bool other_json_tell(const char *path, bool *is_other, Error *error) {
    Json json = {0};
    cJSON *root = json_file_read(&json, path, error);
    const bool is_read = root;
    *is_other = !is_meant_as_preset(root);
    cJSON_Delete(root);
    json_free(&json);
    return is_read;
}

static bool kind_print(const Options *options, Error *error) {
    const char *path = options->words[0];
    if (options->word_count > 1 || options->recipe || options->json) {
        return FAIL_INPUT(error, "--kind is for one file, and takes neither --recipe nor --json");
    }
    bool is_other = false;
    Draft draft = {0};
    const bool is_known = (strcasecmp(path_extension(path), ".json") != 0 ||
                           other_json_tell(path, &is_other, error)) &&
                          (is_other || draft_load(&draft, &path, 1, &options->world.read, error));
    if (is_known) {
        puts(is_other ? "none" : kind_of(draft.root)->name);
    }
    draft_free(&draft);
    return is_known;
}

static int run(Options *options, Error *error) {
    if (options->kind) {
        return kind_print(options, error) ? 0 : (int)error->kind;
    }
    const char *first = options->words[0];
    if (builtin_find(first) && !file_exists(first)) {
        error_set(error, ERROR_INPUT,
                  "%s: is a built-in preset and no file; `tellus presets %s` prints it", first,
                  first);
        return ERROR_INPUT;
    }
    if (options->recipe) {
        return recipe_print(options, error) ? 0 : (int)error->kind;
    }
    if (options->word_count == 1 && is_known_by_sidecar(options->words[0])) {
        cJSON *root = sidecar_fetch(options->words[0], error);
        if (root) {
            command_print_json(root);
        }
        return (int)error->kind;
    }
    Sampled file = {0};
    ReadOptions read = options->world.read;
    read.as_heights = true;
    const bool is_read = options->word_count == 1
                             ? sampled_read(options->words[0], &read, &file, error)
                             : mosaic_read(options, &read, &file.raster, error);
    if (is_read) {
        sampled_print(&file, options->json);
    }
    sampled_free(&file);
    return is_read ? 0 : (int)error->kind;
}

const Command INFO_COMMAND = {
    .name = "info",
    .usage = "FILE...",
    .help = "Show a file's size, range, scale and hash, and the recipe that made it.",
    .flags = FLAGS_READ | FLAGS_JSON | FLAGS_INFO,
    .least_words = 1,
    .most_words = MAX_WORDS,
    .run = run};
