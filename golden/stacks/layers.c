/* Draws layers, groups and masks from any catalog. */
#include "draw.h"

#include "stack/preset.h"
#include "volume/catalog.h"

#include <string.h>

enum { MOST_LAYERS = 4, MOST_DEPTH = 2 };

static const char PICTURE[] = "../twins/cone.exr";
static const char SMALL_PLANET[] = "{'kind': 'planet', 'radius_m': 50000, 'layers': "
                                   "[{'type': 'noise'}]}";

typedef struct {
    Draw *draw;
    const Catalog *catalog;
    int count;    /* of the layers so far, whose ids are l0, l1 and so on */
    int finished; /* those before this one may be named by a mask */
} Pile;

static const Param *param_named(const Param *table, const char *name) {
    for (const Param *param = table; param->name; param++) {
        if (strcmp(param->name, name) == 0) {
            return param;
        }
    }
    return NULL;
}

/* Some points lie on the map, some far off it, and some on each other. */
static cJSON *points_draw(Draw *draw) {
    static const Param ANYWHERE = {.type = PARAM_DOUBLE, .low = -1e6, .high = 1e6};
    cJSON *points = cJSON_CreateArray();
    for (int left = draw_chance(draw, 0.7) ? 4 : 2; left > 0; left--) {
        cJSON *point = cJSON_CreateArray();
        for (int axes = 2 + draw_chance(draw, 0.3); axes > 0; axes--) {
            cJSON_AddItemToArray(point, draw_chance(draw, draw->wildness)
                                            ? draw_value(draw, &ANYWHERE)
                                            : json_new_number(1500 * draw_below(draw, 5) - 3000));
        }
        cJSON_AddItemToArray(points, point);
    }
    return points;
}

static const char *map_draw(Draw *draw, const Catalog *catalog) {
    int count = 0;
    while (catalog->maps[count].name) {
        count++;
    }
    const MapType *map = &catalog->maps[draw_below(draw, count)];
    const bool suits = map->content == RASTER_VALUES && !(catalog->is_pointwise && map->reach);
    return suits ? map->name : "height";
}

/* The value of the key that selects a source; NULL where the table draws it. */
static cJSON *selector_draw(Draw *draw, const Catalog *catalog, const Param *key, int earlier) {
    if (key->type == PARAM_MASK) {
        return draw_mask(draw, catalog, earlier);
    }
    if (strcmp(key->name, "curve") == 0) {
        return points_draw(draw);
    }
    if (key->type == PARAM_LIST) {
        cJSON *terms = cJSON_CreateArray();
        cJSON_AddItemToArray(terms, draw_mask(draw, catalog, earlier));
        cJSON_AddItemToArray(terms, draw_parse("{'noise': 'perlin'}"));
        return terms;
    }
    if (strcmp(key->name, "layer") == 0) {
        return draw_parse("'l%d'", draw_below(draw, earlier));
    }
    const char *name = strcmp(key->name, "map") == 0 ? map_draw(draw, catalog) : PICTURE;
    return key->type == PARAM_TEXT ? cJSON_CreateString(name) : NULL;
}

cJSON *draw_mask(Draw *draw, const Catalog *catalog, int earlier_layers) {
    int count = 0;
    while (mask_source_at(catalog, count)) {
        count++;
    }
    const MaskSource *source;
    do {
        source = mask_source_at(catalog, draw_below(draw, count));
    } while (strcmp(source->name, "layer") == 0 && (!earlier_layers || catalog->is_pointwise));
    cJSON *mask = cJSON_CreateObject();
    cJSON *selector =
        selector_draw(draw, catalog, param_named(source->params, source->name), earlier_layers);
    if (selector) {
        json_put(mask, source->name, selector);
    }
    draw_keys(draw, draw_keys(draw, mask, source->params), MASK_PARAMS);
    if (json_member(mask, "fade") && !json_member(mask, "from") && !json_member(mask, "to")) {
        json_put(mask, "from", json_new_number(0.5));
    }
    return mask;
}

/* A freeze would only hide the layers before it. */
static const LayerType *type_draw(const Pile *pile) {
    int count = 0;
    while (pile->catalog->layers[count]) {
        count++;
    }
    const LayerType *type = pile->catalog->layers[draw_below(pile->draw, count)];
    return strcmp(type->name, "freeze") == 0 ? type_draw(pile) : type;
}

