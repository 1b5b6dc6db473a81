/* What bake writes: a target's files, the chosen maps and masks, and a mesh. */
#include "base/path.h"
#include "job/choice.h"
#include "job/products.h"
#include "stack/stack.h"
#include "terrain/maps/weights.h"

#include <stdlib.h>

/* One file that the user has named needs no archive around it. */
static bool is_lone_file(const Baking *baking, const MapsRequest *request, const Choice *choice) {
    const int materials = weights_names(&baking->job->world->colors).count;
    return choice->count == 1 && !request->target && !request->mesh.format &&
           !request->tiling.columns &&
           (!choice->items->map || baking_file_count(baking, choice->items->map, materials) == 1);
}

static bool items_write(const Baking *baking, const BakeTarget *target, const Choice *choice,
                        Error *error) {
    bool fine = true;
    for (const MeshMap *item = choice->items; item < choice->items + choice->count && fine;
         item++) {
        if (!item->map) {
            fine = baking_write_mask(baking, item->mask, error);
        } else if (!target || !target_writes(target, item->map)) {
            fine = baking_write_map(baking, item->map, error);
        }
    }
    return fine;
}

static bool mesh_bake(const Baking *baking, MeshRequest mesh, const Choice *choice, Error *error) {
    char *path = baking_path(baking, "mesh", true, mesh.format->extension);
    mesh.path = path;
    mesh.tiling = baking->tiling;
    mesh.maps = choice->count ? choice->items : NULL;
    mesh.map_count = choice->count;
    const bool written =
        job_flush(baking->job, error) && job_write_mesh(baking->job, baking->terrain, &mesh, error);
    free(path);
    return written;
}

bool terrain_maps_make(Job *job, const void *maps_request, Error *error) {
    const MapsRequest *request = maps_request;
    if (!write_options_check(&request->write, error)) {
        return false;
    }
    const BakeTarget *target = request->target;
    const Terrain terrain = stack_evaluate(job->device, &job->world->preset);
    Baking baking = {.job = job,
                     .terrain = &terrain,
                     .folder = request->folder,
                     .write = request->write,
                     .tiling = request->tiling,
                     .voids = target ? VOIDS_FILLED : VOIDS_KEPT,
                     .paths = cJSON_CreateArray()};
    Choice choice;
    const char *usual = target ? "" : "all";
    bool fine = choice_make(job, terrain.has_history, request->maps ? request->maps : usual,
                            &choice, error);
    if (fine && path_is_standard(baking.folder) && !is_lone_file(&baking, request, &choice)) {
        baking.folder = "";
        job_begin_archive(job);
    }
    fine = fine && items_write(&baking, target, &choice, error) &&
           (!target || target_bake(target, &baking, error)) &&
           (!request->mesh.format || mesh_bake(&baking, request->mesh, &choice, error));
    free(choice.items);
    cJSON_Delete(baking.paths);
    return fine;
}
