/* The changes that a command line makes to a preset. */
#include "base/array.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "stack/draft.h"
#include "stack/merge.h"

#include <stdlib.h>
#include <string.h>

static cJSON *value_parse(Json *json, const char *flag, const char *text, Error *error) {
    cJSON *value = json_parse(json, flag, text, strlen(text), error);
    if (!value && !(*text && strchr("[{\"", *text))) {
        cJSON *place = json_parse(json, flag, "0", 1, error);
        value = cJSON_CreateString(text);
        json_place_like(value, place, true);
        cJSON_Delete(place);
    }
    if (value) {
        json_place_like(value, value, false);
    }
    return value;
}

/* An item of a list: a layer by id, the first of a name, or any by its place from 0. */
static cJSON *item_find(const cJSON *list, const char *step, Error *error) {
    cJSON *item = layers_find(list, step);
    item = item ? item : named_find(list, step);
    Suggestion suggestion = {.wrong = step};
    const size_t digits = strspn(step, "0123456789");
    if (!item && digits > 0 && digits < 6 && !step[digits]) {
        item = cJSON_GetArrayItem(list, (int)strtol(step, NULL, 10));
    }
    for (cJSON *other = list->child; other && !item; other = other->next) {
        const char *name = json_text(other, "name");
        if (name) {
            suggestion_offer(&suggestion, name);
        }
    }
    if (!item) {
        layers_offer(list, &suggestion);
        error_set(error, ERROR_INPUT, "there is no \"%.80s\" in the list; %s", step,
                  *suggestion.all ? suggestion_advice(&suggestion) : "items count from 0");
    }
    return item;
}

/* Up to the next dot, or as far as the longest name with dots in it that the list has. */
static char *step_take(const cJSON *parent, char **path) {
    char *step = *path;
    for (char *end = step + strlen(step); cJSON_IsArray(parent) && end > step; end--) {
        const char after = *end;
        if (after && after != '.') {
            continue;
        }
        *end = '\0';
        if (named_find(parent, step)) {
            *path = after ? end + 1 : NULL;
            return step;
        }
        *end = after;
    }
    return strsep(path, ".");
}

/* Of the lists that a preset may leave out, and whose items have names. */
static bool is_named_list(const char *key) {
    static const char *const KEYS[] = {"materials", "bodies", "ships", "ropes"};
    bool is_one = false;
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        is_one |= strcmp(key, KEYS[i]) == 0;
    }
    return is_one;
}

/* Puts a copy of `value` at `path` under `parent`, making objects on the way. */
static bool value_put(cJSON *parent, char *path, const cJSON *value, Error *error) {
    char *step = step_take(parent, &path);
    if (!*step || (!cJSON_IsArray(parent) && !cJSON_IsObject(parent))) {
        return FAIL_INPUT(error, "the path leads nowhere; write it like layers.base.height_m");
    }
    const bool holds_names = parent->string && strcmp(parent->string, "masks") == 0;
    if (cJSON_IsObject(parent) && !holds_names) {
        json_fold_word(step);
    }
    cJSON *child =
        cJSON_IsArray(parent) ? item_find(parent, step, error) : json_member(parent, step);
    if (!child && cJSON_IsArray(parent)) {
        return false;
    }
    if (!child && path && !holds_names && is_named_list(step)) {
        const char *name = strsep(&path, ".");
        return FAIL_INPUT(error,
                          "there is no \"%.80s\", since the preset has no %s; set the whole list, "
                          "to [{\"name\": \"%.80s\", ...}]",
                          name, step, name);
    }
    if (!child) {
        child = cJSON_AddObjectToObject(parent, step);
        json_place_like(child, value, true);
    }
    if (path) {
        return value_put(child, path, value, error);
    }
    parent = cJSON_IsArray(parent) ? layers_holder(parent, step) : parent;
    if (cJSON_IsNull(value)) {
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, child));
    } else if (cJSON_IsArray(parent)) {
        cJSON_ReplaceItemViaPointer(parent, child, cJSON_Duplicate(value, true));
    } else {
        json_put(parent, step, cJSON_Duplicate(value, true));
    }
    return true;
}

bool draft_set_by(Draft *draft, const char *flag, const char *assignment, Error *error) {
    const char *equals = strchr(assignment, '=');
    if (!equals) {
        return FAIL_INPUT(error, "%s %.80s: write PATH=VALUE, as in extent_m=12000", flag,
                          assignment);
    }
    cJSON *value = value_parse(&draft->json, flag, equals + 1, error);
    char *path = text_new("%.*s", (int)(equals - assignment), assignment);
    const bool put = value && value_put(draft->root, path, value, error);
    if (value && !put) {
        error_locate(error, "%s %.80s", flag, assignment);
    }
    free(path);
    cJSON_Delete(value);
    return put && json_fold_keys(&draft->json, draft->root, "masks", error) &&
           layers_name(&draft->json, json_member(draft->root, "layers"), error);
}

bool draft_set(Draft *draft, const char *assignment, Error *error) {
    return draft_set_by(draft, "--set", assignment, error);
}

bool draft_append_layer(Draft *draft, cJSON *layer, Error *error) {
    cJSON *layers = json_member(draft->root, "layers");
    if (!cJSON_IsArray(layers)) {
        cJSON_Delete(layer);
        return FAIL_AT(&draft->json, draft->root, "", error, "there is no list of \"layers\"");
    }
    cJSON_AddItemToArray(layers, layer);
    return layers_name(&draft->json, layers, error);
}

bool draft_add_layers(Draft *draft, const char *types, const Catalog *catalog, Error *error) {
    char *list = text_new("%s", types);
    bool added = true;
    for (char *rest = list; rest && added;) {
        const char *name = strsep(&rest, ",");
        const LayerType *type = catalog_layer(catalog, name + strspn(name, " "), error);
        added = type;
        if (type) {
            cJSON *layer = cJSON_CreateObject();
            cJSON_AddStringToObject(layer, "type", type->name);
            added = draft_append_layer(draft, layer, error);
        }
    }
    free(list);
    return added;
}
