/* Makes --region a preset, and sends the other flags to its terrain or to its planet. */
#include "job/region.h"

#include "base/memory.h"
#include "job/kind.h"
#include "planet/bands/surface/sea.h"
#include "render/planet_scene.h"
#include "stack/merge.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LAYER_ID "planet"

bool region_wrap(Draft *draft, Region region, Error *error) {
    cJSON *planet = draft->root;
    if (kind_of(planet)->dimensions != 2) {
        return FAIL_INPUT(error, "--region is for a planet, and this is a %s",
                          kind_of(planet)->name);
    }
    if (kind_of(planet) != &PLANET_KIND) {
        return FAIL_INPUT(
            error, "--region is for a planet, and this is a terrain; --crop cuts a "
                   "part out of a height file, and a planet's import layer takes a global one");
    }
    cJSON *layer = cJSON_CreateObject();
    cJSON_AddStringToObject(layer, "id", LAYER_ID);
    cJSON_AddStringToObject(layer, "type", "planet");
    json_put(layer, "latitude_deg", json_new_number(region.latitude_deg));
    json_put(layer, "longitude_deg", json_new_number(region.longitude_deg));
    json_put(layer, "preset", planet);
    draft->root = cJSON_CreateObject();
    json_move(draft->root, planet, "seed");
    json_put(draft->root, "extent_m", json_new_number(region.width_m));
    cJSON_AddItemToArray(cJSON_AddArrayToObject(draft->root, "layers"), layer);
    return true;
}

static cJSON *planet_layers(const Draft *draft) {
    return layers_inner(json_member(layers_find(layers_inner(draft->root), LAYER_ID), "preset"));
}

static bool is_planets_layer(const Draft *draft, const char *id) {
    return id && !layers_find(layers_inner(draft->root), id) &&
           layers_find(planet_layers(draft), id);
}

static bool is_for_planet(const Draft *draft, char *path) {
    const char *key = strsep(&path, ".");
    for (const Param *param = BODY_PARAMS; param->name; param++) {
        if (strcasecmp(param->name, key) == 0) {
            return true;
        }
    }
    const char *id = strsep(&path, ".");
    if (strcasecmp(key, "masks") == 0) {
        const cJSON *planet =
            json_member(layers_find(layers_inner(draft->root), LAYER_ID), "preset");
        return id && json_member(json_member(planet, "masks"), id);
    }
    const bool is_terrains =
        id && (layers_find(layers_inner(draft->root), id) || !id[strspn(id, "0123456789")]);
    return strcasecmp(key, "layers") == 0 && !is_terrains;
}

bool region_set(Draft *draft, const char *assignment, Error *error) {
    char *path = text_new("%.*s", (int)strcspn(assignment, "="), assignment);
    char *whole = text_new("%s%s", is_for_planet(draft, path) ? "layers." LAYER_ID ".preset." : "",
                           assignment);
    const bool set =
        draft_set(draft, whole, error) && layers_name(&draft->json, planet_layers(draft), error);
    free(whole);
    free(path);
    return set;
}

void region_select(Draft *draft) {
    if (!is_planets_layer(draft, draft->selection.until)) {
        return;
    }
    const cJSON *last = layers_find(planet_layers(draft), draft->selection.until);
    for (cJSON *layer = last->next; layer; layer = layer->next) {
        if (cJSON_IsObject(layer)) {
            json_put(layer, "enabled", cJSON_CreateFalse());
        }
    }
    draft->selection.until = LAYER_ID;
}

bool region_dress(Draft *draft, const Cutout *cutout, Error *error) {
    static const char BARE[] =
        "colors=[{\"name\": \"soil\", \"color\": \"%s\", \"roughness\": 0.04}]";
    if (!cutout) {
        return true;
    }
    const Body *body = &cutout->body;
    const char *air_kind = planet_air_kind(body);
    char *air = text_new("scene.air.kind=%s", air_kind);
    char *colors = text_new(BARE, body->icy > 0.5f                ? "#c4c8cc"
                                  : strcmp(air_kind, "none") == 0 ? "#6b6864"
                                                                  : "#a0704c");
    const bool is_alive = body->ocean > 0 || sea_floods(&cutout->preset, body);
    const bool fine =
        (is_alive || json_member(draft->root, "colors") || draft_set(draft, colors, error)) &&
        (json_member(json_member(draft->root, "scene"), "air") || draft_set(draft, air, error));
    free(colors);
    free(air);
    colors_spell_out(draft->root);
    return fine;
}
