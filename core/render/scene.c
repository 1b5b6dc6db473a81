/* The parameters of a scene. */
#include "render/scene.h"

#include "render/motion/keyframes.h"
#include "render/precedence.h"

#include <string.h>

#define FARTHEST_M 1e8
#define SYSTEM_FARTHEST 1e30

static const float DEFAULT_FPS = 24;
static const char *const PATHS[] = {"none",  "turntable", "flyover", "descent",
                                    "morph", "orbit",     NULL};
static const char *const AXES[] = {"auto", "system", "rotating", "orbit", "horizon", "own", NULL};
static const char *const UPS[] = {"z", "outward", NULL};

static const Param CAMERA_PARAMS[] = {
    PARAM(SceneCamera, position_m, PARAM_TRIPLE, NULL, -FARTHEST_M, FARTHEST_M, "m",
          "East, north and up from the middle of the map, or in a volume's axes. Default: the best "
          "view found."),
    PARAM(SceneCamera, target_m, PARAM_TRIPLE, NULL, -FARTHEST_M, FARTHEST_M, "m",
          "The point in the middle of the picture. Default: below a high peak."),
    PARAM(SceneCamera, latitude_deg, PARAM_DOUBLE, NULL, -90, 90, "degrees",
          "On a planet or a volume: the place under the camera, north of the equator. Default: 0."),
    PARAM(SceneCamera, longitude_deg, PARAM_DOUBLE, NULL, -3600, 3600, "degrees",
          "The same, eastwards. Default: 0."),
    PARAM(SceneCamera, height_m, PARAM_FLOAT, NULL, 0.1, 1e9, "m",
          "There, above the ground or the water. Default: far enough to see it whole, and 2 "
          "with --at or at the end of a descent."),
    PARAM(SceneCamera, heading_deg, PARAM_FLOAT, NULL, -3600, 3600, "degrees",
          "The way to look, clockwise from north, unless position and target settle it."),
    PARAM(SceneCamera, pitch_deg, PARAM_FLOAT, NULL, -90, 90, "degrees",
          "The same, upwards; -90 is straight down."),
    PARAM(SceneCamera, roll_deg, PARAM_FLOAT, "0", -3600, 3600, "degrees",
          "Lowers the camera's right side."),
    PARAM(SceneCamera, orientation, PARAM_LIST, NULL, 0, 0, "",
          "A quaternion [w, x, y, z]: the turn from looking north, level and upright. It outranks "
          "target, heading and pitch."),
    PARAM(SceneCamera, fov_deg, PARAM_FLOAT, "48", 0.1, 150, "degrees",
          "The angle of view across the picture's longer side."),
    PARAM(SceneCamera, follow, PARAM_TEXT, NULL, 0, 0, "",
          "In a system, as are all these below: the body, ship or ship/part that the camera goes "
          "with. Default: the centre of mass of what it frames."),
    PARAM(SceneCamera, look_at, PARAM_TEXT, NULL, 0, 0, "",
          "Another, to keep in the middle of the picture."),
    PARAM(SceneCamera, axes, PARAM_CHOICE, NULL, 0, 0, "",
          "Those that the camera keeps its place in. An orbit's have x outwards and z along its "
          "pole, and a horizon's y forwards and z outwards.",
          .choices = AXES),
    PARAM(SceneCamera, around, PARAM_TEXT, NULL, 0, 0, "",
          "The body of that orbit or horizon. Default: what is looked at, or else orbited."),
    PARAM(SceneCamera, distance, PARAM_FLOAT, NULL, 1e-30, SYSTEM_FARTHEST, "",
          "From what it follows. Default: far enough to see that, or all that matters."),
    PARAM(SceneCamera, azimuth_deg, PARAM_FLOAT, NULL, -36000, 36000, "degrees",
          "The way from there to the camera, from x towards y."),
    PARAM(SceneCamera, elevation_deg, PARAM_FLOAT, NULL, -90, 90, "degrees",
          "The same, towards z."),
    PARAM(SceneCamera, position, PARAM_TRIPLE, NULL, -SYSTEM_FARTHEST, SYSTEM_FARTHEST, "",
          "In place of those three: from what it follows, or else from the origin."),
    PARAM(SceneCamera, target, PARAM_TRIPLE, NULL, -SYSTEM_FARTHEST, SYSTEM_FARTHEST, "",
          "The point in the middle of the picture, from the same place."),
    {0}};

