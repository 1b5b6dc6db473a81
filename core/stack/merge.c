/* Names layers and merges presets. Anything malformed is left for preset.c to explain. */
#include "stack/merge.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/suggest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

cJSON *layers_inner(const cJSON *layer) {
    cJSON *inner = json_member(layer, "layers");
    return cJSON_IsArray(inner) ? inner : NULL;
}

int layers_count(const cJSON *layers) {
    int count = 0;
    const cJSON *layer;
    cJSON_ArrayForEach (layer, layers) {
        count += 1 + layers_count(layers_inner(layer));
    }
    return count;
}

static bool has_id(const cJSON *layer, const char *id) {
    const char *own = json_text(layer, "id");
    return own && strcmp(own, id) == 0;
}

cJSON *layers_find(const cJSON *layers, const char *id) {
    cJSON *layer;
    cJSON_ArrayForEach (layer, layers) {
        cJSON *found = has_id(layer, id) ? layer : layers_find(layers_inner(layer), id);
        if (found) {
            return found;
        }
    }
    return NULL;
}

cJSON *layers_holder(cJSON *layers, const char *id) {
    const cJSON *layer;
    cJSON_ArrayForEach (layer, layers) {
        if (!has_id(layer, id) && layers_find(layers_inner(layer), id)) {
            return layers_holder(layers_inner(layer), id);
        }
    }
    return layers;
}

void layers_offer(const cJSON *layers, Suggestion *suggestion) {
    const cJSON *layer;
    cJSON_ArrayForEach (layer, layers) {
        if (json_text(layer, "id")) {
            suggestion_offer(suggestion, json_text(layer, "id"));
        }
        layers_offer(layers_inner(layer), suggestion);
    }
}

char *layers_free_id(const cJSON *layers, const cJSON *others, const char *type) {
    char *id = text_new("%s", type);
    for (int use = 2; layers_find(layers, id) || layers_find(others, id); use++) {
        free(id);
        id = text_new("%s-%d", type, use);
    }
    return id;
}

/* In lower case: the id seeds the layer, and a type may be written in any. */
static void layer_name(const cJSON *layers, cJSON *layer, const char *written_type) {
    char *type = text_new("%s", written_type);
    json_fold_word(type);
    char *id = layers_free_id(layers, NULL, type);
    cJSON *node = cJSON_CreateString(id);
    json_place_like(node, layer, true);
    json_put(layer, "id", node);
    free(id);
    free(type);
}

static bool list_name(const Json *json, const cJSON *all, cJSON *list, Error *error) {
    cJSON *layer;
    cJSON_ArrayForEach (layer, list) {
        const char *id = json_text(layer, "id");
        if (id && layers_find(all, id) != layer) {
            return FAIL_AT(json, json_member(layer, "id"), "layers", error,
                           "two layers have the id \"%.80s\"", id);
        }
        if (!json_member(layer, "id") && json_text(layer, "type")) {
            layer_name(all, layer, json_text(layer, "type"));
        }
        if (!list_name(json, all, layers_inner(layer), error)) {
            return false;
        }
    }
    return true;
}

bool layers_name(const Json *json, cJSON *layers, Error *error) {
    if (layers_count(layers) > MAX_LAYERS) {
        return FAIL_AT(json, layers, "", error, "there are %d layers, and a stack may have %d",
                       layers_count(layers), MAX_LAYERS);
    }
    return list_name(json, layers, layers, error);
}

/* What one item is called in those lists of a system that merge by name; or NULL. */
static const char *item_word(const cJSON *list) {
    static const char *const WORDS[][2] = {
        {"bodies", "body"}, {"ships", "ship"}, {"parts", "part"}, {"ropes", "rope"}};
    for (int i = 0; cJSON_IsArray(list) && list->string && i < COUNT_OF(WORDS); i++) {
        if (strcmp(list->string, WORDS[i][0]) == 0) {
            return WORDS[i][1];
        }
    }
    return NULL;
}

/* One without a name will get that word and its place, or if it is a group of bodies, its type. */
static bool will_be_named(const cJSON *item, const char *word, int place, const char *name) {
    const char *type = json_text(item, "type");
    type = type ? type : json_member(item, "file") ? "table" : word;
    char numbered[32];
    snprintf(numbered, sizeof numbered, "%s-%d", word, place);
    const bool is_group = strcmp(word, "body") == 0 && strcasecmp(type, word) != 0;
    return strcasecmp(is_group ? type : numbered, name) == 0;
}

cJSON *named_find(const cJSON *list, const char *name) {
    const char *word = item_word(list);
    int place = 1;
    for (cJSON *item = list->child; item; item = item->next, place++) {
        const char *own = json_text(item, "name");
        if (own ? strcmp(own, name) == 0 : word && will_be_named(item, word, place, name)) {
            return item;
        }
    }
    return NULL;
}

static void object_merge(cJSON *base, cJSON *changes);

