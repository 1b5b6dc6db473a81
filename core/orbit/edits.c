/* Reads a preset's edits: simple shapes, each with a time and a place. */
#include "base/memory.h"
#include "math/hash.h"
#include "orbit/script.h"
#include "volume/catalog.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *type;
    double time_s;
    EditPlace at;
} EditKeys;

static const char *const PLACES[] = {"origin", "camera", "walker", "last", NULL};

const Param EDIT_PARAMS[] = {
    PARAM(EditKeys, type, PARAM_TEXT, NULL, 0, 0, "",
          "sphere, box, capsule or slab, whose keys it also takes.", .required = true),
    PARAM(EditKeys, time_s, PARAM_DOUBLE, "0", 0, 1e12, "s", "When it is made."),
    PARAM(EditKeys, at, PARAM_CHOICE, "\"origin\"", 0, 0, "",
          "What its coordinates count from: the volume's origin; the ground at which the camera or "
          "the walker then looks, with z up and y away; or the last such place.",
          .choices = PLACES),
    {0}};

static const ShapeType *type_find(const Json *json, const cJSON *node, const char *path,
                                  Error *error) {
    const char *name = json_text(node, "type");
    const ShapeType *type =
        name ? (const ShapeType *)catalog_layer(&VOLUME_CATALOG, name, error) : NULL;
    if (type && type->piece) {
        return type;
    }
    if (!name || type) {
        error_set(error, ERROR_INPUT,
                  "an edit needs the type sphere, box, capsule or slab, as in "
                  "{ \"type\": \"sphere\", \"op\": \"dig\", \"time_s\": 2 }");
    }
    json_locate(json, node, path, error);
    return NULL;
}

static bool edit_read(Edit *edit, const Preset *preset, cJSON *node, const char *path,
                      Error *error) {
    const Json *json = &preset->draft.json;
    const ShapeType *type = type_find(json, node, path, error);
    if (!type) {
        return false;
    }
    EditKeys keys;
    void *params = memory_new(1, type->type.params_bytes);
    const ParamBinding bindings[] = {{EDIT_PARAMS, &keys}, {type->type.params, params}};
    const bool read = params_read(json, node, path, bindings, 2, error) &&
                      (!type->type.check || type->type.check(json, node, path, params, error));
    if (read) {
        edit->time_s = keys.time_s;
        edit->at = keys.at;
        edit->piece = type->piece(params);
        edit->piece.seed = hash_text(preset->settings.seed, "edits");
    }
    free(params);
    return read;
}

static int by_time(const void *first, const void *second) {
    const Edit *a = first;
    const Edit *b = second;
    return a->time_s != b->time_s ? (a->time_s > b->time_s ? 1 : -1) : a->index - b->index;
}

static bool places_check(const Script *script, const Json *json, const cJSON *list, Error *error) {
    bool has_aimed = false;
    for (const Edit *edit = script->edits; edit < script->edits + script->edit_count; edit++) {
        const char *fault = edit->at == AT_LAST && !has_aimed
                                ? "\"at\" is \"last\", but no earlier edit is aimed"
                            : edit->at == AT_WALKER && !script->has_walker
                                ? "\"at\" is \"walker\", but the preset has no \"walker\""
                                : NULL;
        if (fault) {
            char path[32];
            snprintf(path, sizeof path, "edits[%d]", edit->index);
            return FAIL_AT(json, cJSON_GetArrayItem(list, edit->index), path, error, "%s", fault);
        }
        has_aimed |= edit->at != AT_ORIGIN;
    }
    return true;
}

bool edits_read(Script *script, Preset *preset, const Design *design, Error *error) {
    cJSON *list = design->keys.edits;
    int count;
    if (!entries_count(&preset->draft.json, list, "edits", &count, error)) {
        return false;
    }
    script->edits = memory_new((size_t)count + 1, sizeof *script->edits);
    cJSON *node;
    cJSON_ArrayForEach (node, list) {
        Edit *edit = &script->edits[script->edit_count];
        edit->index = script->edit_count++;
        char path[32];
        snprintf(path, sizeof path, "edits[%d]", edit->index);
        if (!edit_read(edit, preset, node, path, error)) {
            return false;
        }
    }
    qsort(script->edits, (size_t)count, sizeof *script->edits, by_time);
    return places_check(script, &preset->draft.json, list, error);
}
