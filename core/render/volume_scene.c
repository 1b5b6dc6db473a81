/* PLACEHOLDER */
#include "render/volume_scene.h"

void volume_scene_complete(cJSON *preset_root, const Design *design, const Script *script) {
    (void)preset_root, (void)design, (void)script;
}

bool volume_scene_check(const Json *json, const cJSON *preset_root, const Scene *scene,
                        const Design *design, Error *error) {
    (void)json, (void)preset_root, (void)scene, (void)design, (void)error;
    return true;
}

static Eye eye_at(void *context, double time_s) {
    (void)time_s;
    const Voxels voxels = ((const Volume *)context)->design->voxels;
    return (Eye){{0, -voxels.side * (double)voxels.cell_m, 0}, {0, 1, 0}, {0, 0, 1}};
}

Lookout volume_lookout_new(const Scene *scene, const Volume *volume, const Script *script) {
    return (Lookout){script->ridden < 0 ? eye_at : NULL, (void *)volume, (double)scene->motion.fps};
}

void volume_lookout_free(Lookout *lookout) {
    (void)lookout;
}
