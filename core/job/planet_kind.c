/* Planets, as a kind. */
#include "job/planet_kind.h"

#include "base/array.h"
#include "job/camera_orbit.h"
#include "job/planet_files.h"
#include "planet/bands/surface/sea.h"
#include "planet/catalog.h"
#include "stack/merge.h"

#include <string.h>
#include <strings.h>

static const char EROSION[] = "stream_power";

/* These colour the ground, so a map of heights has not recorded them. It has the ice caps. */
static const char *const COVER_TYPES[] = {"climate", "regolith", "biomes", "frost"};
static const char CAP_KEY[] = "cap_m";

static const Catalog *catalog(void) {
    return &PLANET_CATALOG;
}

static bool is_of_type(const cJSON *layer, const char *type) {
    const char *own = json_text(layer, "type");
    return own && strcasecmp(own, type) == 0;
}

static bool follows_erosion(const cJSON *layer) {
    bool is_past = false;
    for (const LayerType *const *type = PLANET_CATALOG.layers; *type; type++) {
        if (is_of_type(layer, (*type)->name)) {
            return is_past && !(*type)->generates;
        }
        is_past |= strcmp((*type)->name, EROSION) == 0;
    }
    return false;
}

/* It takes its usual place, before the fine ground and the living cover. */
static bool add_erosion(Draft *draft, Error *error) {
    cJSON *layers = json_member(draft->root, "layers");
    cJSON *layer;
    cJSON_ArrayForEach (layer, layers) {
        if (is_of_type(layer, EROSION) && !cJSON_IsFalse(json_member(layer, "enabled"))) {
            return true;
        }
    }
    if (!draft_add_layers(draft, EROSION, &PLANET_CATALOG, error)) {
        return false;
    }
    const int last = cJSON_GetArraySize(layers) - 1;
    int place = last;
    while (place > 0 && follows_erosion(cJSON_GetArrayItem(layers, place - 1))) {
        place--;
    }
    for (int moved = place; moved < last; moved++) {
        cJSON_AddItemToArray(layers, cJSON_DetachItemFromArray(layers, place));
    }
    return true;
}

static bool terrain_keys_refuse(const Draft *draft, Error *error) {
    for (const Param *param = SETTINGS_PARAMS; param->name; param++) {
        const cJSON *node = json_member(draft->root, param->name);
        if (node) {
            return FAIL_AT(&draft->json, node, "", error,
                           "\"%s\" is for terrains; see tellus help planet for a planet's keys",
                           param->name);
        }
    }
    return foreign_layers_refuse(
        draft, &PLANET_CATALOG, region_catalog(),
        "terrains; tellus help planet lists a planet's, and --region cuts out a terrain", error);
}

bool planet_preset_resolve(Preset *preset, Body *body, Error *error) {
    return terrain_keys_refuse(&preset->draft, error) && planet_resolve(preset, body, error);
}

static bool resolve(World *world, const WorldRequest *request, Error *error) {
    Draft *draft = &world->preset.draft;
    if (request->size.width && !request->is_unseen) {
        return FAIL_INPUT(error, "--size is for a planet's maps; a picture has --resolution, and "
                                 "finds its own detail");
    }
    if (!atlas_take(&world->atlas, draft, request, error) ||
        !planet_preset_resolve(&world->preset, &world->body, error)) {
        return false;
    }
    if (request->erodes && world->body.air < BODY_RAINING_AIR &&
        !sea_floods(&world->preset, &world->body)) {
        notice(
            "rivers need air or a sea, so this body is not eroded; set pressure_pa to give it air");
    }
    if (request->is_unseen) {
        /* With the scene before them, the keys keep their order when the recipe is read again. */
        if (!json_member(draft->root, "scene")) {
            json_put(draft->root, "scene", cJSON_CreateObject());
        }
        atlas_record(&world->atlas, draft->root);
    }
    return true;
}

static void scene_complete(World *world, const WorldRequest *request) {
    camera_path_default(world->preset.draft.root, request, "orbit");
    planet_scene_complete(world->preset.draft.root, &world->body, request->at);
}

