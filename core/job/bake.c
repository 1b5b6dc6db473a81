/* Chooses among a terrain's maps and a preset's named masks, and writes each to its file. */
#include "base/memory.h"
#include "base/suggest.h"
#include "grid/field.h"
#include "grid/reduce.h"
#include "io/codec.h"
#include "job/products.h"
#include "stack/stack.h"
#include "terrain/catalog.h"
#include "terrain/maps/weights.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Job *job;
    const MapsRequest *request;
    const Terrain *terrain;
    bool *chosen; /* for each map, and then for each named mask */
    int map_count;
} Baking;

static bool is_weights(const MapType *type) {
    return !type->compute;
}

static int planes_of(const MapType *type) {
    return type->content == RASTER_VALUES ? 1 : 3;
}

static void step_begin(Device *device, const char *name, const char *kind) {
    char step[96];
    snprintf(step, sizeof step, "%s %s", name, kind);
    device_step(device, step);
}

MapRequest map_make(Device *device, const World *world, const Terrain *terrain,
                    const MapType *type) {
    MapRequest map = {.device = device, .type = type, .terrain = terrain, .colors = &world->colors};
    step_begin(device, type->name, "map");
    if (is_weights(type)) {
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

/* Names come from the preset, so they can meet each other, or those of the pictures that it reads.
 */
static bool path_check(const Job *job, const char *path, Error *error) {
    if (preset_has_image(&job->world->preset, path)) {
        return FAIL_INPUT(
            error, "%s: would replace an image that the preset reads; bake to another folder",
            path);
    }
    return !job->batch || !file_batch_holds(job->batch, path) ||
           FAIL_INPUT(error, "%s: two outputs have that name; give the mask another", path);
}

/* As FOLDER/NAME.FORMAT, or with a part as FOLDER/NAME-PART.FORMAT. */
static bool sheet_write(const Baking *baking, const char *name, const char *part, Sheet sheet,
                        Error *error) {
    const char *folder = baking->request->folder;
    sheet.write.format = baking->request->write.format;
    char *path =
        text_new("%s%s%s%s%s.%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name,
                 part ? "-" : "", part ? part : "", format_extension(sheet.write.format));
    sheet.path = path;
    const bool written = path_check(baking->job, path, error) &&
                         job_write_planes(baking->job, baking->terrain, &sheet, error);
    free(path);
    return written;
}

/* An integer format spans 0 to 1 whatever they hold, so that the files can be compared. */
static Sheet sheet_of_shares(const Baking *baking, float *const *planes, const char *const *names,
                             int count) {
    const bool integer = baking->request->write.format->is_integer;
    return (Sheet){.write.range = integer ? UNIT_RANGE : (Range){0},
                   .plane_count = count,
                   .names = names,
                   .planes = planes};
}

/* A format of one channel gets a file for each plane. Planes beyond those that a raster holds go
 * to weights-2 and on. */
static bool weights_write(const Baking *baking, const MapType *type, Error *error) {
    Device *device = baking->job->device;
    const Colors *colors = &baking->job->world->colors;
    const WeightNames known = weights_names(colors);
    const bool together = baking->request->write.format->holds_many_values;
    bool fine = true;
    for (int first = 0; first < known.count && fine; first += RASTER_MAX_CHANNELS) {
        const int mark = device_mark(device);
        const int count = mini(known.count - first, RASTER_MAX_CHANNELS);
        const char *const *names = known.names + first;
        float *planes[MAX_WEIGHTS];
        step_begin(device, type->name, "map");
        weights_make(device, baking->terrain, colors, first, count, planes);
        if (together) {
            char number[16];
            snprintf(number, sizeof number, "%d", 1 + first / RASTER_MAX_CHANNELS);
            fine = sheet_write(baking, type->name, first ? number : NULL,
                               sheet_of_shares(baking, planes, names, count), error);
        }
        for (int k = 0; k < count && fine && !together; k++) {
            fine = sheet_write(baking, type->name, names[k],
                               sheet_of_shares(baking, planes + k, FIELD_CHANNELS, 1), error);
        }
        device_release(device, mark);
    }
    return fine;
}

/* May change the plane. */
static Range levels_spread(const MapRequest *map) {
    const int cells = grid_cells(map->terrain->grid);
    if (map->type->spread == SPREAD_LOGARITHM) {
        field_log10(map->device, map->planes[0], cells);
    }
    if (map->type->spread == SPREAD_SIGNED) {
        const Extremes values = field_extremes(map->device, map->planes[0], cells);
        const double most = (double)maxf(fabsf(values.low), fabsf(values.high));
        return (Range){.given = true, .low = -most, .high = most};
    }
    return map->type->spread == SPREAD_SHARES ? UNIT_RANGE : (Range){0};
}

static bool map_write(const Baking *baking, const MapType *type, Error *error) {
    static const char *const colors[] = {"R", "G", "B"};
    if (is_weights(type)) {
        return weights_write(baking, type, error);
    }
    const MapRequest map = map_make(baking->job->device, baking->job->world, baking->terrain, type);
    Sheet sheet = {.write = baking->request->write,
                   .content = type->content,
                   .plane_count = planes_of(type),
                   .names = planes_of(type) == 1 ? FIELD_CHANNELS : colors,
                   .planes = map.planes};
    /* --range is in metres of height, which would mean nothing to another map. */
    if (strcmp(type->name, "height") != 0) {
        sheet.write.range = sheet.write.format->is_integer ? levels_spread(&map) : (Range){0};
    }
    return sheet_write(baking, type->name, NULL, sheet, error);
}

/* One that has a map's name is written as NAME-mask. */
static bool mask_write(const Baking *baking, const NamedMask *named, Error *error) {
    Device *device = baking->job->device;
    const bool clashes = catalog_map(&TERRAIN_CATALOG, named->name, error);
    step_begin(device, named->name, "mask");
    float *plane = DEVICE_NEW(device, float, grid_cells(baking->terrain->grid));
    mask_evaluate(device, named->mask, baking->terrain, plane);
    return sheet_write(baking, named->name, clashes ? "mask" : NULL,
                       sheet_of_shares(baking, &plane, FIELD_CHANNELS, 1), error);
}

static const NamedMask *mask_at(const Baking *baking, int item) {
    return &baking->job->world->preset.named_masks[item - baking->map_count];
}

static int item_count(const Baking *baking) {
    return baking->map_count + baking->job->world->preset.named_mask_count;
}

static const char *item_name(const Baking *baking, int item) {
    return item < baking->map_count ? TERRAIN_MAPS[item].name : mask_at(baking, item)->name;
}

static bool item_lacks_history(const Baking *baking, int item) {
    const bool bare = !baking->terrain->has_history;
    if (item < baking->map_count) {
        return bare && TERRAIN_MAPS[item].needs_history;
    }
    const Mask *mask = mask_at(baking, item)->mask;
    return mask_misses_layer(mask) || (bare && mask_history_map(mask));
}

static bool item_check(const Baking *baking, int item, Error *error) {
    if (item_lacks_history(baking, item)) {
        return FAIL_INPUT(
            error,
            "bare heights have no history; erode first, with --with-state or through a pipe");
    }
    return item >= baking->map_count || is_weights(&TERRAIN_MAPS[item]) ||
           format_check(baking->request->write.format, TERRAIN_MAPS[item].content,
                        planes_of(&TERRAIN_MAPS[item]), error);
}

static bool choose_one(const Baking *baking, const char *name, Error *error) {
    Suggestion suggestion = {.wrong = name};
    bool found = false;
    for (int item = 0; item < item_count(baking); item++) {
        suggestion_offer(&suggestion, item_name(baking, item));
        if (strcasecmp(item_name(baking, item), name) != 0) {
            continue;
        }
        if (!item_check(baking, item, error)) {
            error_locate(error, "cannot bake %s", item_name(baking, item));
            return false;
        }
        baking->chosen[item] = found = true;
    }
    return found ||
           FAIL_INPUT(error, "unknown map \"%.80s\"; %s", name, suggestion_advice(&suggestion));
}

static bool choose_named(const Baking *baking, Error *error) {
    char *list = text_new("%s", baking->request->maps);
    bool fine = true;
    for (char *rest = list; rest && fine;) {
        const char *name = strsep(&rest, ",");
        fine = choose_one(baking, name + strspn(name, " "), error);
    }
    free(list);
    return fine;
}

/* Those left out for one reason share one notice. */
static void choose_possible(const Baking *baking) {
    char names[2][256] = {"", ""};
    Error reasons[2];
    for (int item = 0; item < item_count(baking); item++) {
        const bool bare = item_lacks_history(baking, item);
        baking->chosen[item] = item_check(baking, item, &reasons[bare]);
        if (!baking->chosen[item]) {
            text_append(names[bare], sizeof names[0], "%s%s", *names[bare] ? ", " : "",
                        item_name(baking, item));
        }
    }
    for (int i = 0; i < 2; i++) {
        if (*names[i] && baking->job->batch) {
            notice("leaving out %s: %s", names[i], reasons[i].message);
        }
    }
}

static bool mesh_bake(const Baking *baking, Error *error) {
    MeshRequest mesh = baking->request->mesh;
    MeshMap *maps = memory_new((size_t)item_count(baking), sizeof *maps);
    for (int item = 0; item < item_count(baking); item++) {
        if (baking->chosen[item]) {
            maps[mesh.map_count++] = item < baking->map_count
                                         ? (MeshMap){.map = &TERRAIN_MAPS[item]}
                                         : (MeshMap){.mask = mask_at(baking, item)};
        }
    }
    const char *folder = baking->request->folder;
    char *path = text_new("%s%smesh%s.%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                          mesh.tiling.columns ? "_x{x}_y{y}" : "", mesh.format->extension);
    mesh.path = path;
    mesh.maps = maps;
    const bool written = job_write_mesh(baking->job, baking->terrain, &mesh, error);
    free(path);
    free(maps);
    return written;
}

bool maps_make(Job *job, const void *maps_request, Error *error) {
    const Terrain terrain = stack_evaluate(job->device, &job->world->preset);
    Baking baking = {.job = job, .request = maps_request, .terrain = &terrain};
    while (TERRAIN_MAPS[baking.map_count].name) {
        baking.map_count++;
    }
    baking.chosen = memory_new((size_t)item_count(&baking), sizeof(bool));
    bool fine = true;
    if (!baking.request->maps || strcmp(baking.request->maps, "all") == 0) {
        choose_possible(&baking);
    } else {
        fine = choose_named(&baking, error);
    }
    for (int item = 0; item < item_count(&baking) && fine; item++) {
        if (baking.chosen[item]) {
            const int mark = device_mark(job->device);
            fine = item < baking.map_count ? map_write(&baking, &TERRAIN_MAPS[item], error)
                                           : mask_write(&baking, mask_at(&baking, item), error);
            device_release(job->device, mark);
        }
    }
    fine = fine && (!baking.request->mesh.format || mesh_bake(&baking, error));
    free(baking.chosen);
    return fine;
}
