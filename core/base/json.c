/* Places of JSON values, and small edits. */
#include "base/json.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

void json_free(Json *json) {
    for (int i = 0; i < json->source_count; i++) {
        free(json->sources[i]);
    }
    json->source_count = 0;
}

const char *json_source(const Json *json, const cJSON *node) {
    const int source = node ? node->valueint >> JSON_LINE_BITS : 0;
    return source > 0 && source <= json->source_count ? json->sources[source - 1] : "";
}

static int line_of(const cJSON *node) {
    return node ? node->valueint & ((1 << JSON_LINE_BITS) - 1) : 0;
}

void json_place_like(cJSON *node, const cJSON *other, bool keep_line) {
    node->valueint = other->valueint - (keep_line ? 0 : line_of(other));
    cJSON *child;
    cJSON_ArrayForEach (child, node) {
        json_place_like(child, node, true);
    }
}

void json_locate(const Json *json, const cJSON *node, const char *path, Error *error) {
    const char *source = json_source(json, node);
    if (*path) {
        error_locate(error, "%s", path);
    }
    if (*source && line_of(node)) {
        error_locate(error, "%s:%d", source, line_of(node));
    } else if (*source) {
        error_locate(error, "%s", source);
    }
}

cJSON *json_member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_member(object, key));
}

void json_put(cJSON *object, const char *key, cJSON *value) {
    if (json_member(object, key)) {
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    } else {
        cJSON_AddItemToObject(object, key, value);
    }
}

void json_move(cJSON *to, cJSON *from, const char *key) {
    if (json_member(from, key)) {
        json_put(to, key, cJSON_DetachItemFromObjectCaseSensitive(from, key));
    }
}

cJSON *json_new_number(double value) {
    cJSON *number = cJSON_CreateNumber(value);
    json_place_like(number, &(cJSON){0}, false);
    return number;
}

cJSON *json_new_pair(double first, double second) {
    cJSON *pair = cJSON_CreateDoubleArray((const double[]){first, second}, 2);
    json_place_like(pair, &(cJSON){0}, false);
    return pair;
}

void json_fold_word(char *word) {
    for (char *c = word; *c; c++) {
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    }
}

bool json_respell(char *word, const char *spelling) {
    const bool same = word && strcasecmp(word, spelling) == 0;
    if (same) {
        memmove(word, spelling, strlen(spelling) + 1);
    }
    return same;
}

bool json_fold_keys(const Json *json, cJSON *node, const char *named, Error *error) {
    const bool holds_names = node->string && strcmp(node->string, named) == 0;
    cJSON *child;
    cJSON_ArrayForEach (child, node) {
        if (cJSON_IsObject(node) && !holds_names) {
            if (cJSON_GetObjectItem(node, child->string) != child) {
                return FAIL_AT(json, child, "", error,
                               "key \"%.80s\" is given twice; capitals make no difference",
                               child->string);
            }
            json_fold_word(child->string);
        }
        if (!json_fold_keys(json, child, named, error)) {
            return false;
        }
    }
    return true;
}