/* New items join the list only at the end, so that two of one name are refused later. */
static void named_merge(cJSON *list, cJSON *changes) {
    for (cJSON *change = changes->child, *next; change; change = next) {
        next = change->next;
        const char *name = json_text(change, "name");
        cJSON *former = name ? named_find(list, name) : NULL;
        if (former && cJSON_IsTrue(json_member(change, "remove"))) {
            cJSON_Delete(cJSON_DetachItemViaPointer(list, former));
        } else if (cJSON_IsObject(former)) {
            object_merge(former, change);
        } else {
            continue;
        }
        cJSON_Delete(cJSON_DetachItemViaPointer(changes, change));
    }
    while (changes->child) {
        cJSON_AddItemToArray(list, cJSON_DetachItemViaPointer(changes, changes->child));
    }
}

static void object_merge(cJSON *base, cJSON *changes) {
    while (changes->child) {
        cJSON *change = cJSON_DetachItemViaPointer(changes, changes->child);
        cJSON *former = json_member(base, change->string);
        if (cJSON_IsObject(former) && cJSON_IsObject(change)) {
            object_merge(former, change);
            cJSON_Delete(change);
        } else if (item_word(former) && item_word(change)) {
            named_merge(former, change);
            cJSON_Delete(change);
        } else if (cJSON_IsNull(change)) {
            cJSON_DeleteItemFromObjectCaseSensitive(base, change->string);
            cJSON_Delete(change);
        } else {
            char *key = text_new("%s", change->string);
            json_put(base, key, change);
            free(key);
        }
    }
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

/* Takes `layer` over. It goes before the layer that it names, wherever that is, or ends `list`. */
static bool layer_insert(const Json *json, cJSON *all, cJSON *list, cJSON *layer, Error *error) {
    const cJSON *before = json_member(layer, "before");
    Suggestion suggestion = {.wrong = cJSON_IsString(before) ? before->valuestring : ""};
    const cJSON *next = before ? layers_find(all, suggestion.wrong) : NULL;
    if (before && !next) {
        layers_offer(all, &suggestion);
        (void)FAIL_AT(json, before, "layers", error, "no layer \"%.80s\" to go before; %s",
                      suggestion.wrong, suggestion_advice(&suggestion));
        cJSON_Delete(layer);
        return false;
    }
    list = next ? layers_holder(all, suggestion.wrong) : list;
    int place = 0;
    for (const cJSON *other = list->child; other != next; other = other->next) {
        place++;
    }
    cJSON_DeleteItemFromObjectCaseSensitive(layer, "before");
    list_insert(list, place, layer);
    return true;
}

/* Takes `change` over. With no type it is no new layer, so its id is likely misspelt. */
static bool stray_refuse(const Json *json, const cJSON *all, cJSON *change, Error *error) {
    Suggestion suggestion = {.wrong = json_text(change, "id")};
    layers_offer(all, &suggestion);
    (void)FAIL_AT(json, json_member(change, "id"), "layers", error,
                  "no layer \"%.80s\" to change, and a new one needs a type%s%s", suggestion.wrong,
                  *suggestion.all ? "; " : "",
                  *suggestion.all ? suggestion_advice(&suggestion) : "");
    cJSON_Delete(change);
    return false;
}

/* `changes` are those written for `list`, which is `all` or a group's layers within it. */
static bool layers_merge(const Json *json, cJSON *all, cJSON *list, cJSON *changes, Error *error) {
    bool fine = true;
    while (fine && changes->child) {
        cJSON *change = cJSON_DetachItemViaPointer(changes, changes->child);
        const char *id = json_text(change, "id");
        cJSON *former = id ? layers_find(all, id) : NULL;
        if (!former) {
            fine = id && !json_member(change, "type")
                       ? stray_refuse(json, all, change, error)
                       : layer_insert(json, all, list, change, error);
            continue;
        }
        if (json_member(change, "before")) {
            fine = FAIL_AT(json, json_member(change, "before"), "layers", error,
                           "\"before\" places a new layer, but the preset that this extends has a "
                           "\"%.80s\" already; give it another id",
                           id);
        } else if (layers_inner(former) && layers_inner(change)) {
            fine = layers_merge(json, all, layers_inner(former), layers_inner(change), error);
            cJSON_DeleteItemFromObjectCaseSensitive(change, "layers");
        }
        object_merge(former, change);
        cJSON_Delete(change);
    }
    return fine;
}

bool preset_merge(const Json *json, cJSON *base, cJSON *changes, Error *error) {
    cJSON *layers = json_member(base, "layers");
    cJSON *changed_layers = json_member(changes, "layers");
    if (cJSON_IsArray(layers) && cJSON_IsArray(changed_layers)) {
        if (!layers_merge(json, layers, layers, changed_layers, error) ||
            !layers_name(json, layers, error)) {
            return false;
        }
        cJSON_DeleteItemFromObjectCaseSensitive(changes, "layers");
    }
    object_merge(base, changes);
    return true;
}
