/* Takes a draft through its edits to a world. */
#include "job/world.h"

#include "terrain/catalog.h"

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
    return true;
}

bool world_load(World *world, const WorldRequest *request, Error *error) {
    *world = (World){0};
    Draft *draft = &world->preset.draft;
    return draft_load(draft, request->input, &request->read, error) &&
           draft_edit(draft, request, error) &&
           preset_resolve(&world->preset, &TERRAIN_CATALOG, request->size, error) &&
           colors_read(&world->preset, &world->colors, error) &&
           scene_read(&draft->json, draft->root, &world->scene, error);
}

void world_free(World *world) {
    colors_free(&world->colors);
    preset_free(&world->preset);
}
