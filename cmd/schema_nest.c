/* A table says of a nested key only that it is an object or a list. This says what is in each. */
#include "base/array.h"
#include "base/memory.h"
#include "orbit/bodies/whereabouts.h"
#include "render/motion/keyframes.h"
#include "render/orrery/outlook.h"
#include "schema.h"
#include "schema_value.h"
#include "terrain/curves/curve_set.h"
#include "terrain/erosion/wind_dunes.h"
#include "terrain/generators/stroke.h"

#include <stdlib.h>
#include <string.h>

static cJSON *object_of(SchemaScope scope, const void *table) {
    return schema_of_tables(scope, (const Param *const[]){table, NULL});
}

/* "extends" replaces most lists, so their items are whole. */
static SchemaScope whole(SchemaScope scope) {
    scope.is_partial = false;
    return scope;
}

static SchemaScope of_any_kind(SchemaScope scope) {
    scope.kind = NULL;
    return scope;
}

static cJSON *list_of(SchemaScope scope, const void *table) {
    return schema_list_of(object_of(whole(scope), table));
}

static cJSON *named_list_of(SchemaScope scope, const void *table) {
    return schema_list_of(schema_removable(scope, object_of(scope, table)));
}

static cJSON *literal(SchemaScope scope, const void *text) {
    (void)scope;
    return schema_text("%s", (const char *)text);
}

static cJSON *layers(SchemaScope scope, const void *none) {
    return scope.kind == &SYSTEM_KIND
               ? cJSON_CreateObject()
               : schema_list_of(schema_defined(scope, "layer", schema_of_layer, none));
}

static cJSON *mask(SchemaScope scope, const void *none) {
    return schema_defined(scope, "mask", schema_of_mask, none);
}

static cJSON *mask_list(SchemaScope scope, const void *none) {
    return schema_list_of(mask(whole(scope), none));
}

static cJSON *named_masks(SchemaScope scope, const void *none) {
    if (scope.kind == &VOLUME_KIND || scope.kind == &SYSTEM_KIND) {
        return cJSON_CreateObject();
    }
    return schema_with(
        schema_text("{'type': 'object', 'propertyNames': {'pattern': '^[-_a-zA-Z0-9]{1,64}$'}}"),
        "additionalProperties",
        scope.is_partial ? schema_or_null(mask(scope, none)) : mask(scope, none));
}

static cJSON *map_name(const Catalog *catalog) {
    cJSON *names = cJSON_CreateArray();
    for (const MapType *map = catalog->maps; map->name; map++) {
        if (map->content == RASTER_VALUES && map->reach == 0) {
            cJSON_AddItemToArray(names, cJSON_CreateString(map->name));
        }
    }
    return schema_with(cJSON_CreateObject(), "enum", names);
}

static cJSON *colors(SchemaScope scope, const void *none) {
    (void)none;
    cJSON *schema = object_of(scope, COLORS_PARAMS);
    json_put(schema, "type", schema_text("['object', 'array']"));
    return schema_with(schema, "items",
                       schema_defined(whole(scope), "material", object_of, PAINT_PARAMS));
}

static cJSON *materials(SchemaScope scope, const void *table) {
    return schema_list_of(schema_defined(whole(scope), "material", object_of, table));
}

static cJSON *ramp(SchemaScope scope, const void *none) {
    (void)scope;
    (void)none;
    const Param color = {.type = PARAM_COLOR};
    cJSON *placed = schema_text("{'items': [{'type': 'number'}]}");
    cJSON_AddItemToArray(json_member(placed, "items"), schema_of_value(&color));
    cJSON *stop = schema_text("{'if': {'type': 'array', 'minItems': 2, 'maxItems': 2}}");
    json_put(stop, "then", placed);
    return schema_list_of(schema_with(stop, "else", schema_of_value(&color)));
}

static const char POINTS[] = "{'type': 'array', 'items': {'type': 'array', 'minItems': 2, "
                             "'maxItems': 3, 'items': {'type': 'number'}}}";
static const char FLAT_POINTS[] = "{'type': 'array', 'minItems': 1, 'items': {'type': 'array', "
                                  "'minItems': 2, 'maxItems': 2, 'items': {'type': 'number'}}}";

/* The points of one curve, or several curves, each as points or as an object. */
static cJSON *curves(SchemaScope scope, const void *table) {
    cJSON *one = schema_text("{'if': {'type': 'object'}, 'else': %s}", POINTS);
    json_put(one, "then", object_of(whole(scope), table));
    cJSON *schema = schema_text("{'anyOf': [%s]}", POINTS);
    cJSON_AddItemToArray(json_member(schema, "anyOf"), schema_list_of(one));
    return schema;
}

static cJSON *scene(SchemaScope scope, const void *table) {
    return schema_defined(of_any_kind(scope), "scene", object_of, table);
}

static cJSON *scene_section(SchemaScope scope, const SceneSection *section) {
    char *name = text_new("scene.%s", section->key);
    cJSON *reference = schema_defined(scope, name, object_of, section->table);
    free(name);
    return reference;
}

static cJSON *keyframes(SchemaScope scope, const void *table) {
    cJSON *keyframe = object_of(whole(scope), table);
    cJSON *keys = json_member(keyframe, "properties");
    const Param *exposure = scene_param("exposure");
    json_put(keys, exposure->name, schema_explained(schema_of_value(exposure), exposure));
    for (const SceneSection *section = SCENE_SECTIONS; section->key; section++) {
        json_put(keys, section->key,
                 schema_explained(scene_section(whole(scope), section), scene_param(section->key)));
    }
    return schema_list_of(keyframe);
}

