/* Finds a preset, a height file or a solid, and follows "extends". */
#include "stack/draft.h"

#include "base/memory.h"
#include "base/path.h"
#include "io/mosaic.h"
#include "io/obj_read.h"
#include "stack/builtin.h"
#include "stack/file_options.h"
#include "stack/lineage.h"
#include "stack/merge.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_STAGES = 6, SNIFFED_BYTES = 1 << 16 };

static cJSON *preset_read(Json *json, const char *owner, const char *name, const Lineage *heir,
                          Error *error);

static bool is_table(const char *path) {
    const char *dot = path_extension(path);
    return strcasecmp(dot, ".csv") == 0 || strcasecmp(dot, ".tsv") == 0;
}

void colors_spell_out(cJSON *preset_root) {
    if (!cJSON_IsArray(json_member(preset_root, "colors"))) {
        return;
    }
    cJSON *list = cJSON_DetachItemFromObjectCaseSensitive(preset_root, "colors");
    cJSON *object = cJSON_AddObjectToObject(preset_root, "colors");
    cJSON_AddFalseToObject(object, "natural");
    json_place_like(object, list, true);
    json_put(object, "materials", list);
}

static cJSON *preset_extend(Json *json, cJSON *root, const Lineage *lineage, Error *error) {
    const cJSON *extends = json_member(root, "extends");
    cJSON *base = NULL;
    if (!cJSON_IsString(extends)) {
        error_set(error, ERROR_INPUT, "\"extends\" must be a preset's name or path");
    } else {
        base = preset_read(json, json_source(json, extends), extends->valuestring, lineage, error);
    }
    if (!base && (!lineage->heir || !cJSON_IsString(extends))) {
        json_locate(json, extends, "", error);
    }
    cJSON_DeleteItemFromObjectCaseSensitive(root, "extends");
    if (cJSON_IsObject(json_member(root, "colors"))) {
        colors_spell_out(base);
    }
    if (base && !preset_merge(json, base, root, error)) {
        cJSON_Delete(base);
        base = NULL;
    }
    cJSON_Delete(root);
    return base;
}

static cJSON *preset_parse(Json *json, const Lineage *lineage, const void *text, size_t size,
                           Error *error) {
    cJSON *root = lineage_check(lineage, error)
                      ? json_parse(json, file_input_name(lineage->name), text, size, error)
                      : NULL;
    if (!root) {
        return NULL;
    }
    if (cJSON_IsObject(root)
            ? !json_fold_keys(json, root, "masks", error) ||
                  !layers_name(json, json_member(root, "layers"), error)
            : !FAIL_AT(json, root, "", error, "a preset is an object, as in { \"layers\": [] }")) {
        cJSON_Delete(root);
        return NULL;
    }
    /* It is for editors, and its path would be wrong wherever a recipe goes. */
    if (json_text(root, "$schema")) {
        cJSON_DeleteItemFromObjectCaseSensitive(root, "$schema");
    }
    return json_member(root, "extends") ? preset_extend(json, root, lineage, error) : root;
}

static cJSON *builtin_read(Json *json, const char *name, const Lineage *heir, Error *error) {
    const Builtin *builtin = builtin_find(name);
    if (builtin) {
        return preset_parse(json, &(Lineage){name, false, heir}, builtin->text,
                            strlen(builtin->text), error);
    }
    Suggestion suggestion = builtin_suggest(name);
    error_set(error, ERROR_INPUT, "%s: no such file or built-in preset%s%s", name,
              strpbrk(name, "./") ? "" : "; ",
              strpbrk(name, "./") ? "" : suggestion_advice(&suggestion));
    return NULL;
}

/* A file that extends its own name means the built-in preset that it hides. */
static cJSON *preset_read(Json *json, const char *owner, const char *name, const Lineage *heir,
                          Error *error) {
    char *path = path_beside(owner, name);
    const bool hides = strcmp(path, owner) == 0 && builtin_find(name);
    cJSON *root = NULL;
    Bytes bytes = {0};
    if (!file_exists(path) || hides) {
        root = builtin_read(json, name, heir, error);
    } else if (obj_recognises(path, NULL)) {
        error_set(error, ERROR_INPUT, "%s: is no preset; name it as the \"file\" of a mesh layer",
                  path);
    } else if (is_table(path)) {
        error_set(error, ERROR_INPUT,
                  "%s: is no preset; name it as a \"file\" among the \"bodies\"", path);
    } else if (format_is_named_by(path) || nrrd_recognises(path, NULL)) {
        error_set(error, ERROR_INPUT,
                  "%s: is no preset; tellus info --recipe prints the one that made it", path);
    } else if (file_read(path, JSON_MAX_BYTES, &bytes, error)) {
        root = preset_parse(json, &(Lineage){path, true, heir}, bytes.data, bytes.size, error);
    }
    free(bytes.data);
    free(path);
    return root;
}

