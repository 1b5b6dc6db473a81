/* Entries of the cache, and checkpoints. A real job makes them once. An input picks one and edits
 * it, it gets a true checksum, and the job goes on from it to its end. */
#include "base/array.h"
#include "base/fuzz.h"
#include "base/list.h"
#include "base/memory.h"
#include "io/checkpoint.h"
#include "job/states.h"
#include "stack/cache_folder.h"
#include "stack/evaluation.h"
#include "stack/resume.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#define STORE "store"
#define JSON(...) #__VA_ARGS__

// clang-format off
/* The first is for the cache too. */
static const char *const PRESETS[] = {
    JSON({ "size": 12, "base_size": 8, "extent_m": 600, "layers": [
        { "id": "base", "type": "noise" }, { "type": "sea", "level_m": 300 },
        { "type": "group", "opacity": 0.5, "mask": { "layer": "base", "from": 400 }, "layers": [
            { "type": "stream_power", "steps": 2 }, { "type": "thermal", "steps": 2 } ] },
        { "type": "droplet", "droplets": 20, "mask": { "layer": "thermal", "of": "change", "to": 0 } } ] }),
    JSON({ "size": 8, "base_size": 8, "extent_m": 400, "layers": [
        { "type": "noise", "feature_m": 200, "height_m": 80 },
        { "type": "snow", "cycles": 2 }, { "type": "wind", "travel": 0.2 }, { "type": "glacier" },
        { "type": "pipe", "steps": 2 } ] }),
    JSON({ "kind": "planet", "size": 8, "pressure_pa": 1e5, "layers": [
        { "type": "noise" }, { "type": "stream_power", "cells": 16, "steps": 3 } ] }),
    JSON({ "kind": "system", "G": 1, "duration": 4, "bodies": [ { "mass": 1, "radius": 0.2 },
        { "mass": 0.01, "orbit": { "a": 2 } }, { "mass": 0.1, "radius": 0.1, "position": [0, 0, 1] } ] }),
    JSON({ "kind": "system", "G": 1, "duration": 2, "integrator": "hermite", "bodies": [ { "mass": 1 },
        { "mass": 0.01, "orbit": { "a": 2 } }, { "mass": 0.1, "orbit": { "a": 1 } } ] }),
    JSON({ "kind": "system", "G": 1, "duration": 1, "bodies": [ { "mass": 1, "radius": 0.2 },
        { "type": "belt", "count": 65, "a": [1, 2] } ] }),
    JSON({ "kind": "system", "G": 1, "duration": 2, "step": 0.1, "gravity": "tree", "bodies": [
        { "mass": 1, "radius": 0.2 }, { "mass": 0.1, "radius": 0.1, "position": [0, 0, 1] },
        { "mass": 0.01, "orbit": { "a": 2 } } ] }),
    JSON({ "kind": "system", "G": 1, "duration": 0.75, "bodies": [ { "name": "w", "mass": 1e13, "radius": 1e6 } ],
        "ships": [ { "name": "a", "on": "w", "site_deg": [50, 0], "height": 1,
            "parts": [ { "name": "b", "mass": 100, "size": [2, 2, 1] },
                       { "name": "c", "mass": 5, "size": [1, 1, 1], "position": [0, 0, 2] } ],
            "links": [ { "from": "b", "to": "c", "stiffness": 2000 } ] } ],
        "ropes": [ { "from": "a", "length": 4, "knots": 3, "to_at": [1, 0, 0] } ] }),
    JSON({ "kind": "volume", "size": 8, "extent_m": 32, "tick_s": 0.125, "c": 4, "layers": [],
        "field": { "solver": "wave" }, "particles": [ { "time_s": 0.2 } ],
        "walker": { "pitch_deg": -60, "moves": [ { "duration_s": 0.75, "walk_m_s": 1 } ] },
        "edits": [ { "time_s": 0.3, "at": "walker", "type": "sphere", "op": "dig", "radius_m": 3 } ] }),
};
// clang-format on

static bool is_passed_over;

