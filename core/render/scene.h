/* A preset's `scene`: all that a picture shows besides its subject. Positions are in map space:
 * metres east and north of the middle of the map, and above height 0. What is NaN is chosen to suit
 * the subject. */
#pragma once
#include "render/air/air_keys.h"
#include "render/clouds/cloud_keys.h"
#include "render/ground/ground_keys.h"
#include "render/heavens/heavens_keys.h"
#include "render/photo/photo_keys.h"
#include "render/styles/style_keys.h"

typedef struct {
    float position_m[3], target_m[3];
    float heading_deg;
    float fov_deg;
} SceneCamera;

typedef struct {
    SceneCamera camera;
    SceneSun sun;
    SceneMoon moon;
    SceneStars stars;
    SceneAir air;
    SceneClouds clouds;
    SceneFog fog;
    SceneGround ground;
    SceneWater water;
    SceneFilm film;
    SceneStyle style;
    float exposure;
} Scene;

typedef struct {
    const char *key; /* in `scene`; NULL ends the list */
    const Param *table;
    size_t offset; /* in a Scene */
} SceneSection;

extern const Param SCENE_PARAMS[];
extern const SceneSection SCENE_SECTIONS[];

/* Reads the member `scene`, which may be missing, and adds the defaults that it used. */
bool scene_read(const Json *json, cJSON *preset_root, Scene *scene, Error *error);