bool draft_parse(Draft *draft, const char *name, const char *text, Error *error) {
    *draft = (Draft){0};
    draft->root = preset_parse(&draft->json, &(Lineage){.name = name}, text, strlen(text), error);
    return draft->root;
}

cJSON *draft_read_preset(Draft *draft, const char *name, Error *error) {
    return preset_read(&draft->json, "", name, NULL, error);
}

static bool pictures_exist(const Draft *draft, const cJSON *node) {
    const char *name = json_text(node, "image");
    char *path = name ? path_beside(draft->input_path, name) : NULL;
    bool exist = !path || file_exists(path);
    if (!exist) {
        notice("%s: its recipe's masks and colors are left out, since %s is missing",
               file_input_name(draft->input_path), path);
    }
    free(path);
    for (const cJSON *child = node ? node->child : NULL; child && exist; child = child->next) {
        exist = pictures_exist(draft, child);
    }
    return exist;
}

/* Those of masks only: a material that has lost its ramp's image is left grey. */
static bool material_pictures_exist(const Draft *draft, const cJSON *colors) {
    const cJSON *material;
    cJSON_ArrayForEach (material, json_member(colors, "materials")) {
        if (!pictures_exist(draft, json_member(material, "mask"))) {
            return false;
        }
    }
    return true;
}

/* A file that Tellus wrote brings its seed, its edges, its named masks and its look along. */
static void inherit_from_recipe(Draft *draft) {
    const char *text = draft->input.recipe;
    Error error;
    cJSON *recipe =
        text ? json_parse(&draft->json, draft->input_path, text, strlen(text), &error) : NULL;
    json_move(draft->root, recipe, "seed");
    json_move(draft->root, recipe, "edges");
    /* The heights must stay readable wherever the file is moved. */
    if (!pictures_exist(draft, json_member(recipe, "masks")) ||
        !material_pictures_exist(draft, json_member(recipe, "colors"))) {
        cJSON_DeleteItemFromObjectCaseSensitive(recipe, "masks");
        cJSON_DeleteItemFromObjectCaseSensitive(recipe, "colors");
    }
    draft_take_look(draft, recipe, true);
    cJSON_Delete(recipe);
}

/* Heights from a pipe cannot be read again, so their own recipe is kept in their place. NULL if
 * there is none, or if so many stages would nest too deep. */
static cJSON *source_recipe(const char *path, const char *recipe) {
    int stages = 0;
    for (const char *at = recipe; at && (at = strstr(at, "\"piped_from\"")); at++) {
        stages++;
    }
    const bool is_kept = recipe && recipe[0] == '{' && file_is_stream(path) && stages < MAX_STAGES;
    return is_kept ? cJSON_Parse(recipe) : NULL;
}

static void import_describe(Draft *draft, const char *const *paths, int count,
                            const ReadOptions *options, cJSON *layer) {
    cJSON_AddStringToObject(layer, "type", "import");
    cJSON_AddStringToObject(layer, "file", paths[0]);
    if (count > 1) {
        json_put(layer, "neighbors", cJSON_CreateStringArray(paths + 1, count - 1));
    }
    file_options_put(layer, options);
    cJSON *source = source_recipe(paths[0], draft->input.recipe);
    if (source) {
        json_put(layer, "piped_from", source);
    }
}

static bool import_input(Draft *draft, const char *const *paths, int count,
                         const ReadOptions *options, Error *error) {
    draft->input_path = text_new("%s", paths[0]);
    draft->root = cJSON_CreateObject();
    cJSON *layer = cJSON_CreateObject();
    cJSON_AddItemToArray(cJSON_AddArrayToObject(draft->root, "layers"), layer);
    import_describe(draft, paths, count, options, layer);
    draft->input_layer = cJSON_Duplicate(layer, true);
    json_place_like(draft->root, &(cJSON){0}, false);
    inherit_from_recipe(draft);
    return layers_name(&draft->json, json_member(draft->root, "layers"), error);
}

static bool options_unused(const char *preset, const ReadOptions *options, Error *error) {
    cJSON *keys = cJSON_CreateObject();
    file_options_put(keys, options);
    if (keys->child) {
        error_set(error, ERROR_INPUT,
                  "%s: --crop, --channel, --cell-m and the --input flags are for height files; a "
                  "terrain's preset has extent_m, and its import layers have keys such as \"%s\"",
                  file_input_name(preset), keys->child->string);
    }
    const bool unused = !keys->child;
    cJSON_Delete(keys);
    return unused;
}

