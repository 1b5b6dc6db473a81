/* A contact sheet with a cell for each layer. */
#include "job/kind.h"
#include "job/sheet_version.h"
#include "render/render.h"
#include "stack/merge.h"
#include "stack/resume.h"
#include "stack/stack.h"

#include <stdio.h>

/* Room for the state that a run resumes from, and for the two that it may leave. */
enum { CACHED_STATES = 3 };

/* What every cell of a sheet of layers takes from the finished terrain. */
typedef struct {
    Studio studio;
    Shot shot;
    Bounds bounds, diorama_bounds;
    Tone tone;
} Vantage;

/* Leaves only the studio allocated. */
static bool finished_draw(const SheetPage *page, int index, Vantage *vantage, Error *error) {
    Device *device = page->job->device;
    const World *world = page->job->world;
    Studio *studio = &vantage->studio;
    *studio = studio_new(device, &world->scene, page->frame);
    const int mark = device_mark(device);
    const Terrain terrain = stack_evaluate(device, &world->preset);
    if (!style_suits(page->frame.style, &world->scene, &terrain, error)) {
        return false;
    }
    Landmass landmass = landmass_new(device, &terrain, &world->colors);
    const Subject subject = landmass_subject(&landmass);
    vantage->shot = render_shot(device, &landmass, &world->scene, page->frame);
    vantage->bounds = subject.bounds;
    vantage->diorama_bounds = subject.diorama_bounds;
    studio_drape(studio, &terrain, &world->colors);
    const float bias = studio_meter(studio, &subject, &vantage->shot);
    const Negative negative = studio_shoot(studio, &subject, &vantage->shot, bias);
    vantage->tone = negative.tone;
    sheet_page_paste(page, index, studio, &negative);
    device_release(device, mark);
    return true;
}

static void unfinished_draw(const SheetPage *page, int index, Vantage *vantage,
                            const Version *version) {
    Device *device = page->job->device;
    const int mark = device_mark(device);
    const Terrain terrain = stack_evaluate(device, &version->preset);
    Landmass landmass = landmass_new(device, &terrain, &version->colors);
    Subject subject = landmass_subject(&landmass);
    subject.bounds = vantage->bounds;
    subject.diorama_bounds = vantage->diorama_bounds;
    studio_drape(&vantage->studio, &terrain, &version->colors);
    Negative negative = studio_shoot(&vantage->studio, &subject, &vantage->shot, 0);
    negative.tone = vantage->tone;
    sheet_page_paste(page, index, &vantage->studio, &negative);
    device_release(device, mark);
}

/* Looking a state up keeps it from being dropped. The next simulation will need this one, which
 * alone has the coarse levels. */
static bool state_keep(const Preset *preset, const Layer *simulation, Cache *cache, Error *error) {
    Version version;
    const bool fine = version_load(&version, preset, preset->settings.seed, simulation->id, error);
    if (fine) {
        preset_resume(&version.preset, cache);
    }
    version_free(&version);
    return fine;
}

/* Each version resumes from the last simulation of the one before, so none of those runs more than
 * twice. A plan needs no cache, since resuming never takes more memory. */
static bool unfinished_draw_all(const SheetPage *page, Vantage *vantage, const Layer **layers,
                                int count, Error *error) {
    const Preset *preset = &page->job->world->preset;
    const size_t planes = FIELD_COUNT + 1 + (size_t)preset->snapshot_count;
    const size_t cells = (size_t)preset->width * (size_t)preset->height;
    const size_t bytes = CACHED_STATES * planes * sizeof(float) * (cells + cells / 2);
    job_need_host_bytes(page->job, count ? bytes : 0);
    Cache *cache = cache_open(&(CacheOptions){.in_memory = true, .most_bytes = bytes});
    const Layer *simulation = NULL;
    bool fine = true;
    for (int i = 0; i < count && fine; i++) {
        Version version = {0};
        fine = (!simulation || state_keep(preset, simulation, cache, error)) &&
               version_load(&version, preset, preset->settings.seed, layers[i]->id, error);
        if (fine) {
            preset_resume(&version.preset, cache);
            const bool was_muted = notice_mute(true);
            unfinished_draw(page, i, vantage, &version);
            notice_mute(was_muted);
        }
        version_free(&version);
        simulation = layers[i]->kind->simulates ? layers[i] : simulation;
    }
    cache_close(cache);
    return fine;
}

static bool terrain_layers_draw(const SheetPage *page, const Layer **layers, int count,
                                Error *error) {
    Vantage vantage;
    return finished_draw(page, count - 1, &vantage, error) &&
           unfinished_draw_all(page, &vantage, layers, count - 1, error);
}

/* Each as it would be alone. */
static bool versions_draw(const SheetPage *page, const Layer **layers, int count, Error *error) {
    const Preset *preset = &page->job->world->preset;
    const int mark = device_mark(page->job->device);
    bool fine = true;
    for (int i = 0; i < count && fine; i++) {
        Version version;
        fine = version_load(&version, preset, preset->settings.seed, layers[i]->id, error) &&
               version_draw(page, i, &version, error);
        version_free(&version);
        device_release(page->job->device, mark);
    }
    return fine;
}

bool sheet_of_layers(Job *job, const void *sheet_request, Error *error) {
    const Preset *preset = &job->world->preset;
    const Layer *layers[MAX_LAYERS];
    const int count = versions_list_layers(preset, layers);
    if (count == 0) {
        return FAIL_INPUT(error, "--sheet layers has nothing to show, since no layer runs");
    }
    char subject[SHEET_NOTE_SIZE];
    snprintf(subject, sizeof subject, "layer by layer, seed %u", preset->settings.seed);
    SheetPage page;
    if ((count > 1 && !versions_check_files(preset, error)) ||
        !sheet_page_begin(&page, job, sheet_request, count, subject, error) ||
        !(job->world->kind == &TERRAIN_KIND ? terrain_layers_draw : versions_draw)(&page, layers,
                                                                                   count, error)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        sheet_draw_label(job->device, page.print, &page.layout, i, layers[i]->id,
                         layers[i]->kind->name);
    }
    return sheet_page_write(&page, error);
}
