/* Thin air is taken to be dusty, as Mars's is, and thick air to be the Earth's in proportion. */
#include "render/planet_scene.h"

#include "base/array.h"
#include "render/repertoire.h"

static const float LEAST_AIR_PA = 50;
static const float CLEAR_AIR_PA = 5000;
static const float EARTH_COLUMN_KG_M2 = 10330;
static const float EARTH_GAS_DEPTH[3] = {0.059f, 0.108f, 0.231f};
static const float MOST_COLUMNS = 2.5f; /* more would hide the ground from orbit */
static const double CONTRAST = 1.7;     /* plain dust is flatter than a living landscape */
static const double OCEAN_WIND_M_S = 7;
static const double USUAL_CLOUD_COVER = 0.35;

const char *planet_air_kind(const Body *body) {
    return body->pressure_pa >= CLEAR_AIR_PA   ? "earth"
           : body->pressure_pa >= LEAST_AIR_PA ? "mars"
                                               : "none";
}

void planet_scene_complete(cJSON *preset_root, const Body *body, Standpoint at) {
    cJSON *scene = scene_part(preset_root, "scene");
    if (at.given) {
        scene_stand(scene, at, EYE_LEVEL_M);
    }

    cJSON *air = scene_part(scene, "air");
    const bool is_clear = body->pressure_pa >= CLEAR_AIR_PA;
    if (!is_clear) {
        scene_default(scene_part(scene, "film"), "contrast", json_new_number(CONTRAST));
    }
    const float columns = body->pressure_pa / (body->gravity_m_s2 * EARTH_COLUMN_KG_M2);
    if (is_clear && !json_member(air, "kind") && fabsf(columns - 1) > 0.05f) {
        double depth[3];
        for (int k = 0; k < 3; k++) {
            depth[k] =
                floor(1e4 * (double)(minf(columns, MOST_COLUMNS) * EARTH_GAS_DEPTH[k])) / 1e4;
        }
        scene_default(air, "gas_depth", cJSON_CreateDoubleArray(depth, 3));
    }
    scene_default(air, "kind", cJSON_CreateString(planet_air_kind(body)));
    if (is_clear && body->ocean > 0) {
        scene_default(scene_part(scene, "clouds"), "cover", json_new_number(USUAL_CLOUD_COVER));
        scene_default(scene_part(scene, "water"), "wind_m_s", json_new_number(OCEAN_WIND_M_S));
    }
}

static const struct {
    const char *section, *key;
    bool is_for_planets;
} OWN_KEYS[] = {{"camera", "position_m", false},   {"camera", "target_m", false},
                {"air", "planet_radius_m", false}, {"ground", "diorama", false},
                {"camera", "latitude_deg", true},  {"camera", "longitude_deg", true},
                {"camera", "height_m", true}};

bool scene_suits_kind(const Json *json, const cJSON *preset_root, const Scene *scene,
                      bool is_planet, Error *error) {
    const cJSON *node = json_member(preset_root, "scene");
    for (int i = 0; i < COUNT_OF(OWN_KEYS); i++) {
        if (OWN_KEYS[i].is_for_planets != is_planet &&
            scene_gives(node, OWN_KEYS[i].section, OWN_KEYS[i].key)) {
            notice("scene.%s.%s is for %s, and so is unused", OWN_KEYS[i].section, OWN_KEYS[i].key,
                   is_planet ? "terrains" : "planets");
        }
    }
    if (json_member(node, "up")) {
        notice("scene.up is for volumes, and so is unused");
    }
    scene_tell_system_keys(node);
    if (json_member(node, "orbit") && scene->motion.path != PATH_ORBIT) {
        notice("scene.orbit is for the path orbit on a planet, and so is unused");
    }
    if (!is_planet) {
        return scene->motion.path != PATH_ORBIT ||
               FAIL_AT(json, json_member(node, "path"), "scene", error,
                       "the orbit is for planets; the turntable circles a terrain");
    }
    if (scene->motion.path == PATH_MORPH) {
        return FAIL_AT(json, json_member(node, "path"), "scene", error,
                       "the morph is for terrains; cut one out of the planet with --region");
    }
    return repertoire_suits((StyleChoice){0}, scene, NULL, error);
}
