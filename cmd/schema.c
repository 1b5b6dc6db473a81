/* The schema's objects. Each joins the same tables as the code that reads it. */
#include "schema.h"

#include "base/memory.h"
#include "base/version.h"
#include "choices.h"
#include "orbit/bodies/intake.h"
#include "schema_value.h"
#include "volume/shape.h"

#include <stdlib.h>
#include <string.h>

#define TABLES(...) ((const Param *const[]){__VA_ARGS__, NULL})

static const Param NO_PARAMS[] = {{0}};

cJSON *schema_defined(SchemaScope scope, const char *name, SchemaMake *make, const void *subject) {
    char *key = text_new("%s%s%s%s", scope.is_partial ? "partial." : "",
                         scope.kind ? scope.kind->name : "", scope.kind ? "." : "", name);
    if (!json_member(scope.definitions, key)) {
        json_put(scope.definitions, key, cJSON_CreateTrue()); /* for one that holds itself */
        json_put(scope.definitions, key, make(scope, subject));
    }
    cJSON *reference = schema_text("{'$ref': '#/definitions/%s'}", key);
    free(key);
    return reference;
}

static cJSON *defined_as(SchemaScope scope, const char *family, const char *name, SchemaMake *make,
                         const void *subject) {
    char *key = text_new("%s.%s", family, name);
    cJSON *reference = schema_defined(scope, key, make, subject);
    free(key);
    return reference;
}

cJSON *schema_of_tables(SchemaScope scope, const Param *const *tables) {
    cJSON *schema = schema_text("{'type': 'object', 'additionalProperties': false}");
    cJSON *required = cJSON_CreateArray();
    cJSON *keys = cJSON_AddObjectToObject(schema, "properties");
    for (; *tables; tables++) {
        for (const Param *row = *tables; row->name; row++) {
            cJSON *value = schema_of_row(scope, *tables, row);
            json_put(keys, row->name,
                     schema_explained(scope.is_partial ? schema_or_null(value) : value, row));
            if (row->required && !scope.is_partial) {
                cJSON_AddItemToArray(required, cJSON_CreateString(row->name));
            }
        }
    }
    if (required->child) {
        return schema_with(schema, "required", required);
    }
    cJSON_Delete(required);
    return schema;
}

static void key_put(cJSON *schema, const char *key, cJSON *value) {
    json_put(json_member(schema, "properties"), key, value);
}

static void key_drop(cJSON *schema, const char *key) {
    cJSON_DeleteItemFromObjectCaseSensitive(json_member(schema, "properties"), key);
}

static cJSON *described(cJSON *schema, const char *help) {
    return schema_with(schema, "description", cJSON_CreateString(help));
}

/* The key by which it was chosen among others. */
static cJSON *named(cJSON *schema, const char *key, const char *name, const char *help) {
    key_put(schema, key, described(schema_text("{'const': '%s'}", name), help));
    return schema;
}

/* Chooses by the word under `key`, and says so plainly if that is none of the cases'. */
static cJSON *chosen_by(const char *key, SchemaCases cases, cJSON *unstated) {
    cJSON *words = cJSON_CreateArray();
    const cJSON *condition;
    cJSON_ArrayForEach (condition, cases.conditions) {
        const cJSON *word = json_member(json_member(condition, "properties"), key);
        cJSON_AddItemToArray(words, cJSON_CreateString(json_text(word, "const")));
    }
    cJSON *schema = schema_with(schema_of_cases(cases, unstated), "properties", schema_text("{}"));
    key_put(schema, key, schema_with(cJSON_CreateObject(), "enum", words));
    json_put(cJSON_GetArrayItem(json_member(schema, "allOf"), cJSON_GetArraySize(words)), "if",
             schema_text("{'required': ['%s']}", key));
    return schema;
}

static cJSON *exemplified(SchemaScope scope, cJSON *schema, const char *example) {
    return scope.is_partial ? schema
                            : schema_with(schema, "examples", schema_text("[%s]", example));
}

