/* Volumes, as a kind. */
#include "job/showing.h"
#include "job/states.h"
#include "job/volume_products.h"
#include "planet/catalog.h"
#include "render/volume_scene.h"
#include "volume/catalog.h"

static const double ORBIT_IN_RADII = 2.5;

static const Catalog *catalog(void) {
    return &VOLUME_CATALOG;
}

static bool complete(Draft *draft, Error *error) {
    (void)error;
    if (!json_member(draft->root, "layers")) {
        json_place_like(cJSON_AddArrayToObject(draft->root, "layers"), draft->root, false);
    }
    return true;
}

static bool add_erosion(Draft *draft, Error *error) {
    (void)draft;
    return FAIL_INPUT(error, "a volume cannot be eroded; dig it with a layer whose op is dig");
}

static bool other_keys_refuse(const Draft *draft, Error *error) {
    const cJSON *masks = json_member(draft->root, "masks");
    if (masks) {
        return FAIL_AT(&draft->json, masks, "", error, "\"masks\" is for terrains and planets");
    }
    return foreign_layers_refuse(draft, &VOLUME_CATALOG, region_catalog(),
                                 "terrains; tellus help volume lists a volume's", error) &&
           foreign_layers_refuse(draft, &VOLUME_CATALOG, &PLANET_CATALOG,
                                 "planets; tellus help volume lists a volume's", error);
}

static bool size_take(Draft *draft, SizeRequest size, Error *error) {
    if ((size.height && size.height != size.width) || size.width < VOXELS_LEAST_SIDE ||
        size.width > VOXELS_MOST_SIDE) {
        return FAIL_INPUT(
            error, "a volume's --size is one side of a cube, from %d to %d cells, and not %dx%d",
            VOXELS_LEAST_SIDE, VOXELS_MOST_SIDE, size.width,
            size.height ? size.height : size.width);
    }
    json_put(draft->root, "size", json_new_number(size.width));
    return true;
}

/* With nothing else to move, orbit flies the camera round the matter. */
static void camera_launch(Design *design, cJSON *root) {
    cJSON *camera = cJSON_CreateObject();
    cJSON_AddStringToObject(camera, "name", "camera");
    cJSON_AddTrueToObject(camera, "camera");
    const double radius_m = design_around(design).radius_m;
    if (design->is_bubble) {
        json_put(camera, "position_m", cJSON_CreateDoubleArray((double[]){0, 0, radius_m}, 3));
    } else {
        json_put(camera, "orbit_m", json_new_number(ORBIT_IN_RADII * radius_m));
    }
    design->keys.particles = cJSON_CreateArray();
    cJSON_AddItemToArray(design->keys.particles, camera);
    json_place_like(design->keys.particles, root, false);
    json_put(root, "particles", design->keys.particles);
}

static bool resolve(World *world, const WorldRequest *request, Error *error) {
    Draft *draft = &world->preset.draft;
    world->asked = request->volume;
    Design *design = &world->design;
    if (!other_keys_refuse(draft, error) ||
        (request->size.width && !size_take(draft, request->size, error)) ||
        !design_read(design, &world->preset, error)) {
        return false;
    }
    if (request->volume.orbits && !design->keys.walker && !design->keys.breeze &&
        !design->keys.attractor && !cJSON_GetArraySize(design->keys.particles)) {
        camera_launch(design, draft->root);
    }
    return script_read(&world->script, &world->preset, design, error);
}

static void scene_complete(World *world, const WorldRequest *request) {
    volume_scene_complete(world->preset.draft.root, &world->design, &world->script, request->at);
}

static bool scene_check(const World *world, const WorldRequest *request, Error *error) {
    const Draft *draft = &world->preset.draft;
    const SceneMotion *motion = &world->scene.motion;
    const double duration_s = maxd(maxd(world->script.duration_s, request->volume.time_s),
                                   motion_time_s(motion, motion->length));
    const double tick_s = world->script.tick_s;
    return (tick_s == 0 || ticks_check(duration_s, tick_s, error)) &&
           psi_law_check(&world->design.law, world->design.voxels, duration_s, error) &&
           (request->is_unseen ||
            volume_scene_check(&draft->json, draft->root, &world->scene, &world->design, error));
}

static double exercise(Device *device, const World *world) {
    Showing showing;
    showing_begin(&showing, device, world, NEEDS_FIELD);
    showing_end(&showing, NULL);
    return voxels_count(world->design.voxels);
}

const Kind VOLUME_KIND = {.name = "volume",
                          .dimensions = 3,
                          .catalog = catalog,
                          .complete = complete,
                          .add_erosion = add_erosion,
                          .resolve = resolve,
                          .scene_complete = scene_complete,
                          .scene_check = scene_check,
                          .heights = volume_density_make,
                          .maps = volume_maps_make,
                          .mesh = volume_mesh_make,
                          .pictures = volume_pictures_make,
                          .orbit = volume_orbit_make,
                          .exercise = exercise,
                          .bench_size = 128};
