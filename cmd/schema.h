/* A JSON Schema for presets, made from the parameter tables. */
#pragma once
#include "base/param.h"
#include "job/kind.h"

/* The whole of it. The caller owns it. */
cJSON *schema_of_presets(void);

/* The rest is shared by schema.c, which has the objects that differ by kind or by type, and
 * schema_nest.c, which knows what each nested key holds. */
typedef struct {
    cJSON *definitions;
    const Kind *kind; /* NULL for what all kinds have alike */
    bool is_partial;  /* under "extends": no key is required, and null removes one */
} SchemaScope;

typedef cJSON *SchemaMake(SchemaScope scope, const void *subject);

/* A reference to the definition of that name in the scope, which is made at its first use. */
cJSON *schema_defined(SchemaScope scope, const char *name, SchemaMake *make, const void *subject);

/* An object with the keys of these tables, which NULL ends, and no others. */
cJSON *schema_of_tables(SchemaScope scope, const Param *const *tables);

/* What that row of that table holds. */
cJSON *schema_of_row(SchemaScope scope, const Param *table, const Param *row);

/* A reference to a preset of that kind. */
cJSON *schema_of_kind(SchemaScope scope, const Kind *kind) __attribute__((nonnull));

/* These take no subject. */
SchemaMake schema_of_layer, schema_of_mask, schema_of_edit, schema_of_body, schema_of_style;

/* Gives the partial form of a list's item, which "extends" finds by name, the key `remove`. */
cJSON *schema_removable(SchemaScope scope, cJSON *item);
