/* Volumes, as a kind. */
#include "job/showing.h"
#include "job/volume_products.h"
#include "render/volume_scene.h"
#include "volume/catalog.h"

static const Catalog *catalog(void) {
    return &VOLUME_CATALOG;
}

static bool add_erosion(Draft *draft, Error *error) {
    (void)draft;
    return FAIL_INPUT(error, "a volume cannot be eroded; dig it with a layer whose op is dig");
}

static bool size_take(Draft *draft, SizeRequest size, Error *error) {
    if ((size.height && size.height != size.width) || size.width < VOXELS_LEAST_SIDE ||
        size.width > VOXELS_MOST_SIDE) {
        return FAIL_INPUT(error, "a volume's --size is one side of a cube, from %d to %d cells",
                          VOXELS_LEAST_SIDE, VOXELS_MOST_SIDE);
    }
    json_put(draft->root, "size", json_new_number(size.width));
    return true;
}

static bool resolve(World *world, const WorldRequest *request, Error *error) {
    Draft *draft = &world->preset.draft;
    world->asked = request->volume;
    return (!request->size.width || size_take(draft, request->size, error)) &&
           design_read(&world->design, &world->preset, error) &&
           script_read(&world->script, &world->preset, &world->design, error);
}

static void scene_complete(World *world, const WorldRequest *request) {
    (void)request;
    volume_scene_complete(world->preset.draft.root, &world->design, &world->script);
}

static bool scene_check(const World *world, const WorldRequest *request, Error *error) {
    const Draft *draft = &world->preset.draft;
    const SceneMotion *motion = &world->scene.motion;
    const double duration_s = maxd(maxd(world->script.duration_s, request->volume.time_s),
                                   motion->length / (double)motion->fps);
    return psi_law_check(&world->design.law, world->design.voxels, duration_s, error) &&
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
                          .catalog = catalog,
                          .add_erosion = add_erosion,
                          .resolve = resolve,
                          .scene_complete = scene_complete,
                          .scene_check = scene_check,
                          .heights = volume_density_make,
                          .maps = volume_maps_make,
                          .mesh = volume_mesh_make,
                          .exercise = exercise};
