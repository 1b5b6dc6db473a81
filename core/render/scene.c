/* The parameters of a scene. */
#include "render/scene.h"

#define FARTHEST_M 1e8

static const Param CAMERA_PARAMS[] = {
    PARAM(SceneCamera, position_m, PARAM_TRIPLE, NULL, -FARTHEST_M, FARTHEST_M, "m",
          "East, north and up from the middle of the map. Default: the best view found."),
    PARAM(SceneCamera, target_m, PARAM_TRIPLE, NULL, -FARTHEST_M, FARTHEST_M, "m",
          "The point in the middle of the picture. Default: below a high peak."),
    PARAM(SceneCamera, heading_deg, PARAM_FLOAT, NULL, -360, 360, "degrees",
          "The way to look, clockwise from north, unless position and target settle it."),
    PARAM(SceneCamera, fov_deg, PARAM_FLOAT, "48", 0.1, 150, "degrees",
          "The angle of view across the picture's longer side."),
    {0}};

static const Param SUN_PARAMS[] = {
    PARAM(SceneSun, azimuth_deg, PARAM_FLOAT, NULL, -360, 360, "degrees",
          "Clockwise from north. Default: to one side of the camera."),
    PARAM(SceneSun, elevation_deg, PARAM_FLOAT, NULL, 0, 90, "degrees",
          "Above the horizon. Default: from 12 over plains to 29 over steep mountains."),
    PARAM(SceneSun, diameter_deg, PARAM_FLOAT, "0.53", 0.01, 30, "degrees",
          "A larger sun casts softer shadows."),
    {0}};

static const Param AIR_PARAMS[] = {
    PARAM(SceneAir, visibility_m, PARAM_FLOAT, NULL, 10, FARTHEST_M, "m",
          "How far one sees at the level of the lowest ground. Default: by the map's size."),
    PARAM(SceneAir, haze_height_m, PARAM_FLOAT, "1400", 10, 1e5, "m",
          "The climb over which haze thins to 37%."),
    {0}};

typedef struct {
    float exposure;
    cJSON *camera, *sun, *air; // cppcheck-suppress unusedStructMember ; the table names them
} SceneParts;

static const Param SCENE_PARAMS[] = {
    PARAM(SceneParts, exposure, PARAM_FLOAT, "0", -20, 20, "stops",
          "Brightens or darkens the picture."),
    PARAM(SceneParts, camera, PARAM_OBJECT, NULL, 0, 0, "", "Where the picture is taken from."),
    PARAM(SceneParts, sun, PARAM_OBJECT, NULL, 0, 0, "", "Where the light comes from."),
    PARAM(SceneParts, air, PARAM_OBJECT, NULL, 0, 0, "", "The haze."),
    {0}};

const SceneSection SCENE_SECTIONS[] = {{"scene", SCENE_PARAMS},
                                       {"scene.camera", CAMERA_PARAMS},
                                       {"scene.sun", SUN_PARAMS},
                                       {"scene.air", AIR_PARAMS},
                                       {0}};

static bool camera_check(const Json *json, const cJSON *node, const SceneCamera *camera,
                         Error *error) {
    const float *from = camera->position_m;
    const float *to = camera->target_m;
    if (from[0] == to[0] && from[1] == to[1] && from[2] == to[2]) {
        return FAIL_AT(json, node, "scene.camera", error,
                       "position_m and target_m are the same point; move one, or leave it out");
    }
    return true;
}

bool scene_read(const Json *json, cJSON *preset_root, Scene *scene, Error *error) {
    SceneParts parts;
    if (!params_read_member(json, preset_root, "", "scene", (ParamBinding){SCENE_PARAMS, &parts},
                            error)) {
        return false;
    }
    scene->exposure = parts.exposure;
    cJSON *node = json_member(preset_root, "scene");
    return params_read_member(json, node, "scene", "camera",
                              (ParamBinding){CAMERA_PARAMS, &scene->camera}, error) &&
           params_read_member(json, node, "scene", "sun", (ParamBinding){SUN_PARAMS, &scene->sun},
                              error) &&
           params_read_member(json, node, "scene", "air", (ParamBinding){AIR_PARAMS, &scene->air},
                              error) &&
           camera_check(json, json_member(node, "camera"), &scene->camera, error);
}
