/* Terrains, as a kind. */
#include "job/camera_orbit.h"
#include "planet/catalog.h"
#include "stack/resume.h"
#include "stack/stack.h"
#include "terrain/catalog.h"
#include "volume/catalog.h"

static bool add_erosion(Draft *draft, Error *error) {
    return draft_add_layers(draft, "stream_power,droplet,thermal", region_catalog(), error);
}

static bool planet_keys_refuse(const Draft *draft, Error *error) {
    for (const Param *param = BODY_PARAMS; param->name; param++) {
        const cJSON *node = json_member(draft->root, param->name);
        if (node) {
            return FAIL_AT(&draft->json, node, "", error,
                           "\"%s\" is for planets, whose presets have \"kind\": \"planet\"",
                           param->name);
        }
    }
    return foreign_layers_refuse(draft, region_catalog(), &PLANET_CATALOG,
                                 "planets, whose presets have \"kind\": \"planet\"", error) &&
           foreign_layers_refuse(draft, region_catalog(), &VOLUME_CATALOG,
                                 "volumes, whose presets have \"kind\": \"volume\"", error);
}

static bool resolve(World *world, const WorldRequest *request, Error *error) {
    if (!planet_keys_refuse(&world->preset.draft, error) ||
        !regions_resolve(&world->preset, request->size, &world->cutouts, error)) {
        return false;
    }
    return (!request->region.given || request->look ||
            region_dress(&world->preset.draft, world->cutouts, error)) &&
           (!request->target || target_resize(request->target, &world->preset,
                                              request->size.height > 0, request->tiling, error)) &&
           colors_read(&world->preset, &world->colors, error);
}

static void scene_complete(World *world, const WorldRequest *request) {
    camera_path_default(world->preset.draft.root, request, "turntable");
}

/* The planet under a region gets none: its work is in the terrain's own entries. */
static bool take_cache(World *world, Cache *cache) {
    preset_resume(&world->preset, cache);
    return true;
}

static double exercise(Device *device, const World *world) {
    const Terrain terrain = stack_evaluate(device, &world->preset);
    for (const MapType *type = TERRAIN_MAPS; type->name; type++) {
        const int mark = device_mark(device);
        map_make(device, world, &terrain, type);
        device_release(device, mark);
    }
    return grid_cells(terrain.grid);
}

const Kind TERRAIN_KIND = {.name = "terrain",
                           .dimensions = 2,
                           .catalog = region_catalog,
                           .add_erosion = add_erosion,
                           .resolve = resolve,
                           .scene_complete = scene_complete,
                           .scene_check = ground_scene_check,
                           .take_cache = take_cache,
                           .heights = terrain_heights_make,
                           .maps = terrain_maps_make,
                           .mesh = terrain_mesh_make,
                           .pictures = terrain_pictures_make,
                           .orbit = terrain_orbit_make,
                           .exercise = exercise,
                           .bench_size = 1024};