static cJSON *layer_type_make(SchemaScope scope, const void *subject) {
    const LayerType *type = subject;
    const Param naming[] = {LAYER_PARAMS[0], LAYER_PARAMS[1], LAYER_PARAMS[2], {0}};
    Param controls[CONTROL_COUNT + 1];
    control_keys_make(controls, type);
    FileKeys files[MAX_LAYER_FILES];
    const Param *tables[3 + MAX_LAYER_FILES + 1] = {
        scope.kind->catalog()->is_unblended ? naming : LAYER_PARAMS, type->params, controls};
    for (int f = 0; f < MAX_LAYER_FILES; f++) {
        file_keys_make(&files[f], type, f);
        tables[3 + f] = files[f].table;
    }
    cJSON *schema = named(schema_of_tables(scope, tables), "type", type->name, type->help);
    if (scope.is_partial) {
        key_put(schema, "before",
                described(schema_text("{'type': 'string'}"),
                          "The id of the layer that this new one goes before."));
    }
    return exemplified(scope, schema, type->example);
}

cJSON *schema_of_layer(SchemaScope scope, const void *subject) {
    (void)subject;
    SchemaCases cases = {0};
    for (const LayerType *const *type = scope.kind->catalog()->layers; *type; type++) {
        schema_case(&cases, schema_states("type", (*type)->name),
                    defined_as(scope, "layer", (*type)->name, layer_type_make, *type));
    }
    cJSON *schema =
        chosen_by("type", cases, scope.is_partial ? NULL : schema_text("{'required': ['type']}"));
    return scope.is_partial ? schema_with(schema, "anyOf",
                                          schema_text("[{'required': ['id']}, "
                                                      "{'required': ['type']}]"))
                            : schema;
}

static cJSON *source_make(SchemaScope scope, const void *subject) {
    const MaskSource *source = subject;
    cJSON *schema = schema_of_tables(scope, TABLES(source->params, MASK_PARAMS));
    described(schema, source->help);
    /* The examples name a terrain's maps. */
    return scope.kind == &TERRAIN_KIND ? exemplified(scope, schema, source->example) : schema;
}

cJSON *schema_of_mask(SchemaScope scope, const void *subject) {
    (void)subject;
    const Catalog *catalog = scope.kind->catalog();
    SchemaCases cases = {0};
    const MaskSource *source;
    for (int i = 0; (source = mask_source_at(catalog, i)); i++) {
        if (!catalog->is_pointwise || strcmp(source->name, "layer") != 0) {
            schema_case(&cases, schema_text("{'required': ['%s']}", source->name),
                        defined_as(scope, "mask", source->name, source_make, source));
        }
    }
    cJSON *schema =
        schema_text("{'type': ['string', 'array', 'object'], 'if': {'type': 'object'}}");
    json_put(schema, "then", schema_of_cases(cases, NULL));
    scope.is_partial = false;
    return schema_with(schema, "items", schema_defined(scope, "mask", schema_of_mask, NULL));
}

cJSON *schema_of_edit(SchemaScope scope, const void *subject) {
    (void)subject;
    SchemaCases cases = {0};
    for (const LayerType *const *type = VOLUME_KIND.catalog()->layers; *type; type++) {
        if (((const ShapeType *)*type)->piece) {
            cJSON *edit = schema_of_tables(scope, TABLES(EDIT_PARAMS, (*type)->params));
            schema_case(&cases, schema_states("type", (*type)->name),
                        named(edit, "type", (*type)->name, (*type)->help));
        }
    }
    return chosen_by("type", cases, schema_text("{'required': ['type']}"));
}

cJSON *schema_removable(SchemaScope scope, cJSON *item) {
    if (scope.is_partial) {
        key_put(item, "remove",
                described(schema_text("{'const': true}"),
                          "Takes the one of this name out of the preset that this extends."));
    }
    return item;
}

static cJSON *intake_make(SchemaScope scope, const void *subject) {
    const IntakeType *type = subject;
    cJSON *schema =
        schema_of_tables(scope, TABLES(INTAKE_PARAMS, type->params,
                                       type->is_placed ? WHEREABOUTS_PARAMS : NO_PARAMS));
    return schema_removable(scope, named(schema, "type", type->name, type->help));
}

static cJSON *intake_defined(SchemaScope scope, const IntakeType *type) {
    return defined_as(scope, "body", type->name, intake_make, type);
}

