/* Only heights are kept. The rivers are routed from them anew, so no stored index is trusted. */
#include "planet/erosion/river_beds.h"

#include "base/clock.h"
#include "base/digest.h"
#include "base/memory.h"
#include "base/version.h"
#include "io/checkpoint.h"
#include "planet/planet.h"
#include "stack/cache.h"
#include "stack/file_facts.h"
#include "stack/mask_tree.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t layer_digest(uint64_t digest, const Layer *layer) {
    for (const LayerFile *file = layer->files; file < layer->files + MAX_LAYER_FILES; file++) {
        digest = file->file ? digest_join(digest, file_facts_of_raster(&file->raster)) : digest;
    }
    return digest_json(digest_join(digest, layer->where ? layer->where->digest : 0), layer->node,
                       NULL);
}

/* One recipe may hold several planets, and one planet several erosions. */
static uint64_t erosion_digest(const Stage *stage) {
    const Body *body = stage->body;
    const double facts[] = {body->radius_m,
                            body->mass_kg,
                            (double)body->pressure_pa,
                            (double)body->temperature_k,
                            (double)body->tide,
                            (double)body->relief_m,
                            (double)body->ocean};
    uint64_t digest = digest_bytes(stage->planet->seed, facts, sizeof facts);
    for (const Stage *part = stage->planet->stages; part <= stage; part++) {
        digest = layer_digest(digest, part->layer);
    }
    return digest;
}

static size_t beds_bytes(const RiverBeds *beds) {
    return sizeof *beds->bed_m * (size_t)beds->cells;
}

static bool entry_load(const RiverBeds *beds, Cache *cache) {
    Bytes entry;
    if (!cache_find(cache, beds->key, &entry)) {
        return false;
    }
    const bool fits = entry.size == beds_bytes(beds) &&
                      kept_floats_are_sound((const void *)entry.data, (size_t)beds->cells);
    if (fits) {
        device_upload(beds->stage->device, beds->bed_m, entry.data, entry.size);
    } else {
        notice("the cache's entry for layer %s does not fit it, and is made anew",
               beds->stage->layer->id);
    }
    cache_return(cache);
    return fits;
}

static void entry_store(const RiverBeds *beds, Cache *cache) {
    Device *device = beds->stage->device;
    float *bed_m = memory_new((size_t)beds->cells, sizeof *bed_m);
    device_download(device, bed_m, beds->bed_m, beds_bytes(beds));
    CacheWriter *writer = device_is_live(device) ? cache_begin(cache, beds->key, beds_bytes(beds),
                                                               clock_ms() - beds->began_ms)
                                                 : NULL;
    if (writer) {
        cache_write(writer, bed_m, beds_bytes(beds));
        cache_end(writer);
    }
    free(bed_m);
}

static int checkpoint_restore(const RiverBeds *beds) {
    const Stage *stage = beds->stage;
    Checkpoint *checkpoint =
        checkpoint_load(stage->planet->preset->checkpoints, beds->series, beds->steps);
    if (!checkpoint) {
        return 0;
    }
    const float *bed_m = checkpoint_floats(checkpoint, "bed_m", (size_t)beds->cells);
    const int step = bed_m ? (int)checkpoint_position(checkpoint) : 0;
    if (bed_m) {
        notice("going on from a checkpoint in layer %s, at step %d", stage->layer->id, step);
        device_upload(stage->device, beds->bed_m, bed_m, beds_bytes(beds));
    } else {
        checkpoint_refuse(checkpoint);
    }
    checkpoint_free(checkpoint);
    return step;
}

int river_beds_begin(RiverBeds *beds, const Stage *stage, float *bed_m, int cells, int steps) {
    const uint64_t erosion = erosion_digest(stage);
    *beds = (RiverBeds){.stage = stage, .cells = cells, .steps = steps};
    beds->bed_m = bed_m;
    beds->key = digest_text(erosion, SOURCES_HASH);
    snprintf(beds->series, sizeof beds->series, "planet %016" PRIx64, erosion);
    if (!device_is_live(stage->device)) {
        return 0;
    }
    Cache *cache = stage->planet->preset->cache;
    if (cache) {
        cache_claim(cache, beds->key, beds_bytes(beds));
        beds->is_cached = entry_load(beds, cache);
    }
    beds->began_ms = clock_ms();
    return beds->is_cached ? steps : checkpoint_restore(beds);
}

void river_beds_note(const RiverBeds *beds, int steps_done) {
    CheckpointStore *store = beds->stage->planet->preset->checkpoints;
    Device *device = beds->stage->device;
    if (checkpoint_is_due(store, device)) {
        CheckpointWriter *writer = checkpoint_begin(store, device, beds->series, steps_done);
        checkpoint_put_device(writer, "bed_m", beds->bed_m, beds_bytes(beds));
        checkpoint_end_latest(writer);
    }
}

void river_beds_end(const RiverBeds *beds) {
    const Preset *preset = beds->stage->planet->preset;
    Cache *cache = preset->cache;
    Device *device = beds->stage->device;
    if (cache && !beds->is_cached && device_is_live(device) &&
        !checkpoints_are_foreign(preset->checkpoints)) {
        entry_store(beds, cache);
    }
    cache_release(cache, device_is_live(device));
}
