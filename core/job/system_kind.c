/* Systems, as a kind. */
#include "job/planet_kind.h"
#include "job/states.h"
#include "job/system_forecast.h"
#include "job/system_pictures.h"
#include "render/system_scene.h"

static const Catalog *catalog(void) {
    return &SYSTEM_CATALOG;
}

static bool grid_refuse(const char *what, Error *error) {
    return FAIL_INPUT(
        error, "a system has no %s; tellus orbit moves it, and tellus render draws it", what);
}

static bool add_erosion(Draft *draft, Error *error) {
    (void)draft;
    return grid_refuse("ground to erode", error);
}

static bool files_refuse(Job *job, const void *request, Error *error) {
    (void)job;
    (void)request;
    return grid_refuse("heights, maps or mesh", error);
}

static bool resolve(World *world, const WorldRequest *request, Error *error) {
    if (request->size.width) {
        return grid_refuse("grid for --size", error);
    }
    if (request->selection.until || request->selection.no_simulation || request->erodes) {
        return grid_refuse("layers", error);
    }
    world->asked = request->volume;
    return (!request->device || system_forecast(&world->preset.draft, request->device, error)) &&
           charter_read(&world->charter, &world->preset, error);
}

static void scene_complete(World *world, const WorldRequest *request) {
    (void)request;
    system_scene_complete(world->preset.draft.root);
}

static bool scene_check(const World *world, const WorldRequest *request, Error *error) {
    if (request->at.given) {
        return FAIL_INPUT(error, "--at is for planets, and this is a system");
    }
    return system_scene_check(&world->preset, &world->scene, &world->charter, !request->is_unseen,
                              error);
}

static bool take_cache(World *world, Cache *cache) {
    const Roster *roster = &world->charter.roster;
    bool erodes = false;
    for (int i = 0; i < roster->cohort_count; i++) {
        Guise *guise = roster->cohorts[i].guise;
        erodes |= guise && guise->kind == GUISE_PLANET && planet_take_cache(&guise->preset, cache);
    }
    return erodes;
}

static double exercise(Device *device, const World *world) {
    System *system = system_begin_unseen(device, &world->charter);
    Error error;
    const bool ran = system_seek(system, world->charter.laws.duration, &error);
    if (!ran && device_is_live(device)) {
        notice("%s", error.message);
    }
    system_end(system);
    return ran ? world->charter.roster.count + world->charter.armada.part_count : 0;
}

const Kind SYSTEM_KIND = {.name = "system",
                          .catalog = catalog,
                          .add_erosion = add_erosion,
                          .resolve = resolve,
                          .scene_complete = scene_complete,
                          .scene_check = scene_check,
                          .take_cache = take_cache,
                          .heights = files_refuse,
                          .maps = files_refuse,
                          .mesh = files_refuse,
                          .pictures = system_pictures_make,
                          .orbit = system_orbit_make,
                          .exercise = exercise};