static void notice_heed(const char *message) {
    is_passed_over |= strstr(message, "passed over") || strstr(message, "made anew");
}

static bool world_begin(World *world, int index, Error *error) {
    const char *path = "in.json";
    fuzz_put_file(path, PRESETS[index], strlen(PRESETS[index]));
    const WorldRequest request = {
        .inputs = &path, .input_count = 1, .threads = 1, .is_unseen = true};
    return world_load(world, &request, error);
}

static bool world_run(const World *world, Error *error) {
    const JobOptions options = {.command = "fuzz", .device.choice.kind = DEVICE_PORTABLE};
    const HeightsRequest heights = {.path = "out.exr",
                                    .write.format = format_choose("exr", "", error)};
    const OrbitRequest orbit = {.path = "out.csv", .every_s = 0.25};
    is_passed_over = false;
    notice_listen(notice_heed);
    const bool done = world->kind->dimensions == 2
                          ? job_run(world, &options, heights_make, &heights, error)
                          : job_run(world, &options, orbit_make, &orbit, error);
    notice_listen(NULL);
    return done && (!is_passed_over || FAIL_INPUT(error, "it was passed over"));
}

static Bytes bytes_copy(const void *data, size_t size) {
    Bytes copy = {.data = memory_new(size, 1), .size = size};
    return size ? (memcpy(copy.data, data, size), copy) : copy;
}

typedef struct {
    uint64_t key;
    Bytes content;
} Specimen;

/* Then `specimens` has what the job leaves in the cache, in the order of its steps. */
static bool cached_run(List *specimens, Error *error) {
    World world;
    FUZZ_REQUIRE_OK(world_begin(&world, 0, error), *error);
    Cache *cache = cache_open(&(CacheOptions){.folder = STORE, .most_bytes = 1 << 20});
    preset_resume(&world.preset, cache);
    const bool done = world_run(&world, error);
    const Resume *resume = world.preset.resume;
    for (int i = 0; specimens && i < resume->schedule.count; i++) {
        Specimen specimen = {.key = resume->keys[i]};
        if (entry_read(STORE, specimen.key, &specimen.content)) {
            LIST_ADD(specimens, Specimen) = specimen;
        }
    }
    world_free(&world);
    cache_close(cache);
    return done;
}

/* A byte picks the entry, and edits follow. */
static bool entry_forge(const char *path, Error *error) {
    static List specimens;
    if (specimens.count == 0) {
        FUZZ_REQUIRE(cached_run(&specimens, error) && specimens.count > 0);
        entries_trim(STORE, 0);
    }
    Bytes input;
    if (!file_read(path, JSON_MAX_BYTES, &input, error)) {
        return false;
    }
    const Specimen *specimen = (Specimen *)specimens.items + input.data[0] % specimens.count;
    Bytes content = bytes_copy(specimen->content.data, specimen->content.size);
    for (size_t at = 1; at + FORGERY_BYTES <= input.size; at += FORGERY_BYTES) {
        fuzz_forge(&content, input.data + at);
    }
    SealedFile *writer = entry_begin(STORE, specimen->key, content.size, error);
    FUZZ_REQUIRE(writer);
    sealed_write(writer, content.data, content.size);
    FUZZ_REQUIRE(entry_end(STORE, specimen->key, writer, true, error));
    free(content.data);
    free(input.data);
    return cached_run(NULL, error);
}

static bool kept_run(int preset, double every_s, Error *error) {
    World world;
    FUZZ_REQUIRE_OK(world_begin(&world, preset, error), *error);
    world.preset.checkpoints = checkpoints_open(&(CheckpointOptions){
        .folder = STORE, .recipe = "fuzz", .every_s = every_s, .is_shared = true});
    const bool done = world_run(&world, error);
    checkpoints_close(world.preset.checkpoints, false);
    world_free(&world);
    return done;
}

typedef struct {
    char *path;
    Bytes file;
} Kept;

