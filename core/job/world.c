/* Takes a draft through its edits to a world. */
#include "job/world.h"

#include "job/planet_kind.h"
#include "job/target.h"
#include "job/volume_input.h"
#include "render/precedence.h"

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

static bool flags_check(const Kind *kind, const WorldRequest *request, Error *error) {
    for (KindId id = 0; id < KIND_COUNT; id++) {
        if (request->flag_only_for[id] && KINDS[id] != kind) {
            return FAIL_INPUT(
                error, "%s is for a %s, and %s %s%s", request->flag_only_for[id], KINDS[id]->name,
                request->region.given ? "--region makes a" : "this is a", kind->name,
                id >= KIND_VOLUME || kind->dimensions != 2 ? ""
                : kind == &PLANET_KIND                     ? "; --region cuts a terrain out of it"
                : request->region.given                    ? ""
                                        : "; a planet's import layer takes a global height file");
        }
    }
    return true;
}

static bool draft_extend(Draft *draft, const WorldRequest *request, Error *error) {
    const Kind *kind = kind_of(draft->root);
    if (request->add_layers) {
        return draft_add_layers(draft, request->add_layers, kind->catalog(), error);
    }
    if (request->add_simulations) {
        return draft_add_simulations(draft, request->add_simulations, kind->catalog(), error);
    }
    return !request->erodes || kind->add_erosion(draft, error);
}

static bool draft_edit(Draft *draft, const WorldRequest *request, Error *error) {
    const Kind *kind = kind_of(draft->root);
    const bool is_region = request->region.given;
    if ((kind->complete && !kind->complete(draft, error)) ||
        (is_region && !region_wrap(draft, request->region, error)) ||
        !draft_extend(draft, request, error)) {
        return false;
    }
    if (request->look && !draft_borrow_look(draft, request->look, error)) {
        return false;
    }
    colors_spell_out(draft->root);
    for (int i = 0; i < request->set_count; i++) {
        if (!(is_region ? region_set : draft_set)(draft, request->sets[i], error)) {
            return false;
        }
        colors_spell_out(draft->root);
    }
    for (int i = 0; i < request->scene_flag_count; i++) {
        const SceneFlag flag = request->scene_flags[i];
        if (flag.assignment && !draft_set_by(draft, flag.name, flag.assignment, error)) {
            return false;
        }
    }
    if (!flags_check(kind_of(draft->root), request, error)) {
        return false;
    }
    draft->selection = request->selection;
    if (is_region) {
        region_select(draft);
    }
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

static bool scene_load(World *world, const WorldRequest *request, Error *error) {
    const Draft *draft = &world->preset.draft;
    if (request->at.given && world->kind == &TERRAIN_KIND) {
        return FAIL_INPUT(error, "--at is for planets; on a terrain, set scene.camera.position_m, "
                                 "or put a global height file in a planet's import layer");
    }
    if (world->kind->scene_complete) {
        world->kind->scene_complete(world, request);
    }
    const cJSON *scene = json_member(draft->root, "scene");
    scene_choose_ways(&draft->json, scene);
    if (request->has_one_style) {
        scene_keep_one_style(scene);
    }
    return scene_read(&draft->json, draft->root, &world->scene, error) &&
           world->kind->scene_check(world, request, error) &&
           star_files_load(&world->stars, &world->preset, &world->scene.stars, request->is_unseen,
                           error);
}

bool world_open(World *world, const WorldRequest *request, Error *error) {
    *world = (World){0};
    Draft *draft = &world->preset.draft;
    ReadOptions read = request->read;
    read.as_heights = true;
    read.may_reduce = request->size.width > 0;
    if (!draft_load(draft, request->inputs, request->input_count, &read, error) ||
        !volume_input_open(draft, request, error) || !planet_reopen(draft, error) ||
        !draft_edit(draft, request, error)) {
        return false;
    }
    world->kind = kind_of(draft->root);
    world->is_planet = world->kind == &PLANET_KIND;
    return true;
}

bool world_resolve(World *world, const WorldRequest *request, Error *error) {
    Draft *draft = &world->preset.draft;
    const Assumptions assumptions = volume_input_settle(draft);
    const bool loaded =
        world->kind->resolve(world, request, error) && scene_load(world, request, error);
    if (loaded && *assumptions.text) {
        notice("%s: %s", file_input_name(draft->input_path), assumptions.text);
    }
    return loaded;
}

bool world_load(World *world, const WorldRequest *request, Error *error) {
    return world_open(world, request, error) && world_resolve(world, request, error);
}

bool world_is_paced(const World *world) {
    return json_member(json_member(world->preset.draft.root, "scene"), "pace");
}

void world_free(World *world) {
    star_files_free(&world->stars);
    colors_free(&world->colors);
    charter_free(&world->charter);
    script_free(&world->script);
    design_free(&world->design);
    preset_free(&world->preset);
    cutouts_free(world->cutouts);
}
