/* Takes a draft through its edits to a world. */
#include "job/world.h"

#include "job/target.h"
#include "render/precedence.h"
#include "terrain/catalog.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static int imports_deterrace(cJSON *layers) {
    int count = 0;
    for (cJSON *layer = cJSON_IsArray(layers) ? layers->child : NULL; layer; layer = layer->next) {
        const char *type = json_text(layer, "type");
        if (type && strcasecmp(type, "import") == 0) {
            json_put(layer, "deterrace", cJSON_CreateTrue());
            count++;
        }
        count += imports_deterrace(json_member(layer, "layers"));
    }
    return count;
}

/* Every recipe states a fit, so only another than the default outranks a target's. */
static void fit_choose(Draft *draft, const WorldRequest *request) {
    const char *own = json_text(draft->root, "fit");
    const bool crops =
        request->target && request->target->legalise && (!own || strcasecmp(own, "stretch") == 0);
    if (request->fit || crops) {
        json_put(draft->root, "fit", cJSON_CreateString(request->fit ? request->fit : "crop"));
    }
}

static bool draft_edit(Draft *draft, const WorldRequest *request, Error *error) {
    if (request->add_layers &&
        !draft_add_layers(draft, request->add_layers, &TERRAIN_CATALOG, error)) {
        return false;
    }
    if (request->add_simulations &&
        !draft_add_simulations(draft, request->add_simulations, &TERRAIN_CATALOG, error)) {
        return false;
    }
    if (request->look && !draft_borrow_look(draft, request->look, error)) {
        return false;
    }
    colors_spell_out(draft->root);
    for (int i = 0; i < request->set_count; i++) {
        if (!draft_set(draft, request->sets[i], error)) {
            return false;
        }
        colors_spell_out(draft->root);
    }
    draft->selection = request->selection;
    if (request->has_seed) {
        json_put(draft->root, "seed", json_new_number(request->seed));
    }
    if (request->fill_voids) {
        json_put(draft->root, "fill_voids", cJSON_CreateTrue());
    }
    fit_choose(draft, request);
    return !request->deterrace || imports_deterrace(json_member(draft->root, "layers")) > 0 ||
           FAIL_INPUT(error, "--deterrace is for a height file, or a preset that imports one");
}

static void catalog_stamp(World *world, cJSON *node, const char *path) {
    SceneStars *stars = &world->scene.stars;
    char hash[HASH_TEXT_SIZE];
    snprintf(hash, sizeof hash, "%016" PRIx64, world->stars.digest);
    if (stars->catalog_hash && strcmp(stars->catalog_hash, hash) != 0) {
        notice("%s has changed since the preset was written", path);
    }
    json_put(node, "catalog_hash", cJSON_CreateString(hash));
    stars->catalog_hash = json_text(node, "catalog_hash");
    stars->loaded = &world->stars;
}

static bool observer_check(const World *world, const cJSON *node, Error *error) {
    const Draft *draft = &world->preset.draft;
    const SceneStars *stars = &world->scene.stars;
    const cJSON *moved =
        vec3_length(vec3_from(stars->observer_pc)) > 0 ? json_member(node, "observer_pc") : NULL;
    const cJSON *keyframe;
    cJSON_ArrayForEach (keyframe, json_member(json_member(draft->root, "scene"), "keyframes")) {
        moved = moved ? moved : json_member(json_member(keyframe, "stars"), "observer_pc");
    }
    return !moved || world->stars.has_distances ||
           FAIL_AT(&draft->json, moved, "scene.stars", error,
                   "\"observer_pc\" needs distances, and %s gives none; name a HYG file as "
                   "\"catalog\", or leave it out",
                   stars->catalog ? stars->catalog : "the procedural sky");
}

/* The catalogue is named even if it is not read, so that recipes keep its path right. */
static bool catalog_load(World *world, cJSON *node, bool is_unseen, Error *error) {
    const Draft *draft = &world->preset.draft;
    const cJSON *name = json_member(node, "catalog");
    const char *path = name ? preset_file_path(&world->preset, name) : NULL;
    if (is_unseen || !path) {
        return is_unseen || observer_check(world, node, error);
    }
    const bool is_inherited =
        draft->input_path && strcmp(json_source(&draft->json, name), draft->input_path) == 0;
    if (is_inherited && !file_exists(path)) {
        /* Heights that were moved away from their catalogue are still worth drawing. */
        notice("%s: the stars are procedural, since %s is missing",
               file_input_name(draft->input_path), path);
        return true;
    }
    if (!stars_read(path, &world->stars, error)) {
        json_locate(&draft->json, name, "scene.stars.catalog", error);
        return false;
    }
    catalog_stamp(world, node, path);
    return observer_check(world, node, error);
}

static bool scene_load(World *world, const WorldRequest *request, Error *error) {
    const Draft *draft = &world->preset.draft;
    scene_choose_ways(&draft->json, json_member(draft->root, "scene"));
    if (!scene_read(&draft->json, draft->root, &world->scene, error)) {
        return false;
    }
    const cJSON *scene = json_member(draft->root, "scene");
    return catalog_load(world, json_member(scene, "stars"), request->is_unseen, error);
}

bool world_load(World *world, const WorldRequest *request, Error *error) {
    *world = (World){0};
    Draft *draft = &world->preset.draft;
    ReadOptions read = request->read;
    read.as_heights = true;
    read.may_reduce = request->size.width > 0;
    return draft_load(draft, request->inputs, request->input_count, &read, error) &&
           draft_edit(draft, request, error) &&
           preset_resolve(&world->preset, &TERRAIN_CATALOG, request->size, error) &&
           (!request->target || target_resize(request->target, &world->preset,
                                              request->size.height > 0, request->tiling, error)) &&
           colors_read(&world->preset, &world->colors, error) && scene_load(world, request, error);
}

void world_free(World *world) {
    stars_free(&world->stars);
    colors_free(&world->colors);
    preset_free(&world->preset);
}
