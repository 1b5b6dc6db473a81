/* Computes each map, and suits it to the format: its range, and as many files as it needs. */
#include "job/baking.h"

#include "base/memory.h"
#include "base/path.h"
#include "grid/field.h"
#include "grid/reduce.h"
#include "io/codec.h"
#include "job/baking_weights.h"
#include "terrain/catalog.h"
#include "terrain/maps/weights.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const RGBA_CHANNELS[] = {"R", "G", "B", "A"};

bool map_is_weights(const MapType *type) {
    return strcmp(type->name, "weights") == 0;
}

static int planes_of(const MapType *type) {
    return type->content == RASTER_VALUES ? 1 : 3;
}

Terrain baking_terrain(const Baking *baking) {
    Terrain terrain = *baking->terrain;
    terrain.valid = baking->voids == VOIDS_FILLED ? NULL : terrain.valid;
    return terrain;
}

void baking_begin_step(Device *device, const char *name, const char *kind) {
    char step[96];
    snprintf(step, sizeof step, "%s %s", name, kind);
    device_step(device, step);
}

const MapType *map_named(const char *name) {
    Error unused;
    return catalog_map(&TERRAIN_CATALOG, name, &unused);
}

MapRequest map_make(Device *device, const World *world, const Terrain *terrain,
                    const MapType *type) {
    MapRequest map = {.device = device, .type = type, .terrain = terrain, .colors = &world->colors};
    baking_begin_step(device, type->name, "map");
    if (map_is_weights(type)) {
        float *planes[MAX_WEIGHTS];
        weights_make(device, terrain, &world->colors, 0, weights_names(&world->colors).count,
                     planes);
        return map;
    }
    for (int i = 0; i < planes_of(type); i++) {
        map.planes[i] = DEVICE_NEW(device, float, grid_cells(terrain->grid));
    }
    type->compute(&map);
    return map;
}

char *baking_path(const Baking *baking, const char *name, bool tiled, const char *suffix) {
    const char *folder = baking->folder;
    if (path_is_standard(folder)) {
        return text_new("%s", folder);
    }
    return text_new("%s%s%s%s%s%s.%s", folder,
                    !*folder || folder[strlen(folder) - 1] == '/' ? "" : "/", name,
                    baking->is_uneroded ? "-before" : "", baking->ending ? baking->ending : "",
                    tiled && baking->tiling.columns ? TILE_NAME_ENDING : "", suffix);
}

/* Heights that Tellus wrote may be baked anew where they lie. */
static bool is_own_input(const Preset *preset, const char *path) {
    return preset->draft.input_path && preset->place && preset->place->recipe &&
           path_same(preset->draft.input_path, path);
}

/* The user has named only the folder, and has not asked to replace any input that lies in it. */
static bool inputs_spared(const Baking *baking, const char *pattern, Error *error) {
    const Preset *preset = &baking->job->world->preset;
    bool spared = true;
    for (int tile = 0; tile < tiling_count(baking->tiling) && spared; tile++) {
        char *path = tiling_name(baking->tiling, pattern, tile);
        spared = !job_reads(baking->job, path) || is_own_input(preset, path) ||
                 FAIL_INPUT(error, "%s: would replace an input; bake to another folder", path);
        free(path);
    }
    return spared;
}

/* Masks take their names from the preset, so two outputs can meet. */
static bool path_claim(const Baking *baking, const char *path, Error *error) {
    if (!baking->job->archives && !inputs_spared(baking, path, error)) {
        return false;
    }
    for (const cJSON *taken = baking->paths->child; taken; taken = taken->next) {
        if (strcmp(taken->valuestring, path) == 0) {
            return FAIL_INPUT(error, "%s: two outputs have that name; give the mask another", path);
        }
    }
    return cJSON_AddItemToArray(baking->paths, cJSON_CreateString(path));
}

bool baking_write_text(const Baking *baking, const char *name, const char *suffix, char *text,
                       Error *error) {
    char *path = baking_path(baking, name, false, suffix);
    FileBatch *batch = baking->job->batch;
    const bool written = path_claim(baking, path, error) &&
                         (!batch || file_batch_write(batch, path, text, strlen(text), error));
    free(path);
    free(text);
    return written;
}

bool baking_write_file(const Baking *baking, const char *name, PlaneFile file, Error *error) {
    const Range range = file.write.range;
    char *path = baking_path(baking, name, true, format_suffix(baking->write.format));
    file.path = path;
    file.write = baking->write;
    file.write.range = range;
    file.names = file.names ? file.names : file.plane_count == 1 ? FIELD_CHANNELS : RGBA_CHANNELS;
    file.place = baking->place;
    file.tiling = baking->tiling;
    file.voids = baking->voids;
    file.is_uneroded = baking->is_uneroded;
    file.is_one_of_many = !path_is_standard(path);
    const bool written = path_claim(baking, path, error) &&
                         job_write_planes(baking->job, baking->terrain, &file, error);
    free(path);
    return written;
}