static List checkpoints_make(int preset) {
    Error error;
    glob_t found;
    List made = {0};
    FUZZ_REQUIRE_OK(kept_run(preset, 0, &error), error);
    FUZZ_REQUIRE(glob(STORE "/*", 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Kept kept = {.path = text_new("%s", found.gl_pathv[i])};
        FUZZ_REQUIRE(file_read(kept.path, JSON_MAX_BYTES, &kept.file, &error));
        FUZZ_REQUIRE(remove(kept.path) == 0);
        LIST_ADD(&made, Kept) = kept;
    }
    globfree(&found);
    return made;
}

/* As man/checkpoints.md lays a file out: its head, and then each block's sizes, name and data. */
enum { ALIGNMENT = 16 };

static size_t aligned(size_t bytes) {
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static void padded_append(List *file, const void *data, size_t size) {
    for (size_t i = 0; i < aligned(size); i++) {
        LIST_ADD(file, unsigned char) = i < size ? ((const unsigned char *)data)[i] : 0;
    }
}

static size_t block_skip(const Bytes *file, size_t at, uint64_t sizes[2]) {
    memcpy(sizes, file->data + at, ALIGNMENT);
    return at + ALIGNMENT + aligned(sizes[0]) + aligned(sizes[1]);
}

/* An edit is of the block that the byte before it counts to, or of the whole file past the last. */
static void checkpoint_put_forged(const Kept *kept, const unsigned char *edits, size_t size) {
    const Bytes *file = &kept->file;
    uint64_t sizes[2];
    size_t count = 0;
    for (size_t at = ALIGNMENT; at + ALIGNMENT <= file->size; at = block_skip(file, at, sizes)) {
        count++;
    }
    List forged = {0};
    padded_append(&forged, file->data, ALIGNMENT);
    Bytes block = {0};
    for (size_t number = 0, at = ALIGNMENT; number <= count; number++) {
        const unsigned char *name = file->data + at + ALIGNMENT;
        if (number < count) {
            at = block_skip(file, at, sizes);
            block = bytes_copy(name + aligned(sizes[0]), sizes[1]);
        } else {
            block = bytes_copy(forged.items, forged.count);
            forged.count = 0;
        }
        for (size_t e = 0; e + FORGERY_BYTES < size; e += 1 + FORGERY_BYTES) {
            if (edits[e] % (count + 1) == number) {
                fuzz_forge(&block, edits + e + 1);
            }
        }
        if (number < count) {
            padded_append(&forged, (uint64_t[]){sizes[0], block.size}, ALIGNMENT);
            padded_append(&forged, name, sizes[0]);
        }
        padded_append(&forged, block.data, block.size);
        free(block.data);
    }
    forged.count = block.size;
    const XXH64_hash_t checksum = XXH3_64bits(forged.items, forged.count);
    padded_append(&forged, &checksum, sizeof checksum);
    fuzz_put_file(kept->path, forged.items, block.size + sizeof checksum);
    free(forged.items);
}

/* A byte picks the preset and another its checkpoint, and edits follow. */
static bool checkpoint_forge(const char *path, Error *error) {
    static List made[COUNT_OF(PRESETS)];
    Bytes input;
    if (!file_read(path, JSON_MAX_BYTES, &input, error)) {
        return false;
    }
    const int preset = input.data[0] % COUNT_OF(PRESETS);
    FUZZ_REQUIRE(mkdir(STORE, 0700) == 0);
    if (made[preset].count == 0) {
        made[preset] = checkpoints_make(preset);
    }
    FUZZ_REQUIRE(made[preset].count > 0);
    const Kept *kept = (Kept *)made[preset].items + input.data[1] % made[preset].count;
    checkpoint_put_forged(kept, input.data + 2, input.size > 2 ? input.size - 2 : 0);
    free(input.data);
    return kept_run(preset, HUGE_VAL, error);
}

const Harness CACHE_HARNESS = {"cache", "edits", NULL, entry_forge};
const Harness CHECKPOINT_HARNESS = {"checkpoint", "edits", NULL, checkpoint_forge};
