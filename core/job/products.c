/* Evaluates the stack, and writes heights, maps or a picture. */
#include "job/products.h"

#include "base/memory.h"
#include "stack/stack.h"
#include "terrain/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool heights_make(Job *job, const void *heights_request, Error *error) {
    const HeightsRequest *request = heights_request;
    const Terrain terrain = stack_evaluate(job->device, &job->world->preset);
    const Sheet sheet = {.path = request->path,
                         .write = request->write,
                         .plane_count =
                             request->with_state && terrain.has_history ? FIELD_COUNT : 1,
                         .names = FIELD_CHANNELS,
                         .planes = terrain.fields};
    return job_write_planes(job, &terrain, &sheet, error);
}

static int planes_of(const MapType *type) {
    return type->content == RASTER_VALUES ? 1 : 3;
}

MapRequest map_make(Device *device, const World *world, const Terrain *terrain,
                    const MapType *type) {
    MapRequest map = {.device = device, .type = type, .terrain = terrain, .colors = &world->colors};
    char step[64];
    snprintf(step, sizeof step, "%s map", type->name);
    device_step(device, step);
    for (int i = 0; i < planes_of(type); i++) {
        map.planes[i] = DEVICE_NEW(device, float, grid_cells(terrain->grid));
    }
    type->compute(&map);
    return map;
}

static bool map_write(Job *job, const MapsRequest *request, const Terrain *terrain,
                      const MapType *type, Error *error) {
    static const char *const colors[] = {"R", "G", "B"};
    const int mark = device_mark(job->device);
    const MapRequest map = map_make(job->device, job->world, terrain, type);
    const bool has_slash = request->folder[strlen(request->folder) - 1] == '/';
    char *path = text_new("%s%s%s.%s", request->folder, has_slash ? "" : "/", type->name,
                          format_extension(request->write.format));
    Sheet sheet = {.path = path,
                   .write = request->write,
                   .content = type->content,
                   .plane_count = planes_of(type),
                   .names = planes_of(type) == 1 ? FIELD_CHANNELS : colors,
                   .planes = map.planes};
    /* --range is in metres of height, which would mean nothing to another map. */
    sheet.write.range.given &= strcmp(type->name, "height") == 0;
    const bool written = job_write_planes(job, terrain, &sheet, error);
    free(path);
    device_release(job->device, mark);
    return written;
}

static bool map_check(const MapsRequest *request, const Terrain *terrain, const MapType *type,
                      Error *error) {
    if (type->needs_history && !terrain->has_history) {
        return FAIL_INPUT(
            error,
            "bare heights have no history; erode first, with --with-state or through a pipe");
    }
    return format_check(request->write.format, type->content, planes_of(type), error);
}

/* Sets a bit for each map, by its place in the table. */
static bool maps_named(const MapsRequest *request, const Terrain *terrain, uint64_t *chosen,
                       Error *error) {
    char *list = text_new("%s", request->maps);
    bool fine = true;
    for (char *rest = list; rest && fine;) {
        const char *name = strsep(&rest, ",");
        const MapType *type = catalog_map(&TERRAIN_CATALOG, name + strspn(name, " "), error);
        fine = type && map_check(request, terrain, type, error);
        if (fine) {
            *chosen |= (uint64_t)1 << (type - TERRAIN_MAPS);
        } else if (type) {
            error_locate(error, "cannot bake %s", type->name);
        }
    }
    free(list);
    return fine;
}

/* Maps left out for one reason share one notice. */
static uint64_t maps_possible(const MapsRequest *request, const Terrain *terrain, bool quiet) {
    uint64_t chosen = 0;
    char names[2][256] = {"", ""};
    Error reasons[2];
    for (const MapType *type = TERRAIN_MAPS; type->name; type++) {
        Error error;
        if (map_check(request, terrain, type, &error)) {
            chosen |= (uint64_t)1 << (type - TERRAIN_MAPS);
        } else {
            char *list = names[type->needs_history];
            text_append(list, sizeof names[0], "%s%s", *list ? ", " : "", type->name);
            reasons[type->needs_history] = error;
        }
    }
    for (int i = 0; i < 2; i++) {
        if (*names[i] && !quiet) {
            notice("leaving out %s: %s", names[i], reasons[i].message);
        }
    }
    return chosen;
}

bool maps_make(Job *job, const void *maps_request, Error *error) {
    const MapsRequest *request = maps_request;
    const Terrain terrain = stack_evaluate(job->device, &job->world->preset);
    uint64_t chosen = 0;
    if (!request->maps || strcmp(request->maps, "all") == 0) {
        chosen = maps_possible(request, &terrain, !job->batch);
    } else if (!maps_named(request, &terrain, &chosen, error)) {
        return false;
    }
    for (const MapType *type = TERRAIN_MAPS; type->name; type++) {
        if ((chosen >> (type - TERRAIN_MAPS) & 1) &&
            !map_write(job, request, &terrain, type, error)) {
            return false;
        }
    }
    return true;
}

bool picture_make(Job *job, const void *picture_request, Error *error) {
    const PictureRequest *request = picture_request;
    const World *world = job->world;
    const Terrain terrain = stack_evaluate(job->device, &world->preset);
    const uint8_t *pixels =
        render_terrain(job->device, &terrain, &world->colors, &world->scene, request->frame);
    return job_write_picture(job, request->path, pixels, request->frame.width,
                             request->frame.height, error);
}
