/* Each version of the world is resolved afresh from the world's recipe, so the input is read only
 * once even if it is a pipe, and is released before the next is built. */
#include "job/sheet.h"

#include "base/memory.h"
#include "job/kind.h"
#include "job/reel.h"
#include "job/sheet_layout.h"
#include "job/showing.h"
#include "planet/catalog.h"
#include "render/render.h"
#include "stack/checkpoint.h"
#include "stack/group.h"
#include "stack/merge.h"
#include "stack/stack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Room for the state that a run resumes from, and for the two that it may leave. */
enum { CACHED_STATES = 3, NOTE_SIZE = 96 };

typedef struct {
    Job *job;
    const SheetRequest *request;
    SheetLayout layout;
    Print print;
    Frame frame; /* of a cell */
} Page;

typedef struct {
    Preset preset;
    Cutout *cutouts;
    Colors colors;
    Body body;     /* of a planet */
    Design design; /* of a volume, as the next is */
    Script script;
} Version;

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

/* `until` may be NULL. Free the version even if this fails. */
static bool version_load(Version *version, const Preset *original, uint32_t seed, const char *until,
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

static void version_free(Version *version) {
    script_free(&version->script);
    design_free(&version->design);
    colors_free(&version->colors);
    preset_free(&version->preset);
    cutouts_free(version->cutouts);
}

/* A group has no cell, since that of its last layer shows it whole. */
static int layers_list(const Preset *preset, const Layer **layers) {
    int count = 0;
    for (const Layer *layer = preset->layers; layer < preset->layers + preset->reached; layer++) {
        if (layer->runs && layer->kind != &GROUP_LAYER) {
            layers[count++] = layer;
        }
    }
    return count;
}

static bool files_check(const Preset *preset, Error *error) {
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

static bool page_begin(Page *page, Job *job, const SheetRequest *request, int count,
                       const char *subject, Error *error) {
    const Frame frame = request->frame;
    *page = (Page){.job = job, .request = request, .frame = frame};
    if (job->batch && job->world->scene.motion.length > 0) {
        notice("a sheet is one picture, so it shows only the first frame of the scene's sequence");
    }
    if (!sheet_lay_out(frame.width, frame.height, count, &page->layout)) {
        return FAIL_INPUT(error, "a sheet of %dx%d has no room for %d cell%s; raise --resolution%s",
                          frame.width, frame.height, count, count > 1 ? "s" : "",
                          count > 1 ? ", or show fewer" : "");
    }
    page->frame.style = repertoire_opening(frame.style, &job->world->scene);
    page->frame.width = page->layout.cell_width;
    page->frame.height = page->layout.cell_height;
    page->print = print_new(job->device, frame.width, frame.height);
    sheet_draw_page(job->device, page->print, &page->layout, request->name, subject);
    return job_check_picture_name(job, request->path, error) &&
           file_check_writable(request->path, error);
}

static bool page_is_deep(const Page *page) {
    return page->request->write.bits == 16;
}

/* Each cell is dithered as it would be alone. */
static void cell_paste(const Page *page, int index, const Studio *studio,
                       const Negative *negative) {
    const Rect cell = sheet_cell(&page->layout, index);
    const Print print = studio_print(studio, negative);
    draw_picture(studio->device, page->print, (int)cell.left, (int)cell.top, print,
                 page_is_deep(page) ? NULL : studio_levels(studio, print));
}

static Exposure page_develop(const Page *page) {
    Device *device = page->job->device;
    const Print print = page->print;
    Exposure exposure = {.ev100 = NAN};
    if (page_is_deep(page)) {
        print_split(device, print, exposure.planes);
    } else {
        exposure.pixels = print_levels(device, print, false);
    }
    return exposure;
}

static bool page_write(const Page *page, Error *error) {
    const ReelShape shape = {.pattern = page->request->path,
                             .write = page->request->write,
                             .width = page->print.width,
                             .height = page->print.height,
                             .content = page_is_deep(page) ? RASTER_VECTORS : RASTER_PICTURE,
                             .plane_count = page_is_deep(page) ? PRINT_PLANES : 0,
                             .names = FILM_PLANE_NAMES,
                             .frame_count = 1};
    const Exposure exposure = page_develop(page);
    job_need_host_bytes(page->job, reel_least_bytes(&shape));
    if (!page->job->batch) {
        return true;
    }
    Reel *reel;
    const bool fine =
        reel_begin(&reel, page->job, &shape, error) && reel_add(reel, &exposure, error);
    return reel_end(reel, fine, error);
}

/* Ends the production. */
static void production_paste(const Page *page, int index, Production *production) {
    const Negative negative = production_shoot(production, 0);
    cell_paste(page, index, production_studio(production), &negative);
    production_end(production);
}

/* Each draws a version as it would be alone. */
static bool terrain_draw(const Page *page, int index, const Version *version, Error *error) {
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

static void planet_draw(const Page *page, int index, const Version *version) {
    Planet planet;
    planet_begin(&planet, page->job->device, &version->preset, &version->body);
    Production production;
    production_begin_on_planet(&production, &planet, &page->job->world->scene, page->frame);
    production_paste(page, index, &production);
    planet_end(&planet);
}

static void volume_draw(const Page *page, int index, const Version *version) {
    const World world = {
        .design = version->design, .script = version->script, .scene = page->job->world->scene};
    Showing showing;
    showing_begin(&showing, page->job->device, &world, NEEDS_FIELD);
    Production production;
    production_begin_in_volume(&production, &showing.story, &world.scene, page->frame);
    production_paste(page, index, &production);
    showing_end(&showing, NULL);
}

static bool version_draw(const Page *page, int index, const Version *version, Error *error) {
    const World *world = page->job->world;
    if (world->kind == &TERRAIN_KIND) {
        return terrain_draw(page, index, version, error);
    }
    (world->is_planet ? planet_draw : volume_draw)(page, index, version);
    return true;
}

static bool seed_draw(const Page *page, int index, const Version *version, Error *error) {
    Device *device = page->job->device;
    if (!version_draw(page, index, version, error)) {
        return false;
    }
    char name[NOTE_SIZE];
    snprintf(name, sizeof name, "seed %u", version->preset.settings.seed);
    sheet_draw_label(device, page->print, &page->layout, index, name, "");
    return true;
}

bool sheet_of_seeds(Job *job, const void *sheet_request, Error *error) {
    const SheetRequest *request = sheet_request;
    const Preset *preset = &job->world->preset;
    const Seeds *seeds = request->seeds;
    const Layer *layers[MAX_LAYERS];
    if (preset->draft.input_path && layers_list(preset, layers) == 1) {
        return FAIL_INPUT(error,
                          "%s: a %s is the same with every seed; give --sheet seeds a "
                          "preset, such as the one that tellus info --recipe prints",
                          file_input_name(preset->draft.input_path),
                          job->world->kind == &VOLUME_KIND ? "model" : "height file");
    }
    const int count = seeds->count ? seeds->count : SHEET_USUAL_SEEDS;
    Page page;
    bool fine =
        files_check(preset, error) && page_begin(&page, job, request, count, "seeds", error);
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
    return fine && page_write(&page, error);
}

/* What every cell of a sheet of layers takes from the finished terrain. */
typedef struct {
    Studio studio;
    Shot shot;
    Bounds bounds, diorama_bounds;
    Tone tone;
} Vantage;

/* Leaves only the studio allocated. */
static bool finished_draw(const Page *page, int index, Vantage *vantage, Error *error) {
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
    cell_paste(page, index, studio, &negative);
    device_release(device, mark);
    return true;
}

static void unfinished_draw(const Page *page, int index, Vantage *vantage, const Version *version) {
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
    cell_paste(page, index, &vantage->studio, &negative);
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
static bool unfinished_draw_all(const Page *page, Vantage *vantage, const Layer **layers, int count,
                                Error *error) {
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

static bool terrain_layers_draw(const Page *page, const Layer **layers, int count, Error *error) {
    Vantage vantage;
    return finished_draw(page, count - 1, &vantage, error) &&
           unfinished_draw_all(page, &vantage, layers, count - 1, error);
}

/* Each as it would be alone. */
static bool versions_draw(const Page *page, const Layer **layers, int count, Error *error) {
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
    const int count = layers_list(preset, layers);
    if (count == 0) {
        return FAIL_INPUT(error, "--sheet layers has nothing to show, since no layer runs");
    }
    char subject[NOTE_SIZE];
    snprintf(subject, sizeof subject, "layer by layer, seed %u", preset->settings.seed);
    Page page;
    if ((count > 1 && !files_check(preset, error)) ||
        !page_begin(&page, job, sheet_request, count, subject, error) ||
        !(job->world->kind == &TERRAIN_KIND ? terrain_layers_draw : versions_draw)(&page, layers,
                                                                                   count, error)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        sheet_draw_label(job->device, page.print, &page.layout, i, layers[i]->id,
                         layers[i]->kind->name);
    }
    return page_write(&page, error);
}