const Param SCENE_ORBIT_PARAMS[] = {
    PARAM(SceneOrbit, periapsis_m, PARAM_DOUBLE, NULL, 0, 1e9, "m",
          "Its least height over the planet's radius. Default: camera.height_m, or a tenth of the "
          "radius."),
    PARAM(SceneOrbit, apoapsis_m, PARAM_DOUBLE, NULL, 0, 1e9, "m",
          "Its greatest. Default: the same, if a height is given, and else about one radius."),
    PARAM(SceneOrbit, inclination_deg, PARAM_DOUBLE, NULL, 0, 180, "degrees",
          "To the equator; over 90 it goes west. Default: eastwards, with the sun to one side."),
    PARAM(SceneOrbit, southward, PARAM_BOOL, "false", 0, 0, "",
          "With an inclination: it sets off to the south."),
    PARAM(SceneOrbit, anomaly_deg, PARAM_DOUBLE, NULL, -360, 360, "degrees",
          "How far past its periapsis it starts. Default: so that the periapsis is at night."),
    {0}};

typedef struct {
    float exposure;
    PathKind path;
    int length;
    float fps;
    double start_s, pace;
    UpKind up;
    cJSON *keyframes;
    // cppcheck-suppress unusedStructMember ; the table names them
    cJSON *camera, *sun, *moon, *stars, *air, *clouds, *fog, *ground, *water, *film, *style;
    // cppcheck-suppress unusedStructMember ; likewise
    cJSON *rotating, *warp, *trails, *labels, *orbit;
} SceneParts;

#define PART(member, help) PARAM(SceneParts, member, PARAM_OBJECT, NULL, 0, 0, "", help)

const Param SCENE_PARAMS[] = {
    PARAM(SceneParts, exposure, PARAM_FLOAT, "0", -20, 20, "stops",
          "Brightens or darkens the picture."),
    PARAM(SceneParts, path, PARAM_CHOICE, NULL, 0, 0, "", "A sequence that needs no set-up.",
          .choices = PATHS),
    PARAM(
        SceneParts, length, PARAM_INT, NULL, 1, SEQUENCE_MAX_LENGTH, "frames",
        "Of the sequence. Default: 240, or with no path up to the last keyframe's frame or time."),
    PARAM(SceneParts, fps, PARAM_FLOAT, NULL, 0.001, 1000, "",
          "Frames for each second of the scene's time. Default: 24."),
    PARAM(SceneParts, start_s, PARAM_DOUBLE, NULL, 0, 1e12, "s",
          "The world's time at frame 0, and so the moment that a still shows. Default: 0."),
    PARAM(SceneParts, pace, PARAM_DOUBLE, NULL, 0, 1e9, "",
          "The world's seconds in a second of film; 0 stops it. Default: 1."),
    PARAM(SceneParts, up, PARAM_CHOICE, NULL, 0, 0, "",
          "Of a volume: along Z under a level sky, or away from its centre in a shell of air. "
          "Default: outward if it starts as a ball or is walked on.",
          .choices = UPS),
    PARAM(SceneParts, keyframes, PARAM_LIST, NULL, 0, 0, "",
          "Values that change through the sequence."),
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
    PART(orbit, "Of a planet: the shape of the path orbit."),
    PARAM(SceneParts, rotating, PARAM_LIST, NULL, 0, 0, "",
          "Of a system: the names of two bodies, with which the camera and the trails turn."),
    PARAM(SceneParts, warp, PARAM_LIST, NULL, 0, 0, "",
          "Of a system, in place of a pace: the times that some frames show."),
    PART(trails, "Of a system: the lines behind its bodies and ships."),
    PART(labels, "Of a system: their names, and a clock."),
    {0}};

