/* A contact sheet with a cell for each seed. */
#include "job/kind.h"
#include "job/sheet_version.h"
#include "stack/merge.h"

#include <stdio.h>

static bool seed_draw(const SheetPage *page, int index, const Version *version, Error *error) {
    Device *device = page->job->device;
    if (!version_draw(page, index, version, error)) {
        return false;
    }
    char name[SHEET_NOTE_SIZE];
    snprintf(name, sizeof name, "seed %u", version->preset.settings.seed);
    sheet_draw_label(device, page->print, &page->layout, index, name, "");
    return true;
}

bool sheet_of_seeds(Job *job, const void *sheet_request, Error *error) {
    const SheetRequest *request = sheet_request;
    const Preset *preset = &job->world->preset;
    const Seeds *seeds = request->seeds;
    const Layer *layers[MAX_LAYERS];
    if (preset->draft.input_path && versions_list_layers(preset, layers) == 1) {
        return FAIL_INPUT(error,
                          "%s: a %s is the same with every seed; give --sheet seeds a "
                          "preset, such as the one that tellus info --recipe prints",
                          file_input_name(preset->draft.input_path),
                          job->world->kind == &VOLUME_KIND ? "model" : "height file");
    }
    const int count = seeds->count ? seeds->count : SHEET_USUAL_SEEDS;
    SheetPage page;
    bool fine = versions_check_files(preset, error) &&
                sheet_page_begin(&page, job, request, count, "seeds", error);
    const int mark = device_mark(job->device);
    for (int i = 0; i < count && fine; i++) {
        const uint32_t seed =
            seeds->count ? seeds_at(seeds, i) : preset->settings.seed + (uint32_t)i;
        Version version;
        fine = version_load(&version, preset, seed, NULL, error) &&
               seed_draw(&page, i, &version, error);
        version_free(&version);
        device_release(job->device, mark);
    }
    return fine && sheet_page_write(&page, error);
}
