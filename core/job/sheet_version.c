/* Each version of the world is resolved afresh from the world's recipe, so the input is read only
 * once even if it is a pipe, and is released before the next is built. */
#include "job/sheet_version.h"

#include "job/kind.h"
#include "job/showing.h"
#include "planet/catalog.h"
#include "render/render.h"
#include "stack/group.h"
#include "stack/stack.h"

#include <stdlib.h>
#include <string.h>

static bool version_resolve(Version *version, Error *error) {
    Preset *preset = &version->preset;
    if (kind_of(preset->draft.root) == &VOLUME_KIND) {
        return design_read(&version->design, preset, error) &&
               script_read(&version->script, preset, &version->design, error);
    }
    return draft_is_planet(&preset->draft)
               ? planet_resolve(preset, &version->body, error)
               : regions_resolve(preset, (SizeRequest){0}, &version->cutouts, error) &&
                     colors_read(preset, &version->colors, error);
}

bool version_load(Version *version, const Preset *original, uint32_t seed, const char *until,
                  Error *error) {
    *version = (Version){0};
    Draft *draft = &version->preset.draft;
    char *recipe = preset_recipe(original, "-");
    draft->root = json_parse(&draft->json, "recipe", recipe, strlen(recipe), error);
    free(recipe);
    if (!draft->root) {
        return false;
    }
    json_put(draft->root, "seed", json_new_number(seed));
    draft->selection.until = until;
    /* The original has given every notice already. */
    const bool was_muted = notice_mute(true);
    const bool fine = version_resolve(version, error);
    notice_mute(was_muted);
    return fine;
}

void version_free(Version *version) {
    script_free(&version->script);
    design_free(&version->design);
    colors_free(&version->colors);
    preset_free(&version->preset);
    cutouts_free(version->cutouts);
}

int versions_list_layers(const Preset *preset, const Layer **layers) {
    int count = 0;
    for (const Layer *layer = preset->layers; layer < preset->layers + preset->reached; layer++) {
        if (layer->runs && layer->kind != &GROUP_LAYER) {
            layers[count++] = layer;
        }
    }
    return count;
}

bool versions_check_files(const Preset *preset, Error *error) {
    if (preset->catalog == &SYSTEM_CATALOG) {
        return FAIL_INPUT(error, "a system has no layers to make a sheet of; --seeds draws a "
                                 "picture for each seed");
    }
    for (const Layer *layer = preset->layers; layer < preset->layers + preset->reached; layer++) {
        for (int f = 0; f < MAX_LAYER_FILES && layer->counts; f++) {
            const char *path = layer->files[f].path;
            if (path && file_is_stream(path)) {
                return FAIL_INPUT(error,
                                  "%s: can be read only once, but a sheet builds the terrain many "
                                  "times; save the heights to a file first",
                                  file_input_name(path));
            }
        }
    }
    return true;
}

/* Ends the production. */
static void production_paste(const SheetPage *page, int index, Production *production) {
    const Negative negative = production_shoot(production, 0);
    sheet_page_paste(page, index, production_studio(production), &negative);
    production_end(production);
}

static bool terrain_draw(const SheetPage *page, int index, const Version *version, Error *error) {
    Device *device = page->job->device;
    const Scene *scene = &page->job->world->scene;
    const Terrain terrain = stack_evaluate(device, &version->preset);
    if (!style_suits(page->frame.style, scene, &terrain, error)) {
        return false;
    }
    Production production;
    production_begin(&production, device, &terrain, NULL, &version->colors, scene, page->frame);
    production_paste(page, index, &production);
    return true;
}

static void planet_draw(const SheetPage *page, int index, const Version *version) {
    Planet planet;
    planet_begin(&planet, page->job->device, &version->preset, &version->body);
    Production production;
    production_begin_on_planet(&production, &planet, &page->job->world->scene, page->frame);
    production_paste(page, index, &production);
    planet_end(&planet);
}

static void volume_draw(const SheetPage *page, int index, const Version *version) {
    const World world = {
        .design = version->design, .script = version->script, .scene = page->job->world->scene};
    Showing showing;
    showing_begin(&showing, page->job->device, &world, NEEDS_FIELD);
    Production production;
    production_begin_in_volume(&production, &showing.story, &world.scene, page->frame);
    production_paste(page, index, &production);
    showing_end(&showing, NULL);
}

bool version_draw(const SheetPage *page, int index, const Version *version, Error *error) {
    const World *world = page->job->world;
    if (world->kind == &TERRAIN_KIND) {
        return terrain_draw(page, index, version, error);
    }
    (world->is_planet ? planet_draw : volume_draw)(page, index, version);
    return true;
}
