/* Says in JSON Schema what base/param_type.c accepts. */
#include "schema_value.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

cJSON *schema_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_new_from(format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    cJSON *schema = cJSON_Parse(text);
    free(text);
    return schema;
}

cJSON *schema_with(cJSON *schema, const char *key, cJSON *value) {
    json_put(schema, key, value);
    return schema;
}

cJSON *schema_list_of(cJSON *item) {
    return schema_with(schema_text("{'type': 'array'}"), "items", item);
}

static cJSON *bounded(const char *type, double low, double high) {
    return schema_text("{'type': '%s', 'minimum': %.17g, 'maximum': %.17g}", type, low, high);
}

static cJSON *counted(cJSON *item, int least, int most) {
    return schema_with(
        schema_text("{'type': 'array', 'minItems': %d, 'maxItems': %d}", least, most), "items",
        item);
}

static cJSON *numbers_of(int least, int most, double low, double high) {
    return counted(bounded("number", low, high), least, most);
}

static cJSON *choice_of(const char *const *choices) {
    int count = 0;
    while (choices[count]) {
        count++;
    }
    return schema_with(cJSON_CreateObject(), "enum", cJSON_CreateStringArray(choices, count));
}

static cJSON *pair_of(double low, double high) {
    cJSON *schema = numbers_of(2, 2, low, high);
    json_put(schema, "type", schema_text("['number', 'array']"));
    json_put(schema, "minimum", json_new_number(low));
    return schema_with(schema, "maximum", json_new_number(high));
}

static cJSON *color_of(void) {
    cJSON *schema = numbers_of(3, 3, 0, 1);
    json_put(schema, "type", schema_text("['string', 'array']"));
    return schema_with(schema, "pattern", cJSON_CreateString("^#[0-9a-fA-F]{6}$"));
}

cJSON *schema_of_value(const Param *param) {
    switch (param->type) {
    case PARAM_FLOAT:
    case PARAM_DOUBLE:
        return bounded("number", param->low, param->high);
    case PARAM_INT:
    case PARAM_SEED:
        return bounded("integer", param->low, param->high);
    case PARAM_BOOL:
        return schema_text("{'type': 'boolean'}");
    case PARAM_CHOICE:
        return choice_of(param->choices);
    case PARAM_TEXT:
        return schema_text("{'type': 'string'}");
    case PARAM_PAIR:
        return pair_of(param->low, param->high);
    case PARAM_TRIPLE:
    case PARAM_VECTOR:
        return numbers_of(3, 3, param->low, param->high);
    case PARAM_COLOR:
        return color_of();
    case PARAM_CURVE:
        return counted(numbers_of(2, 2, param->low, param->high), 2, CURVE_MAX_POINTS);
    case PARAM_OBJECT:
        return schema_text("{'type': 'object'}");
    case PARAM_LIST:
        return schema_text("{'type': 'array'}");
    case PARAM_NESTED:
        return schema_text("{'type': ['object', 'array']}");
    case PARAM_PRESET:
        return schema_text("{'type': ['object', 'string']}");
    case PARAM_MASK:
        break;
    }
    return schema_text("{'type': ['object', 'array', 'string']}");
}

/* Draft 7 ignores whatever stands beside a reference. */
static cJSON *opened(cJSON *schema) {
    if (!json_member(schema, "$ref")) {
        return schema;
    }
    cJSON *outer = cJSON_CreateObject();
    cJSON_AddItemToArray(cJSON_AddArrayToObject(outer, "allOf"), schema);
    return outer;
}

cJSON *schema_explained(cJSON *schema, const Param *param) {
    schema = opened(schema);
    char values[256];
    param_describe(param, values, sizeof values);
    char *text = param->low < param->high || !*param->help
                     ? text_new("%s%s(%s)", param->help, *param->help ? " " : "", values)
                     : text_new("%s", param->help);
    json_put(schema, "description", cJSON_CreateString(text));
    free(text);
    return param->fallback ? schema_with(schema, "default", cJSON_Parse(param->fallback)) : schema;
}

cJSON *schema_or_null(cJSON *schema) {
    cJSON *type = json_member(schema, "type");
    if (cJSON_IsString(type) && !json_member(schema, "allOf")) {
        return schema_with(schema, "type", schema_text("['%s', 'null']", type->valuestring));
    }
    return schema_with(schema_text("{'if': {'type': 'null'}}"), "else", schema);
}

void schema_case(SchemaCases *cases, cJSON *condition, cJSON *schema) {
    if (!cases->branches) {
        *cases = (SchemaCases){cJSON_CreateArray(), cJSON_CreateArray(), cJSON_CreateArray()};
    }
    cJSON_AddItemToArray(cases->conditions, cJSON_Duplicate(condition, true));
    cJSON_AddItemToArray(cases->schemas, cJSON_Duplicate(schema, true));
    cJSON *branch = schema_with(cJSON_CreateObject(), "if", condition);
    cJSON_AddItemToArray(cases->branches, schema_with(branch, "then", schema));
}

cJSON *schema_states(const char *key, const char *word) {
    return schema_text("{'properties': {'%s': {'const': '%s'}}, 'required': ['%s']}", key, word,
                       key);
}

cJSON *schema_of_cases(SchemaCases cases, cJSON *otherwise) {
    if (otherwise) {
        cJSON_Delete(cases.schemas);
    } else {
        otherwise = schema_with(cJSON_CreateObject(), "anyOf", cases.schemas);
    }
    cJSON *rest = cJSON_CreateObject();
    json_put(rest, "if", schema_with(cJSON_CreateObject(), "anyOf", cases.conditions));
    cJSON_AddItemToArray(cases.branches, schema_with(rest, "else", otherwise));
    return schema_with(schema_text("{'type': 'object'}"), "allOf", cases.branches);
}