bool planet_take_cache(Preset *preset, Cache *cache) {
    preset->cache = cache;
    bool erodes = false;
    for (int i = 0; i < preset->layer_count; i++) {
        erodes |= preset->layers[i].runs && is_of_type(preset->layers[i].node, EROSION);
    }
    return erodes;
}

static bool take_cache(World *world, Cache *cache) {
    return planet_take_cache(&world->preset, cache);
}

static bool is_cover(const cJSON *layer) {
    for (int i = 0; i < COUNT_OF(COVER_TYPES); i++) {
        if (is_of_type(layer, COVER_TYPES[i])) {
            return !cJSON_IsFalse(json_member(layer, "enabled"));
        }
    }
    return false;
}

static bool planet_inherit(Draft *draft, cJSON *recipe, Error *error) {
    json_move(draft->root, recipe, "kind");
    for (const Param *param = BODY_PARAMS; param->name; param++) {
        json_move(draft->root, recipe, param->name);
    }
    for (const Param *param = ATLAS_PARAMS; param->name; param++) {
        json_move(draft->root, recipe, param->name);
    }
    const cJSON *layer;
    cJSON_ArrayForEach (layer, layers_inner(recipe)) {
        cJSON *copy = is_cover(layer) ? cJSON_Duplicate(layer, true) : NULL;
        if (is_of_type(copy, "frost")) {
            json_put(copy, CAP_KEY, json_new_number(0));
        }
        if (copy && !draft_append_layer(draft, copy, error)) {
            return false;
        }
    }
    return true;
}

bool planet_reopen(Draft *draft, Error *error) {
    const char *text = draft->input.recipe;
    Error unused;
    cJSON *recipe =
        text ? json_parse(&draft->json, draft->input_path, text, strlen(text), &unused) : NULL;
    const bool is_of_planet = kind_of(recipe) == &PLANET_KIND;
    const bool is_whole = is_of_planet && atlas_is_whole(&draft->input);
    if (is_of_planet && !is_whole) {
        cJSON_DeleteItemFromObjectCaseSensitive(draft->root, "masks");
        cJSON_DeleteItemFromObjectCaseSensitive(draft->root, "scene");
    }
    const bool fine = !is_whole || planet_inherit(draft, recipe, error);
    cJSON_Delete(recipe);
    return fine;
}

const Raster *planet_own_map(const World *world) {
    const Preset *preset = &world->preset;
    const Layer *base = preset->layers;
    if (preset->layer_count == 0 || !is_of_type(base->node, "import")) {
        return NULL;
    }
    const Raster *file = &base->files[0].raster;
    bool is_own = base->runs && base->blend == BLEND_REPLACE && base->opacity == 1 &&
                  !base->where && cJSON_GetNumberValue(json_member(base->node, "scale")) == 1 &&
                  cJSON_GetNumberValue(json_member(base->node, "offset_m")) == 0 && file->recipe &&
                  !base->files[0].has_voids && atlas_is_whole(file) &&
                  file->width == world->atlas.width && file->height == world->atlas.height;
    for (const Layer *layer = base + 1; layer < base + preset->layer_count; layer++) {
        const bool raises = is_of_type(layer->node, "frost") &&
                            cJSON_GetNumberValue(json_member(layer->node, CAP_KEY)) != 0;
        is_own &= !layer->runs || (is_cover(layer->node) && !raises);
    }
    return is_own ? file : NULL;
}

const Kind PLANET_KIND = {.name = "planet",
                          .dimensions = 2,
                          .catalog = catalog,
                          .complete = planet_draft_complete,
                          .add_erosion = add_erosion,
                          .resolve = resolve,
                          .scene_complete = scene_complete,
                          .scene_check = ground_scene_check,
                          .take_cache = take_cache,
                          .heights = planet_heights_make,
                          .maps = planet_maps_make,
                          .mesh = planet_mesh_make,
                          .pictures = planet_pictures_make,
                          .orbit = planet_orbit_make,
                          .exercise = planet_exercise,
                          .bench_size = 1024};
