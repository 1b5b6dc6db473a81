/* The keys of trails and labels, and what a system's camera may not be asked. */
#include "render/orrery/outlook.h"

#include "base/array.h"
#include "base/memory.h"
#include "render/scene_defaults.h"

#include <string.h>

const Param TRAIL_PARAMS[] = {
    PARAM(TrailKeys, show, PARAM_BOOL, "true", 0, 0, "", "Whether any is drawn."),
    PARAM(TrailKeys, length, PARAM_DOUBLE, NULL, 1 / SYSTEM_LARGEST, SYSTEM_LARGEST, "",
          "The time in which one fades. Default: most of its own orbit, and the whole run in a "
          "rotating frame."),
    PARAM(TrailKeys, around, PARAM_TEXT, NULL, 0, 0, "",
          "The body or ship from which they are measured. Default: the centre of mass of what the "
          "camera frames."),
    PARAM(TrailKeys, width, PARAM_FLOAT, "1", 0.1, 8, "",
          "Times the usual, which grows with the picture."),
    PARAM(TrailKeys, opacity, PARAM_FLOAT, "0.9", 0, 1, "", "At their heads."),
    {0}};

const Param LABEL_PARAMS[] = {
    PARAM(LabelKeys, show, PARAM_BOOL, "true", 0, 0, "", "Whether any name is written."),
    PARAM(LabelKeys, size, PARAM_FLOAT, "1", 0.25, 8, "",
          "Times the usual, which grows with the picture."),
    PARAM(LabelKeys, clock, PARAM_BOOL, "false", 0, 0, "", "Whether the time is, in a corner."),
    PARAM(LabelKeys, time_unit, PARAM_TEXT, NULL, 0, 0, "",
          "The word after it, such as \"years\". Default: in SI one that suits the film, and "
          "otherwise none."),
    PARAM(LabelKeys, time_per_unit, PARAM_DOUBLE, NULL, 1 / SYSTEM_LARGEST, SYSTEM_LARGEST, "",
          "The system's time in one of those. Default: 1."),
    {0}};

static const struct {
    const char *key, *instead;
} FOREIGN_KEYS[] = {{"position_m", "position"},        {"target_m", "target"},
                    {"latitude_deg", "elevation_deg"}, {"longitude_deg", "azimuth_deg"},
                    {"height_m", "distance"},          {"heading_deg", "azimuth_deg"},
                    {"pitch_deg", "elevation_deg"},    {"orientation", "target"}};

static bool name_check(const Json *json, const cJSON *name, const char *path,
                       const Charter *charter, Error *error) {
    if (name && actor_find(charter, name->valuestring, error).kind == ACTOR_NONE) {
        json_locate(json, name, path, error);
        return false;
    }
    return true;
}

/* That of the scene, or of a keyframe. */
static bool camera_check(const Json *json, const cJSON *camera, const char *path,
                         const Charter *charter, const Outlook *outlook, Error *error) {
    for (int i = 0; i < COUNT_OF(FOREIGN_KEYS); i++) {
        const cJSON *node = json_member(camera, FOREIGN_KEYS[i].key);
        if (node) {
            return FAIL_AT(json, node, path, error, "a system's camera has no \"%s\"; use \"%s\"",
                           FOREIGN_KEYS[i].key, FOREIGN_KEYS[i].instead);
        }
    }
    const char *axes = json_text(camera, "axes");
    if (axes && strcmp(axes, "rotating") == 0 && !outlook->rotating.is_given) {
        return FAIL_AT(json, json_member(camera, "axes"), path, error,
                       "there are no rotating axes; name two bodies in scene.rotating");
    }
    return name_check(json, json_member(camera, "follow"), path, charter, error) &&
           name_check(json, json_member(camera, "look_at"), path, charter, error) &&
           name_check(json, json_member(camera, "around"), path, charter, error);
}

static bool cameras_check(const Json *json, const cJSON *node, const Scene *scene,
                          const Charter *charter, const Outlook *outlook, Error *error) {
    const cJSON *camera = json_member(node, "camera");
    bool fine = camera_check(json, camera, "scene.camera", charter, outlook, error);
    int index = 0;
    const cJSON *keyframe;
    cJSON_ArrayForEach (keyframe, scene->motion.keyframes) {
        char path[48] = "";
        text_append(path, sizeof path, "scene.keyframes[%d].camera", index++);
        fine = fine &&
               camera_check(json, json_member(keyframe, "camera"), path, charter, outlook, error);
    }
    if (fine && scene->camera.axes > CAMERA_AXES_ROTATING &&
        !scene_gives(node, "camera", "follow")) {
        return FAIL_AT(
            json, json_member(camera, "axes"), "scene.camera", error,
            "the axes \"%s\" are those of what the camera follows; name it in \"follow\"",
            json_text(camera, "axes"));
    }
    return fine;
}

bool outlook_read(Outlook *outlook, const Preset *preset, const Scene *scene,
                  const Charter *charter, Error *error) {
    const Json *json = &preset->draft.json;
    cJSON *node = json_member(preset->draft.root, "scene");
    *outlook = (Outlook){0};
    if (scene->motion.path > PATH_TURNTABLE) {
        return FAIL_AT(json, json_member(node, "path"), "scene", error,
                       "a system's only path is the turntable; scene.camera.follow and keyframes "
                       "move its camera too");
    }
    return rotating_read(&outlook->rotating, preset, &charter->roster, error) &&
           warp_read(&outlook->warp, json, json_member(node, "warp"), &scene->motion,
                     charter->laws.duration, error) &&
           params_read_member(json, node, "scene", "trails",
                              (ParamBinding){TRAIL_PARAMS, &outlook->trails}, error) &&
           params_read_member(json, node, "scene", "labels",
                              (ParamBinding){LABEL_PARAMS, &outlook->labels}, error) &&
           name_check(json, json_member(json_member(node, "trails"), "around"), "scene.trails",
                      charter, error) &&
           cameras_check(json, node, scene, charter, outlook, error);
}

double outlook_time(const Outlook *outlook, const SceneMotion *motion, double frame) {
    return warp_time(&outlook->warp, motion, frame);
}
