/* Edits a scene's JSON. */
#include "render/scene_defaults.h"

#include "base/array.h"

#include <strings.h>

cJSON *scene_part(cJSON *parent, const char *key) {
    if (cJSON_IsObject(parent) && !json_member(parent, key)) {
        json_place_like(cJSON_AddObjectToObject(parent, key), parent, true);
    }
    cJSON *object = json_member(parent, key);
    return cJSON_IsObject(object) ? object : NULL;
}

void scene_default(cJSON *object, const char *key, cJSON *value) {
    if (object && !json_member(object, key)) {
        json_place_like(value, object, true);
        json_put(object, key, value);
    } else {
        cJSON_Delete(value);
    }
}

void scene_stand(cJSON *scene, Standpoint at, float height_m) {
    cJSON *camera = scene_part(scene, "camera");
    if (camera) {
        json_put(camera, "latitude_deg", json_new_number(at.latitude_deg));
        json_put(camera, "longitude_deg", json_new_number(at.longitude_deg));
    }
    const char *path = json_text(scene, "path");
    if (!path || strcasecmp(path, "none") == 0) {
        scene_default(camera, "height_m", json_new_number((double)height_m));
    }
}

bool scene_gives(const cJSON *scene, const char *section, const char *key) {
    const cJSON *member = json_member(json_member(scene, section), key);
    bool given = member && !cJSON_IsFalse(member);
    const cJSON *keyframe;
    cJSON_ArrayForEach (keyframe, json_member(scene, "keyframes")) {
        given |= scene_gives(keyframe, section, key);
    }
    return given;
}

void scene_tell_system_keys(const cJSON *scene) {
    static const char *const PARTS[] = {"rotating", "warp", "trails", "labels"};
    static const char *const CAMERA_KEYS[] = {"follow",        "look_at",  "axes",
                                              "around",        "distance", "azimuth_deg",
                                              "elevation_deg", "position", "target"};
    for (int i = 0; i < COUNT_OF(PARTS); i++) {
        if (json_member(scene, PARTS[i])) {
            notice("scene.%s is for systems, and so is unused", PARTS[i]);
        }
    }
    for (int i = 0; i < COUNT_OF(CAMERA_KEYS); i++) {
        if (scene_gives(scene, "camera", CAMERA_KEYS[i])) {
            notice("scene.camera.%s is for systems, and so is unused", CAMERA_KEYS[i]);
        }
    }
}