cJSON *schema_of_body(SchemaScope scope, const void *subject) {
    (void)subject;
    SchemaCases cases = {0};
    for (const IntakeType *const *type = INTAKE_TYPES; *type; type++) {
        schema_case(&cases, schema_states("type", (*type)->name), intake_defined(scope, *type));
    }
    if (scope.is_partial) {
        return chosen_by("type", cases, NULL);
    }
    cJSON *unstated = schema_text("{'if': {'required': ['file']}}");
    json_put(unstated, "then", intake_defined(scope, &TABLE_INTAKE));
    json_put(unstated, "else", intake_defined(scope, &BODY_INTAKE));
    return chosen_by("type", cases, unstated);
}

cJSON *schema_of_style(SchemaScope scope, const void *subject) {
    (void)scope;
    (void)subject;
    return schema_with(cJSON_CreateObject(), "enum", choices_of_styles());
}

static cJSON *schema_key(void) {
    return described(schema_text("{'type': 'string'}"), "Where an editor finds this schema.");
}

static cJSON *kind_make(SchemaScope scope, const void *subject) {
    const Kind *kind = subject;
    cJSON *schema = schema_of_tables(
        scope, kind == &TERRAIN_KIND  ? TABLES(PRESET_PARAMS, SETTINGS_PARAMS)
               : kind == &PLANET_KIND ? TABLES(PRESET_PARAMS, BODY_PARAMS, ATLAS_PARAMS)
               : kind == &VOLUME_KIND ? TABLES(PRESET_PARAMS, DESIGN_PARAMS)
                                      : TABLES(PRESET_PARAMS, LAWS_PARAMS, CHARTER_PARAMS));
    if (kind != &TERRAIN_KIND) {
        cJSON_DeleteItemFromObjectCaseSensitive(schema, "required"); /* the layers */
    }
    if (kind == &VOLUME_KIND || kind == &SYSTEM_KIND) {
        key_drop(schema, "masks");
    }
    if (kind == &SYSTEM_KIND) {
        key_drop(schema, "layers");
    }
    if (!scope.is_partial) {
        key_drop(schema, "extends");
    }
    key_put(schema, "$schema", schema_key());
    return named(schema, "kind", kind->name, "What it describes.");
}

cJSON *schema_of_kind(SchemaScope scope, const Kind *kind) {
    scope.kind = kind;
    return schema_defined(scope, "preset", kind_make, kind);
}

/* One that extends a built-in preset is of its kind. That of a file, the schema cannot see. */
static cJSON *kind_inherited(SchemaScope scope) {
    SchemaCases cases = {0};
    for (KindId id = 0; id < KIND_COUNT; id++) {
        cJSON *condition = schema_text("{'properties': {}}");
        key_put(condition, "extends",
                schema_with(cJSON_CreateObject(), "enum", choices_of_presets(KINDS[id])));
        schema_case(&cases, condition, schema_of_kind(scope, KINDS[id]));
    }
    return schema_of_cases(cases, NULL);
}

static cJSON *any_kind(SchemaScope scope) {
    SchemaCases cases = {0};
    for (KindId id = 0; id < KIND_COUNT; id++) {
        schema_case(&cases, schema_states("kind", KINDS[id]->name),
                    schema_of_kind(scope, KINDS[id]));
    }
    return chosen_by("kind", cases,
                     scope.is_partial ? kind_inherited(scope)
                                      : schema_of_kind(scope, &TERRAIN_KIND));
}

cJSON *schema_of_presets(void) {
    cJSON *schema = schema_text("{'$schema': 'http://json-schema.org/draft-07/schema#', "
                                "'title': 'A preset for Tellus %s', 'type': 'object', "
                                "'properties': {}, 'if': {'required': ['extends']}}",
                                TELLUS_VERSION);
    cJSON *extends = described(schema_text("{'type': 'string'}"),
                               "Another preset, which this one changes: a name or a path.");
    key_put(schema, "extends", schema_with(extends, "examples", choices_of_presets(NULL)));
    cJSON *definitions = cJSON_CreateObject();
    json_put(schema, "else", any_kind((SchemaScope){.definitions = definitions}));
    json_put(schema, "then", any_kind((SchemaScope){definitions, .is_partial = true}));
    return schema_with(schema, "definitions", definitions);
}
