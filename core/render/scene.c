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

typedef struct {
    float exposure;
    // cppcheck-suppress unusedStructMember ; the table names them
    cJSON *camera, *sun, *moon, *stars, *air, *clouds, *fog, *ground, *water, *film, *style;
} SceneParts;

#define PART(member, help) PARAM(SceneParts, member, PARAM_OBJECT, NULL, 0, 0, "", help)

const Param SCENE_PARAMS[] = {PARAM(SceneParts, exposure, PARAM_FLOAT, "0", -20, 20, "stops",
                                    "Brightens or darkens the picture."),
                              PART(camera, "Where the picture is taken from."),
                              PART(sun, "Where the light comes from."),
                              PART(moon, "The moon."),
                              PART(stars, "The night sky."),
                              PART(air, "The atmosphere and its haze."),
                              PART(clouds, "A layer of clouds."),
                              PART(fog, "Fog in the valleys."),
                              PART(ground, "How the terrain is shown."),
                              PART(water, "Waves."),
                              PART(film, "How light becomes a picture."),
                              PART(style, "A photograph, a model, a map or a drawing."),
                              {0}};

#define SECTION(member, table)                                                                     \
    { #member, table, offsetof(Scene, member) }

const SceneSection SCENE_SECTIONS[] = {
    SECTION(camera, CAMERA_PARAMS), SECTION(sun, SUN_PARAMS),       SECTION(moon, MOON_PARAMS),
    SECTION(stars, STARS_PARAMS),   SECTION(air, AIR_PARAMS),       SECTION(clouds, CLOUD_PARAMS),
    SECTION(fog, FOG_PARAMS),       SECTION(ground, GROUND_PARAMS), SECTION(water, WATER_PARAMS),
    SECTION(film, FILM_PARAMS),     SECTION(style, STYLE_PARAMS),   {0}};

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
    *scene = (Scene){0};
    if (!params_read_member(json, preset_root, "", "scene", (ParamBinding){SCENE_PARAMS, &parts},
                            error)) {
        return false;
    }
    scene->exposure = parts.exposure;
    cJSON *node = json_member(preset_root, "scene");
    for (const SceneSection *section = SCENE_SECTIONS; section->key; section++) {
        const ParamBinding binding = {section->table, (char *)scene + section->offset};
        if (!params_read_member(json, node, "scene", section->key, binding, error)) {
            return false;
        }
    }
    return camera_check(json, json_member(node, "camera"), &scene->camera, error) &&
           style_settle(json, json_member(node, "style"), &scene->style, error);
}
