/* Cuts the drawing of a planet into passes: of some of the maps, or of some of the tiles. */
#include "job/planet_files.h"

#include "base/memory.h"
#include "job/planet_kind.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_TILES = 256 };

/* Each pass evaluates the planet again, so they are made as few as this allows. */
static const size_t PASS_BYTES = (size_t)1 << 30;

typedef struct {
    Job *job;
    const Planet *planet;
    MapChart *charts;
    int count;
    LeafWriter *write;
    const void *context;
} Binding;

static bool leaf_write(const Binding *binding, Leaf leaf, Error *error) {
    const Atlas *atlas = &binding->job->world->atlas;
    const Terrain shape = {
        .grid = {.width = atlas->width, .height = atlas->height, .sea = binding->planet->sea}};
    Raster place;
    leaf.shape = &shape;
    leaf.place = &place;
    const bool written = atlas_place(atlas, &binding->planet->body, leaf.tile, &place, error) &&
                         binding->write(binding->job, &leaf, binding->context, error);
    raster_free(&place);
    return written;
}

static void own_heights_restore(const Job *job, const Leaf *leaf) {
    const Raster *file = planet_own_map(job->world);
    for (int c = 0; file && c < leaf->count; c++) {
        if (leaf->charts[c].map == planet_map("height")) {
            device_upload(job->device, leaf->charts[c].planes[0], file->channels[0].samples,
                          sizeof(float) * raster_cell_count(file));
        }
    }
}

static bool maps_write(const Binding *binding, Error *error) {
    Device *device = binding->job->device;
    const Atlas *atlas = &binding->job->world->atlas;
    const int cells = atlas->width * atlas->height;
    const int mark = device_mark(device);
    bool fine = true;
    for (int first = 0, end = 0; first < binding->count && fine; first = end) {
        device_step(device, SAMPLING_STEP);
        for (size_t bytes = 0; end < binding->count && bytes < PASS_BYTES; end++) {
            chart_allocate(device, &binding->charts[end], cells);
            bytes +=
                sizeof(float) * (size_t)cells * (size_t)chart_plane_count(&binding->charts[end]);
        }
        const Leaf leaf = {.charts = binding->charts + first, .first = first, .count = end - first};
        int border = charts_reach(leaf.charts, leaf.count);
        const Layout layout = atlas_layout(atlas, device, &border);
        charts_draw(binding->planet, leaf.charts, leaf.count, layout, border);
        own_heights_restore(binding->job, &leaf);
        fine = leaf_write(binding, leaf, error);
        device_release(device, mark);
    }
    return fine;
}

static bool batch_write(const Binding *binding, const int64_t *numbers, int count, Error *error) {
    Device *device = binding->job->device;
    const Atlas *atlas = &binding->job->world->atlas;
    const int cells = atlas->width * atlas->height;
    const int reach = charts_reach(binding->charts, binding->count);
    const int mark = device_mark(device);
    Tile tiles[BATCH_TILES];
    for (int t = 0; t < count; t++) {
        tiles[t] = tile_set_at(&atlas->tiles, numbers[t]);
    }
    device_step(device, SAMPLING_STEP);
    for (int c = 0; c < binding->count; c++) {
        chart_allocate(device, &binding->charts[c], count * cells);
    }
    charts_draw(binding->planet, binding->charts, binding->count,
                layout_of_tiles(device, tiles, count, atlas->tiles.border + reach), reach);
    bool fine = true;
    /* One tile plans for all. */
    for (int t = 0; t < (binding->job->batch ? count : 1) && fine; t++) {
        const Leaf leaf = {.tile = &tiles[t], .charts = binding->charts, .count = binding->count};
        job_enter_lot(binding->job, numbers[t]);
        fine = leaf_write(binding, leaf, error);
        job_leave_lot(binding->job);
        for (MapChart *chart = binding->charts; chart < binding->charts + binding->count; chart++) {
            for (int p = 0; p < chart_plane_count(chart); p++) {
                chart->planes[p] += cells;
            }
        }
    }
    device_release(device, mark);
    return fine;
}

/* Plans the writing of one tile apart from the job, to see what it claims. */
static char *tile_file_name(const void *context, int64_t number) {
    Binding binding = *(const Binding *)context;
    Job trial = {.world = binding.job->world,
                 .options = binding.job->options,
                 .device = device_open_planner(),
                 .docket = docket_new(&(DocketOptions){0})};
    binding.job = &trial;
    const Tile tile = tile_set_at(&trial.world->atlas.tiles, number);
    Error error;
    leaf_write(&binding, (Leaf){.tile = &tile, .charts = binding.charts, .count = binding.count},
               &error);
    const char *claimed = docket_claimed(trial.docket);
    char *name = claimed ? text_new("%s", claimed) : NULL;
    docket_free(trial.docket);
    device_close(trial.device);
    return name;
}

/* Takes the next of those that are due off the span. */
static int batch_choose(Docket *docket, ItemSpan *left, int64_t numbers[BATCH_TILES]) {
    int count = 0;
    for (; left->first < left->end && count < BATCH_TILES; left->first++) {
        numbers[count] = left->first;
        count += docket_is_due(docket, left->first);
    }
    return count;
}

/* One batch stands for all. Its claims are not those of the job's other files. */
static bool tiles_plan(const Binding *binding, ItemSpan due, Error *error) {
    Job *job = binding->job;
    Docket *docket = job->docket;
    int64_t numbers[BATCH_TILES] = {0};
    const int count = maxi(batch_choose(docket, &due, numbers), 1);
    const double before_ns = device_record(job->device).used.work_ns;
    job->docket = docket_new(&(DocketOptions){0});
    const bool planned = batch_write(binding, numbers, count, error);
    docket_free(job->docket);
    job->docket = docket;
    const double batch_ns = device_record(job->device).used.work_ns - before_ns;
    device_plan_more(job->device, batch_ns * (double)docket_count_due(docket, due) / count);
    return planned;
}

static bool tiles_write(const Binding *binding, Error *error) {
    Job *job = binding->job;
    const ItemSpan all = {0, tile_set_count(&job->world->atlas.tiles)};
    ItemSpan due = docket_list(job->docket, all, tile_file_name, binding);
    if (!job->batch) {
        return tiles_plan(binding, due, error);
    }
    bool fine = true;
    while (fine && due.first < due.end) {
        int64_t numbers[BATCH_TILES];
        const int count = batch_choose(job->docket, &due, numbers);
        fine = batch_write(binding, numbers, count, error) &&
               (due.first == due.end || job_deliver(job, error));
    }
    return fine;
}

bool leaves_write(Job *job, const Planet *planet, const MapChart *charts, int count,
                  LeafWriter *write, const void *context, Error *error) {
    MapChart *own =
        memcpy(memory_new((size_t)count, sizeof *own), charts, sizeof *own * (size_t)count);
    const Binding binding = {job, planet, own, count, write, context};
    const bool written =
        (atlas_has_tiles(&job->world->atlas) ? tiles_write : maps_write)(&binding, error);
    free(own);
    return written;
}
