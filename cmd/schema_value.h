/* Pieces of JSON Schema (draft 7) that know nothing of presets. The caller owns each result. */
#pragma once
#include "base/param.h"

/* From JSON with ' for ". What is formatted into it must hold neither. */
cJSON *schema_text(const char *format, ...) PRINTF_LIKE(1, 2);

/* Puts `value` under `key`, and returns `schema`. */
cJSON *schema_with(cJSON *schema, const char *key, cJSON *value);

cJSON *schema_list_of(cJSON *item);

/* What a parameter's type, range and choices allow. Of a nested one, only that it is nested. */
cJSON *schema_of_value(const Param *param);

/* Adds the parameter's help and default. */
cJSON *schema_explained(cJSON *schema, const Param *param);

cJSON *schema_or_null(cJSON *schema);

/* A choice among schemas, by conditions that exclude each other. Unlike anyOf, it lets an editor
 * offer the keys, and report the errors, of the one that is meant. Start from {0}. */
typedef struct {
    cJSON *branches, *conditions, *schemas;
} SchemaCases;

void schema_case(SchemaCases *cases, cJSON *condition, cJSON *schema);

/* The condition that an object's `key` is `word`. */
cJSON *schema_states(const char *key, const char *word);

/* Where no condition holds, `otherwise` must, or if that is NULL any one of the cases. */
cJSON *schema_of_cases(SchemaCases cases, cJSON *otherwise);