#define SECTION(member, table)                                                                     \
    { #member, table, offsetof(Scene, member) }

const SceneSection SCENE_SECTIONS[] = {
    SECTION(camera, CAMERA_PARAMS), SECTION(sun, SUN_PARAMS),       SECTION(moon, MOON_PARAMS),
    SECTION(stars, STARS_PARAMS),   SECTION(air, AIR_PARAMS),       SECTION(clouds, CLOUD_PARAMS),
    SECTION(fog, FOG_PARAMS),       SECTION(ground, GROUND_PARAMS), SECTION(water, WATER_PARAMS),
    SECTION(film, FILM_PARAMS),     SECTION(style, STYLE_PARAMS),   {0}};

const Param *scene_param(const char *name) {
    const Param *param = SCENE_PARAMS;
    while (strcmp(param->name, name) != 0) {
        param++;
    }
    return param;
}

bool scene_orientation(const cJSON *list, Quat *orientation) {
    float parts[4];
    if (cJSON_GetArraySize(list) != 4) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        const cJSON *item = cJSON_GetArrayItem(list, i);
        if (!cJSON_IsNumber(item) || fabs(item->valuedouble) > FARTHEST_M) {
            return false;
        }
        parts[i] = (float)item->valuedouble;
    }
    const Quat given = quat(parts[0], vec3_from(parts + 1));
    const bool is_a_turn = quat_dot(given, given) > 1e-20f;
    *orientation = is_a_turn ? quat_unit(given) : given;
    return is_a_turn;
}

/* Checks the keyframes, and settles the length. */
static bool motion_settle(const Json *json, const SceneParts *parts, SceneMotion *motion,
                          Error *error) {
    *motion = (SceneMotion){.path = parts->path,
                            .length = parts->length,
                            .fps = given_or(parts->fps, DEFAULT_FPS),
                            .keyframes = parts->keyframes,
                            .start_s = isnan(parts->start_s) ? 0 : parts->start_s,
                            .pace = isnan(parts->pace) ? 1 : parts->pace};
    if (!motion->length && motion->path != PATH_NONE) {
        motion->length = SEQUENCE_DEFAULT_LENGTH;
    }
    Timeline timeline;
    const bool read = keyframes_read(json, motion, &timeline, error);
    motion->length = timeline.length;
    timeline_free(&timeline);
    return read;
}

static bool orbit_read(const Json *json, cJSON *node, Scene *scene, Error *error) {
    SceneOrbit *orbit = &scene->motion.orbit;
    if (scene->motion.path != PATH_ORBIT && !json_member(node, "orbit")) {
        return true;
    }
    if (!params_read_member(json, node, "scene", "orbit", (ParamBinding){SCENE_ORBIT_PARAMS, orbit},
                            error)) {
        return false;
    }
    const double least_m =
        isnan(orbit->periapsis_m) ? (double)scene->camera.height_m : orbit->periapsis_m;
    return !(orbit->apoapsis_m < least_m) ||
           FAIL_AT(json, json_member(json_member(node, "orbit"), "apoapsis_m"), "scene.orbit",
                   error, "apoapsis_m is under the least height, %.9g m; raise it, or leave it out",
                   least_m);
}

static bool camera_check(const Json *json, const cJSON *node, const SceneCamera *camera,
                         Error *error) {
    const float *from = camera->position_m;
    const float *to = camera->target_m;
    if (from[0] == to[0] && from[1] == to[1] && from[2] == to[2]) {
        return FAIL_AT(json, precedence_later(json, node, "position_m", "target_m"), "scene.camera",
                       error,
                       "position_m and target_m are the same point; move one, or leave it out");
    }
    return !camera->orientation || scene_orientation(camera->orientation, &(Quat){0}) ||
           FAIL_AT(json, camera->orientation, "scene.camera", error, ORIENTATION_ADVICE);
}

bool scene_read(const Json *json, cJSON *preset_root, Scene *scene, Error *error) {
    SceneParts parts = {0};
    *scene = (Scene){0};
    if (!params_read_member(json, preset_root, "", "scene", (ParamBinding){SCENE_PARAMS, &parts},
                            error)) {
        return false;
    }
    scene->exposure = parts.exposure;
    scene->up = parts.up;
    cJSON *node = json_member(preset_root, "scene");
    for (const SceneSection *section = SCENE_SECTIONS; section->key; section++) {
        const ParamBinding binding = {section->table, (char *)scene + section->offset};
        if (!params_read_member(json, node, "scene", section->key, binding, error)) {
            return false;
        }
    }
    return camera_check(json, json_member(node, "camera"), &scene->camera, error) &&
           sun_read_date(json, json_member(node, "sun"), &scene->sun, error) &&
           motion_settle(json, &parts, &scene->motion, error) &&
           orbit_read(json, node, scene, error) &&
           style_settle(json, json_member(node, "style"), &scene->style, error);
}
