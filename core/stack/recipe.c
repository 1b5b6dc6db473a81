/* Prints a preset as a recipe, and keeps the names of its files true wherever that goes. */
#include "stack/preset_file.h"

#include "base/array.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

static void name_replace(cJSON *name, const char *owner, const char *path) {
    char *relative = path_relative(owner, path);
    cJSON_free(name->valuestring);
    name->valuestring = relative;
}

/* Walks the preset and its copy side by side. */
static void copy_adapt(const Preset *preset, const cJSON *node, cJSON *copy, const char *owner,
                       bool simulated) {
    for (const NamedFile *file = cJSON_IsString(node) ? preset->files : NULL; file;
         file = file->next) {
        if (file->name == node && !path_is_standard(file->path)) {
            name_replace(copy, owner, file->path);
        }
    }
    cJSON *part = copy->child;
    for (const cJSON *child = node->child; child; child = child->next, part = part->next) {
        copy_adapt(preset, child, part, owner, simulated);
    }
    if (node->string && strcmp(node->string, "piped_from") == 0) {
        recipe_move(copy, "-", owner);
    }
    for (int i = 0; i < preset->layer_count && !simulated; i++) {
        if (preset->layers[i].node == node && preset->layers[i].kind->simulates) {
            json_put(copy, "enabled", cJSON_CreateFalse());
        }
    }
}

static char *recipe_print(const Preset *preset, const char *owner, bool simulated) {
    cJSON *recipe = cJSON_Duplicate(preset->draft.root, true);
    copy_adapt(preset, preset->draft.root, recipe, owner, simulated);
    char *text = json_print(recipe);
    cJSON_Delete(recipe);
    return text;
}

char *preset_recipe(const Preset *preset, const char *owner) {
    return recipe_print(preset, owner, true);
}

char *preset_recipe_uneroded(const Preset *preset, const char *owner) {
    return recipe_print(preset, owner, false);
}

/* By their keys, since the files need not be there to be read. */
static bool key_names_files(const char *key) {
    static const char *const KEYS[] = {"file",  "neighbors", "original",
                                       "image", "catalog",   "model"};
    for (int i = 0; key && i < COUNT_OF(KEYS); i++) {
        if (strcmp(key, KEYS[i]) == 0) {
            return true;
        }
    }
    return false;
}

void recipe_move(cJSON *recipe, const char *owner, const char *reader) {
    for (cJSON *node = recipe->child; node; node = node->next) {
        if (cJSON_IsString(node) && *node->valuestring && !path_is_standard(node->valuestring) &&
            key_names_files(cJSON_IsArray(recipe) ? recipe->string : node->string)) {
            char *path = path_beside(owner, node->valuestring);
            name_replace(node, reader, path);
            free(path);
        }
        recipe_move(node, owner, reader);
    }
}
