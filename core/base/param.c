/* Reads JSON objects through parameter tables. */
#include "base/param.h"

#include "base/memory.h"
#include "base/param_type.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

static bool check_key(const Json *json, const cJSON *member, const char *path,
                      const ParamBinding *bindings, int binding_count, Error *error) {
    Suggestion suggestion = {.wrong = member->string};
    for (int i = 0; i < binding_count; i++) {
        for (const Param *param = bindings[i].table; param->name; param++) {
            if (json_respell(member->string, param->name)) {
                return true;
            }
            suggestion_offer(&suggestion, param->name);
        }
    }
    return FAIL_AT(json, member, path, error, "unknown key \"%.80s\"; %s", member->string,
                   suggestion_advice(&suggestion));
}

static bool refuse_value(const Json *json, const cJSON *node, const char *path, const Param *param,
                         Error *error) {
    if (param->choices && cJSON_IsString(node)) {
        Suggestion suggestion = {.wrong = node->valuestring};
        for (int i = 0; param->choices[i]; i++) {
            suggestion_offer(&suggestion, param->choices[i]);
        }
        return FAIL_AT(json, node, path, error, "unknown %s \"%.80s\"; %s", param->name,
                       node->valuestring, suggestion_advice(&suggestion));
    }
    char wanted[256];
    param_describe(param, wanted, sizeof wanted);
    char *given = cJSON_PrintUnformatted(node);
    error_set(error, ERROR_INPUT, "\"%s\" is %.60s, but must be %s", param->name, given, wanted);
    cJSON_free(given);
    json_locate(json, node, path, error);
    return false;
}

static bool read_one(const Json *json, cJSON *object, const char *path, const Param *param,
                     void *value, Error *error) {
    cJSON *node = json_member(object, param->name);
    if (!node && param->fallback) {
        node = cJSON_Parse(param->fallback);
        json_place_like(node, object, true);
        json_put(object, param->name, node);
    }
    if (!node) {
        param_leave_unset(param, value);
        return !param->required ||
               FAIL_AT(json, object, path, error, "\"%s\" is missing", param->name);
    }
    return param_convert(param, node, value) || refuse_value(json, node, path, param, error);
}

bool params_read(const Json *json, cJSON *object, const char *path, const ParamBinding *bindings,
                 int binding_count, Error *error) {
    if (!cJSON_IsObject(object)) {
        return FAIL_AT(json, object, path, error, "expected an object, as in { \"key\": value }");
    }
    for (const cJSON *member = object->child; member; member = member->next) {
        if (!check_key(json, member, path, bindings, binding_count, error)) {
            return false;
        }
    }
    for (int i = 0; i < binding_count; i++) {
        for (const Param *param = bindings[i].table; param->name; param++) {
            if (!read_one(json, object, path, param, (char *)bindings[i].values + param->offset,
                          error)) {
                return false;
            }
        }
    }
    return true;
}

bool params_read_member(const Json *json, cJSON *parent, const char *path, const char *key,
                        ParamBinding binding, Error *error) {
    cJSON *member = json_member(parent, key);
    if (!member) {
        member = cJSON_AddObjectToObject(parent, key);
        json_place_like(member, parent, true);
    }
    char *inner_path = text_new("%s%s%s", path, *path ? "." : "", key);
    const bool read = params_read(json, member, inner_path, &binding, 1, error);
    free(inner_path);
    return read;
}