static cJSON *name_or(cJSON *object) {
    return schema_with(schema_text("{'type': ['string', 'object'], 'if': {'type': 'object'}}"),
                       "then", object);
}

/* What a layer takes its ground from. */
static cJSON *planet(SchemaScope scope, const void *kind) {
    return name_or(schema_of_kind(scope, kind));
}

/* What a body is, which may extend another preset. */
static cJSON *guise(SchemaScope scope, const void *kind) {
    cJSON *object = schema_text("{'if': {'required': ['extends']}}");
    json_put(object, "else", schema_of_kind(scope, kind));
    scope.is_partial = true;
    return name_or(schema_with(object, "then", schema_of_kind(scope, kind)));
}

static cJSON *edits(SchemaScope scope, const void *none) {
    return schema_list_of(schema_defined(whole(scope), "edit", schema_of_edit, none));
}

static cJSON *bodies(SchemaScope scope, const void *none) {
    return schema_list_of(schema_of_body(scope, none));
}

static cJSON *ships(SchemaScope scope, const void *table) {
    cJSON *ship = schema_of_tables(scope, (const Param *const[]){table, WHEREABOUTS_PARAMS, NULL});
    return schema_list_of(schema_removable(scope, ship));
}

/* The first that suits a row counts. With no table, it suits that key in any, if it is nested. */
static const struct {
    const Param *table;
    const char *key;
    SchemaMake *make;
    const void *subject;
} NESTS[] = {
    {NULL, "layers", layers, NULL},
    {NULL, "masks", named_masks, NULL},
    {NULL, "any", mask_list, NULL},
    {NULL, "all", mask_list, NULL},
    {NULL, "preset", planet, &PLANET_KIND},
    {NULL, "neighbors", literal, "{'type': 'array', 'items': {'type': 'string'}}"},
    {NULL, "crop", literal,
     "{'type': 'array', 'minItems': 4, 'maxItems': 4, 'items': {'type': 'integer', 'minimum': 0}}"},
    {NULL, "curve", curves, OUTLINE_PARAMS},
    {OUTLINE_PARAMS, "points", literal, POINTS},
    {NULL, "strokes", list_of, STROKE_PARAMS},
    {STROKE_PARAMS, "points", literal, FLAT_POINTS},
    {NULL, "winds", list_of, SEASON_PARAMS},
    {NULL, "colors", colors, NULL},
    {NULL, "materials", materials, PAINT_PARAMS},
    {NULL, "ramp", ramp, NULL},

    {NULL, "scene", scene, SCENE_PARAMS},
    {SCENE_PARAMS, "orbit", object_of, SCENE_ORBIT_PARAMS},
    {NULL, "keyframes", keyframes, KEYFRAME_PARAMS},
    {NULL, "orientation", literal,
     "{'type': 'array', 'minItems': 4, 'maxItems': 4, 'items': {'type': 'number'}}"},
    {STYLE_PARAMS, "name", schema_of_style, NULL},
    {NULL, "pigments", list_of, PIGMENT_PARAMS},
    {NULL, "rotating", literal,
     "{'type': 'array', 'minItems': 2, 'maxItems': 2, 'items': {'type': 'string'}}"},
    {NULL, "warp", list_of, WARP_PARAMS},
    {NULL, "trails", object_of, TRAIL_PARAMS},
    {NULL, "labels", object_of, LABEL_PARAMS},

    {NULL, "field", object_of, PSI_PARAMS},
    {NULL, "bubble", object_of, BUBBLE_PARAMS},
    {NULL, "edits", edits, NULL},
    {NULL, "walker", object_of, WALKER_PARAMS},
    {NULL, "moves", list_of, MOVE_PARAMS},
    {NULL, "particles", list_of, PARTICLE_PARAMS},
    {NULL, "breeze", object_of, BREEZE_PARAMS},
    {NULL, "attractor", object_of, LURE_PARAMS},
    {NULL, "places", list_of, LURE_PLACE_PARAMS},

    {NULL, "bodies", bodies, NULL},
    {NULL, "planet", guise, &PLANET_KIND},
    {NULL, "volume", guise, &VOLUME_KIND},
    {WHEREABOUTS_PARAMS, "orbit", object_of, ORBIT_PARAMS},
    {NULL, "ships", ships, SHIP_PARAMS},
    {NULL, "parts", named_list_of, PART_PARAMS},
    {NULL, "links", list_of, LINK_PARAMS},
    {NULL, "burns", list_of, BURN_PARAMS},
    {NULL, "ropes", named_list_of, TETHER_PARAMS},
};

cJSON *schema_of_row(SchemaScope scope, const Param *table, const Param *row) {
    const bool is_nested = row->type >= PARAM_OBJECT;
    for (int i = 0; i < COUNT_OF(NESTS); i++) {
        if ((NESTS[i].table ? NESTS[i].table == table : is_nested) &&
            strcmp(NESTS[i].key, row->name) == 0) {
            return NESTS[i].make(scope, NESTS[i].subject);
        }
    }
    for (const SceneSection *section = SCENE_SECTIONS; section->key; section++) {
        if (table == SCENE_PARAMS && strcmp(section->key, row->name) == 0) {
            return scene_section(scope, section);
        }
    }
    if (row->type == PARAM_TEXT && strcmp(row->name, "map") == 0 && scope.kind) {
        return map_name(scope.kind->catalog());
    }
    return row->type == PARAM_MASK ? mask(scope, NULL) : schema_of_value(row);
}
