/* A volume has no air unless it asks for some, and a night that can be seen. */
#include "render/volume_scene.h"

#include "base/array.h"
#include "render/motion/itinerary.h"
#include "render/repertoire.h"

#include <string.h>

static const double USUAL_NIGHT = 0.01;

/* On a larger bubble, a walk never turns the vertical enough to show. */
static const double LEVEL_BODY_M = 1e5;

/* --at stands no higher than this share of a small body's width. */
static const float STANDING_WIDTHS = 0.025f;
static const float LEAST_HEIGHT_M = 0.1f;

/* A time this near to a frame's is that frame's, so that a cut falls on it. */
static const double FRAME_SLACK = 1e-4;

static bool is_globe(const cJSON *scene, const Design *design, const Script *script) {
    if (design->is_bubble) {
        return design->body.radius_m < LEVEL_BODY_M;
    }
    const char *first = design->shape_count ? design->shapes->type->type.name : "";
    return strcmp(first, "sphere") == 0 || strcmp(first, "planet") == 0 || script->ridden >= 0 ||
           scene_gives(scene, "camera", "latitude_deg") ||
           scene_gives(scene, "camera", "longitude_deg");
}

void volume_scene_complete(cJSON *preset_root, const Design *design, const Script *script,
                           Standpoint at) {
    cJSON *scene = scene_part(preset_root, "scene");
    if (at.given && design->is_bubble) {
        notice("--at is unused on a bubble, whose camera takes scene.camera.position_m");
    } else if (at.given) {
        cJSON *camera = scene_part(scene, "camera");
        cJSON_DeleteItemFromObjectCaseSensitive(camera, "position_m");
        cJSON_DeleteItemFromObjectCaseSensitive(camera, "target_m");
        const float width_m = design->bounds.high.x - design->bounds.low.x;
        scene_stand(scene, at, clampf(STANDING_WIDTHS * width_m, LEAST_HEIGHT_M, EYE_LEVEL_M));
    }
    scene_default(scene, "up",
                  cJSON_CreateString(is_globe(scene, design, script) ? "outward" : "z"));
    scene_default(scene_part(scene, "air"), "kind", cJSON_CreateString("none"));
    if (!scene_gives(scene, "stars", "brightness") && !scene_gives(scene, "stars", "glow_cd_m2")) {
        scene_default(scene_part(scene, "film"), "night", json_new_number(USUAL_NIGHT));
    }
}

void volume_scene_drop_weather(Scene *scene) {
    scene->clouds.cover = scene->clouds.high_cover = scene->fog.density = 0;
    scene->fog.visibility_m = NAN;
}

static void unused_tell(const cJSON *node, const Scene *scene, const Design *design) {
    static const char *const PLACE_KEYS[] = {"latitude_deg", "longitude_deg", "height_m"};
    const bool has_point =
        scene_gives(node, "camera", "position_m") || scene_gives(node, "camera", "target_m");
    for (int i = 0; i < COUNT_OF(PLACE_KEYS); i++) {
        if ((has_point || design->is_bubble) && scene_gives(node, "camera", PLACE_KEYS[i])) {
            notice("scene.camera.%s is unused %s", PLACE_KEYS[i],
                   has_point ? "beside position_m or target_m"
                             : "on a bubble, whose camera takes position_m");
        }
    }
    if (scene->ground.diorama) {
        notice("scene.ground.diorama is for terrains, and so is unused");
    }
    const bool has_weather = scene->clouds.cover > 0 || scene->clouds.high_cover > 0 ||
                             scene->fog.density > 0 || !isnan(scene->fog.visibility_m);
    if (has_weather && (scene->up == UP_OUTWARD || scene->air.kind == AIR_NONE)) {
        notice("clouds and fog need a level sky, and so are left out; set scene.up=z and "
               "scene.air.kind=earth for one");
    }
}

static bool styles_check(const Scene *scene, Error *error) {
    const Style *unfit = repertoire_draped(scene);
    return !unfit ||
           FAIL_INPUT(error,
                      "the style %s needs heights, which a volume lacks; use photo, clay, "
                      "retro or pixel, or tellus bake for maps of its gravity and slope",
                      unfit->name);
}

bool volume_scene_check(const Json *json, const cJSON *preset_root, const Scene *scene,
                        const Design *design, Error *error) {
    const cJSON *node = json_member(preset_root, "scene");
    if (scene->motion.path == PATH_MORPH) {
        return FAIL_AT(json, json_member(node, "path"), "scene", error,
                       "the morph is for terrains; a volume changes by its edits, which --length "
                       "shows");
    }
    if (scene->motion.path == PATH_ORBIT) {
        return FAIL_AT(json, json_member(node, "path"), "scene", error,
                       "that path is for planets; with none, tellus orbit flies round a volume");
    }
    scene_tell_system_keys(node);
    unused_tell(node, scene, design);
    return styles_check(scene, error);
}

static Eye eye_at(void *context, double time_s) {
    Itinerary *itinerary = context;
    const SceneMotion *motion = &itinerary->scene.motion;
    const double frame =
        motion->pace > 0 ? (time_s - motion->start_s) / motion->pace * (double)motion->fps : 0;
    const double nearest = floor(frame + 0.5);
    itinerary_plan(itinerary);
    return itinerary_eye(itinerary, (float)(fabs(frame - nearest) < FRAME_SLACK ? nearest : frame));
}

Lookout volume_lookout_new(const Scene *scene, const Volume *volume, const Script *script) {
    const SceneMotion *motion = &scene->motion;
    Itinerary *itinerary = itinerary_new(scene, volume, script->ridden >= 0);
    return (Lookout){.at = itinerary->mount == MOUNT_RIDER ? NULL : eye_at,
                     .context = itinerary,
                     .fps = (double)motion->fps / (motion->pace > 0 ? motion->pace : 1)};
}

void volume_lookout_free(Lookout *lookout) {
    itinerary_free(lookout->context);
}
