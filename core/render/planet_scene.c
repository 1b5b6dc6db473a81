/* Thin air is taken to be dusty, as Mars's is, and thick air to be the Earth's in proportion. */
#include "render/planet_scene.h"

#include "base/array.h"
#include "render/repertoire.h"

#include <strings.h>

static const float LEAST_AIR_PA = 50;
static const float CLEAR_AIR_PA = 5000;
static const float EARTH_COLUMN_KG_M2 = 10330;
static const float EARTH_GAS_DEPTH[3] = {0.059f, 0.108f, 0.231f};
static const float MOST_COLUMNS = 2.5f; /* more would hide the ground from orbit */
static const double CONTRAST = 1.7;     /* plain dust is flatter than a living landscape */
static const double OCEAN_WIND_M_S = 7;
static const double USUAL_CLOUD_COVER = 0.35;

/* NULL if it is there but is no object, which scene_read will refuse. */
static cJSON *object_at(cJSON *parent, const char *key) {
    if (cJSON_IsObject(parent) && !json_member(parent, key)) {
        json_place_like(cJSON_AddObjectToObject(parent, key), parent, true);
    }
    cJSON *object = json_member(parent, key);
    return cJSON_IsObject(object) ? object : NULL;
}

/* Takes the value over. */
static void default_put(cJSON *object, const char *key, cJSON *value) {
    if (object && !json_member(object, key)) {
        json_place_like(value, object, true);
        json_put(object, key, value);
    } else {
        cJSON_Delete(value);
    }
}

/* A path chooses its own height. */
static void camera_stand(cJSON *scene, Standpoint at) {
    cJSON *camera = object_at(scene, "camera");
    if (camera) {
        json_put(camera, "latitude_deg", json_new_number(at.latitude_deg));
        json_put(camera, "longitude_deg", json_new_number(at.longitude_deg));
    }
    const char *path = json_text(scene, "path");
    if (!path || strcasecmp(path, "none") == 0) {
        default_put(camera, "height_m", json_new_number((double)EYE_LEVEL_M));
    }
}

const char *planet_air_kind(const Body *body) {
    return body->pressure_pa >= CLEAR_AIR_PA   ? "earth"
           : body->pressure_pa >= LEAST_AIR_PA ? "mars"
                                               : "none";
}

void planet_scene_complete(cJSON *preset_root, const Body *body, Standpoint at) {
    cJSON *scene = object_at(preset_root, "scene");
    if (at.given) {
        camera_stand(scene, at);
    }

    cJSON *air = object_at(scene, "air");
    const bool is_clear = body->pressure_pa >= CLEAR_AIR_PA;
    if (!is_clear) {
        default_put(object_at(scene, "film"), "contrast", json_new_number(CONTRAST));
    }
    const float columns = body->pressure_pa / (body->gravity_m_s2 * EARTH_COLUMN_KG_M2);
    if (is_clear && !json_member(air, "kind") && fabsf(columns - 1) > 0.05f) {
        double depth[3];
        for (int k = 0; k < 3; k++) {
            depth[k] =
                floor(1e4 * (double)(minf(columns, MOST_COLUMNS) * EARTH_GAS_DEPTH[k])) / 1e4;
        }
        default_put(air, "gas_depth", cJSON_CreateDoubleArray(depth, 3));
    }
    default_put(air, "kind", cJSON_CreateString(planet_air_kind(body)));
    if (is_clear && body->ocean > 0) {
        default_put(object_at(scene, "clouds"), "cover", json_new_number(USUAL_CLOUD_COVER));
        default_put(object_at(scene, "water"), "wind_m_s", json_new_number(OCEAN_WIND_M_S));
    }
}

static const struct {
    const char *section, *key;
    bool is_for_planets;
} OWN_KEYS[] = {{"camera", "position_m", false},   {"camera", "target_m", false},
                {"air", "planet_radius_m", false}, {"ground", "diorama", false},
                {"camera", "latitude_deg", true},  {"camera", "longitude_deg", true},
                {"camera", "height_m", true}};

static bool is_given(const cJSON *scene, const char *section, const char *key) {
    const cJSON *member = json_member(json_member(scene, section), key);
    bool given = member && !cJSON_IsFalse(member);
    const cJSON *keyframe;
    cJSON_ArrayForEach (keyframe, json_member(scene, "keyframes")) {
        given |= is_given(keyframe, section, key);
    }
    return given;
}

bool scene_suits_kind(const Json *json, const cJSON *preset_root, const Scene *scene,
                      bool is_planet, Error *error) {
    const cJSON *node = json_member(preset_root, "scene");
    for (int i = 0; i < COUNT_OF(OWN_KEYS); i++) {
        if (OWN_KEYS[i].is_for_planets != is_planet &&
            is_given(node, OWN_KEYS[i].section, OWN_KEYS[i].key)) {
            notice("scene.%s.%s is for %s, and so is unused", OWN_KEYS[i].section, OWN_KEYS[i].key,
                   is_planet ? "terrains" : "planets");
        }
    }
    if (!is_planet) {
        return true;
    }
    if (scene->motion.path == PATH_MORPH) {
        return FAIL_AT(json, json_member(node, "path"), "scene", error,
                       "the morph is for terrains; cut one out of the planet with --region");
    }
    return repertoire_suits((StyleChoice){0}, scene, NULL, error);
}
