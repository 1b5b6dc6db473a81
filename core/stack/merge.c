/* Names layers and merges presets. Anything malformed is left for preset.c to explain. */
#include "stack/merge.h"

#include "base/memory.h"
#include "base/suggest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

cJSON *layers_find(const cJSON *layers, const char *id) {
    cJSON *layer;
    cJSON_ArrayForEach (layer, layers) {
        const char *own = json_text(layer, "id");
        if (own && strcmp(own, id) == 0) {
            return layer;
        }
    }
    return NULL;
}

/* In lower case: the id seeds the layer, and a type may be written in any. */
static void layer_name(const cJSON *layers, cJSON *layer, const char *written_type) {
    char *type = text_new("%s", written_type);
    for (char *c = type; *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    char *id = text_new("%s", type);
    for (int use = 2; layers_find(layers, id); use++) {
        free(id);
        id = text_new("%s-%d", type, use);
    }
    cJSON *node = cJSON_CreateString(id);
    json_place_like(node, layer, true);
    json_put(layer, "id", node);
    free(id);
    free(type);
}

bool layers_name(const Json *json, cJSON *layers, Error *error) {
    if (cJSON_GetArraySize(layers) > MAX_LAYERS) {
        return FAIL_AT(json, layers, "", error, "there are %d layers, and a stack may have %d",
                       cJSON_GetArraySize(layers), MAX_LAYERS);
    }
    cJSON *layer;
    cJSON_ArrayForEach (layer, layers) {
        const char *id = json_text(layer, "id");
        if (id && layers_find(layers, id) != layer) {
            return FAIL_AT(json, json_member(layer, "id"), "layers", error,
                           "two layers have the id \"%.80s\"", id);
        }
        if (!json_member(layer, "id") && json_text(layer, "type")) {
            layer_name(layers, layer, json_text(layer, "type"));
        }
    }
    return true;
}

static void object_merge(cJSON *base, cJSON *changes) {
    while (changes->child) {
        cJSON *change = cJSON_DetachItemViaPointer(changes, changes->child);
        cJSON *former = json_member(base, change->string);
        if (cJSON_IsObject(former) && cJSON_IsObject(change)) {
            object_merge(former, change);
            cJSON_Delete(change);
        } else {
            char *key = text_new("%s", change->string);
            json_put(base, key, change);
            free(key);
        }
    }
}

static bool layer_place(const Json *json, const cJSON *layers, const cJSON *before, int *place,
                        Error *error) {
    Suggestion suggestion = {.wrong = cJSON_IsString(before) ? before->valuestring : ""};
    const cJSON *layer;
    *place = 0;
    cJSON_ArrayForEach (layer, layers) {
        const char *id = json_text(layer, "id");
        if (before && id && strcmp(id, suggestion.wrong) == 0) {
            return true;
        }
        suggestion_offer(&suggestion, id ? id : "");
        ++*place;
    }
    return !before || FAIL_AT(json, before, "layers", error, "no layer \"%.80s\" to go before; %s",
                              suggestion.wrong, suggestion_advice(&suggestion));
}

/* cJSON_InsertItemInArray refuses most insertions in Debian 12's build, so this turns the tail
 * round. */
static void list_insert(cJSON *list, int place, cJSON *item) {
    const int count = cJSON_GetArraySize(list);
    cJSON_AddItemToArray(list, item);
    for (int i = place; i < count; i++) {
        cJSON_AddItemToArray(list, cJSON_DetachItemFromArray(list, place));
    }
}

static bool layers_merge(const Json *json, cJSON *layers, cJSON *changes, Error *error) {
    while (changes->child) {
        cJSON *change = changes->child;
        const char *id = json_text(change, "id");
        cJSON *former = id ? layers_find(layers, id) : NULL;
        int place = 0;
        if (former) {
            object_merge(former, change);
            cJSON_DeleteItemFromArray(changes, 0);
        } else if (layer_place(json, layers, json_member(change, "before"), &place, error)) {
            cJSON_DeleteItemFromObjectCaseSensitive(change, "before");
            list_insert(layers, place, cJSON_DetachItemViaPointer(changes, change));
        } else {
            return false;
        }
    }
    return true;
}

bool preset_merge(const Json *json, cJSON *base, cJSON *changes, Error *error) {
    cJSON *layers = json_member(base, "layers");
    cJSON *changed_layers = json_member(changes, "layers");
    if (cJSON_IsArray(layers) && cJSON_IsArray(changed_layers)) {
        if (!layers_merge(json, layers, changed_layers, error)) {
            return false;
        }
        cJSON_DeleteItemFromObjectCaseSensitive(changes, "layers");
    }
    object_merge(base, changes);
    return true;
}