static bool solid_input(Draft *draft, const char *path, const Bytes *bytes,
                        const ReadOptions *options, Error *error) {
    const bool is_grid = nrrd_recognises(path, bytes);
    draft->input_path = text_new("%s", path);
    draft->root = cJSON_CreateObject();
    cJSON_AddStringToObject(draft->root, "kind", "volume");
    cJSON *layer = cJSON_CreateObject();
    cJSON_AddItemToArray(cJSON_AddArrayToObject(draft->root, "layers"), layer);
    cJSON_AddStringToObject(layer, "type", is_grid ? "grid" : "mesh");
    cJSON_AddStringToObject(layer, "file", path);
    json_place_like(draft->root, &(cJSON){0}, false);
    Error unused;
    if (!options_unused(path, options, &unused)) {
        return FAIL_INPUT(error,
                          "%s: --crop, --channel, --cell-m and the --input flags are for height "
                          "files, and this is %s",
                          file_input_name(path),
                          is_grid ? "a volume; its grid layer has keys such as scale"
                                  : "a shape model; --mesh-unit gives its unit");
    }
    return (is_grid ? nrrd_decode(path, bytes, &draft->grid, error)
                    : obj_decode(path, bytes, &draft->model, error)) &&
           layers_name(&draft->json, json_member(draft->root, "layers"), error);
}

static bool table_input(Draft *draft, const char *path, const ReadOptions *options, Error *error) {
    draft->root = cJSON_CreateObject();
    cJSON_AddStringToObject(draft->root, "kind", "system");
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToArray(cJSON_AddArrayToObject(draft->root, "bodies"), entry);
    cJSON_AddStringToObject(entry, "file", path);
    json_place_like(draft->root, &(cJSON){0}, false);
    return options_unused(path, options, error);
}

static bool solids_refuse(const char *const *inputs, int count, Error *error) {
    for (int i = 0; i < count; i++) {
        if (obj_recognises(inputs[i], NULL) || nrrd_recognises(inputs[i], NULL)) {
            return FAIL_INPUT(
                error,
                "%s: must be the only input, since only height files make a mosaic; a "
                "volume's preset joins several, with a layer for each",
                inputs[i]);
        }
    }
    return true;
}

bool draft_load(Draft *draft, const char *const *inputs, int count, const ReadOptions *options,
                Error *error) {
    *draft = (Draft){0};
    const char *input = inputs[0];
    if (count > 1) {
        return solids_refuse(inputs, count, error) &&
               raster_read_mosaic(inputs, count, options, &draft->input, error) &&
               import_input(draft, inputs, count, options, error);
    }
    if (!file_exists(input)) {
        draft->root = builtin_read(&draft->json, input, NULL, error);
        return draft->root && options_unused(input, options, error);
    }
    Bytes bytes = {0};
    bool loaded = file_map(input, RASTER_MAX_FILE_BYTES, &bytes, error);
    const bool is_raster =
        loaded && (options->width || options->format || format_recognises(input, &bytes));
    if (loaded &&
        (nrrd_recognises(input, &bytes) || obj_recognises(input, is_raster ? NULL : &bytes))) {
        loaded = solid_input(draft, input, &bytes, options, error);
    } else if (is_raster) {
        loaded = raster_decode(input, &bytes, options, &draft->input, error) &&
                 import_input(draft, inputs, 1, options, error);
    } else if (loaded && is_table(input)) {
        loaded = table_input(draft, input, options, error);
    } else if (loaded) {
        draft->root = preset_parse(&draft->json, &(Lineage){input, true, NULL}, bytes.data,
                                   bytes.size, error);
        loaded = draft->root && options_unused(input, options, error);
        if (!draft->root &&
            !memchr(bytes.data, '{', bytes.size < SNIFFED_BYTES ? bytes.size : SNIFFED_BYTES)) {
            error_set(error, ERROR_INPUT,
                      "%s: is neither a JSON preset nor a height file, an OBJ or a NRRD; "
                      "--input-format names a raw one",
                      file_input_name(input));
        }
    }
    bytes_free(&bytes);
    return loaded;
}

void draft_free(Draft *draft) {
    cJSON_Delete(draft->root);
    cJSON_Delete(draft->input_layer);
    json_free(&draft->json);
    raster_free(&draft->input);
    mesh_free(&draft->model);
    nrrd_free(&draft->grid);
    free(draft->input_path);
    *draft = (Draft){0};
}