/* What no table can draw. An example has the lists of the layer's own making, such as strokes. */
static cJSON *layer_begin(const Pile *pile, const LayerType *type) {
    const bool is_volume = pile->catalog == &VOLUME_CATALOG;
    const bool has_lists =
        param_named(type->params, "strokes") || param_named(type->params, "winds");
    cJSON *layer = has_lists && draw_chance(pile->draw, 0.7) ? draw_parse("%s", type->example)
                                                             : cJSON_CreateObject();
    json_put(layer, "type", cJSON_CreateString(type->name));
    json_put(layer, "id", draw_parse("'l%d'", pile->count));
    if (type->files[0].key && (!type->files[0].optional || json_member(layer, "file"))) {
        json_put(layer, type->files[0].key,
                 cJSON_CreateString(pile->catalog->is_pointwise ? "../twins/globe.exr"
                                                                : "../twins/knoll.exr"));
    } else if (is_volume && param_named(type->params, "file")) {
        json_put(layer, "file",
                 cJSON_CreateString(strcmp(type->name, "mesh") == 0 ? "wedge.obj" : "lump.nrrd"));
    }
    if (param_named(type->params, "preset")) {
        json_put(layer, "preset", draw_parse("%s", SMALL_PLANET));
    }
    const Param *curve = param_named(type->params, "curve");
    if (curve && curve->type == PARAM_LIST) {
        json_put(layer, "curve", points_draw(pile->draw));
    }
    return layer;
}

static void layers_add(Pile *pile, cJSON *owner, int depth);

static void blend_draw(const Pile *pile, const LayerType *type, cJSON *layer) {
    Draw *draw = pile->draw;
    if (draw_chance(draw, 0.4)) {
        draw_keys(draw, layer, LAYER_PARAMS);
    }
    if (draw_chance(draw, 0.25)) {
        json_put(layer, "mask",
                 draw_chance(draw, 0.2) ? cJSON_CreateString("named")
                                        : draw_mask(draw, pile->catalog, pile->finished));
    }
    for (int i = 0; i < CONTROL_COUNT; i++) {
        if (type->controls[i] && draw_chance(draw, 0.25)) {
            json_put(layer, CONTROL_PARAMS[i].name, draw_mask(draw, pile->catalog, pile->finished));
        }
    }
}

static cJSON *layer_draw(Pile *pile, const LayerType *type, int depth) {
    cJSON *layer = draw_keys(pile->draw, layer_begin(pile, type), type->params);
    pile->count++;
    if (!pile->catalog->is_unblended) {
        blend_draw(pile, type, layer);
    }
    if (param_named(type->params, "layers") && depth < MOST_DEPTH) {
        layers_add(pile, layer, depth + 1);
    }
    pile->finished = depth == 0 ? pile->count : pile->finished;
    return layer;
}

/* Most stacks begin with some ground, so that the rest have something to work on. */
static void layers_add(Pile *pile, cJSON *owner, int depth) {
    Error unused;
    const Catalog *catalog = pile->catalog;
    const LayerType *group = catalog_layer(catalog, "group", &unused);
    cJSON *layers = cJSON_AddArrayToObject(owner, "layers");
    if (depth == 0 && draw_chance(pile->draw, 0.85)) {
        const char *ground = catalog == &VOLUME_CATALOG ? "sphere" : "noise";
        cJSON_AddItemToArray(layers, layer_draw(pile, catalog_layer(catalog, ground, &unused), 0));
    }
    for (int left = 1 + draw_below(pile->draw, MOST_LAYERS - depth); left > 0; left--) {
        const LayerType *type = group && draw_chance(pile->draw, 0.08) ? group : type_draw(pile);
        cJSON_AddItemToArray(layers, layer_draw(pile, type, depth));
    }
}

void draw_layers(Draw *draw, cJSON *root, const Catalog *catalog) {
    layers_add(&(Pile){.draw = draw, .catalog = catalog}, root, 0);
    if (!catalog->is_unblended) {
        json_put(cJSON_AddObjectToObject(root, "masks"), "named", draw_mask(draw, catalog, 0));
    }
}