PlaneFile baking_shares(const Baking *baking, float *const *planes, int count) {
    return (PlaneFile){.write.range =
                           format_takes_range(baking->write.format) ? UNIT_RANGE : (Range){0},
                       .plane_count = count,
                       .planes = planes};
}

bool baking_write_apart(const Baking *baking, const char *name, const char *const *parts,
                        float *const *planes, int count, Error *error) {
    bool fine = true;
    for (int k = 0; k < count && fine; k++) {
        char *whole = text_new("%s-%s", name, parts[k]);
        fine = baking_write_file(baking, whole, baking_shares(baking, planes + k, 1), error);
        free(whole);
    }
    return fine;
}

/* May change the plane. */
static Range levels_spread(const Baking *baking, const MapType *type, float *plane, Range levels) {
    Device *device = baking->job->device;
    const int cells = grid_cells(baking->terrain->grid);
    if (type->spread == SPREAD_LOGARITHM) {
        field_log10(device, plane, cells);
    }
    if (type->spread == SPREAD_SIGNED && !levels.given) {
        const Extremes values = field_extremes(device, plane, cells);
        const double most = (double)maxf(fabsf(values.low), fabsf(values.high));
        return (Range){.given = true, .low = -most, .high = most};
    }
    return type->spread == SPREAD_SHARES ? UNIT_RANGE : levels;
}

static bool holds_whole(const Baking *baking, const MapType *type) {
    Error unused;
    return format_check(baking->write.format, type->content, planes_of(type), &unused);
}

int baking_file_count(const Baking *baking, const MapType *type, int material_count) {
    if (map_is_weights(type)) {
        return baking_weights_file_count(baking, material_count);
    }
    return holds_whole(baking, type) ? 1 : planes_of(type);
}

bool baking_write_planes(const Baking *baking, const MapType *type, float *const *planes,
                         Range levels, Error *error) {
    static const char *const PARTS[] = {"r", "g", "b"};
    const Format *format = baking->write.format;
    if (!holds_whole(baking, type)) {
        return baking_write_apart(baking, type->name, PARTS, planes, planes_of(type), error);
    }
    PlaneFile file = {.content = type->content, .plane_count = planes_of(type), .planes = planes};
    /* --range is in metres of height, which would mean nothing to another map. */
    if (strcmp(type->name, "height") == 0) {
        file.write.range = baking->write.range;
    } else if (format->is_integer && type->content == RASTER_VALUES) {
        file.write.range = levels_spread(baking, type, planes[0], levels);
        file.write.range.given &= format_takes_range(format);
    }
    return baking_write_file(baking, type->name, file, error);
}

static bool planes_write(const Baking *baking, const MapType *type, Error *error) {
    Device *device = baking->job->device;
    const Terrain terrain = baking_terrain(baking);
    const MapRequest map = map_make(device, baking->job->world, &terrain, type);
    if (type->content == RASTER_VECTORS && baking->green_down) {
        const int cells = grid_cells(baking->terrain->grid);
        float *ones = DEVICE_NEW(device, float, cells);
        field_fill(device, ones, 1, cells);
        field_add(device, map.planes[1], ones, -1, map.planes[1], 0, cells);
    }
    return baking_write_planes(baking, type, map.planes, (Range){0}, error);
}

bool baking_write_map(const Baking *baking, const MapType *type, Error *error) {
    const int mark = device_mark(baking->job->device);
    const bool written =
        (map_is_weights(type) ? baking_write_weights : planes_write)(baking, type, error);
    device_release(baking->job->device, mark);
    return written;
}

/* One that has a map's name is written as NAME-mask. */
bool baking_write_weighed(const Baking *baking, const NamedMask *named, float *plane,
                          Error *error) {
    Error unused;
    const bool is_taken = catalog_map(baking->job->world->preset.catalog, named->name, &unused);
    char *name = text_new("%s%s", named->name, is_taken ? "-mask" : "");
    const bool written = baking_write_file(baking, name, baking_shares(baking, &plane, 1), error);
    free(name);
    return written;
}

bool baking_write_mask(const Baking *baking, const NamedMask *named, Error *error) {
    Device *device = baking->job->device;
    const int mark = device_mark(device);
    baking_begin_step(device, named->name, "mask");
    float *plane = DEVICE_NEW(device, float, grid_cells(baking->terrain->grid));
    mask_evaluate(device, named->mask, baking->terrain, plane);
    const bool written = baking_write_weighed(baking, named, plane, error);
    device_release(device, mark);
    return written;
}
