/* A preset's `scene`: the camera, the sun and the air. Positions are metres east, north and up,
 * from the middle of the map at height 0. What is NaN is chosen to suit the subject. */
#pragma once
#include "base/param.h"

typedef struct {
    float position_m[3], target_m[3];
    float heading_deg;
    float fov_deg;
} SceneCamera;

typedef struct {
    float azimuth_deg, elevation_deg;
    float diameter_deg;
} SceneSun;

typedef struct {
    float visibility_m;
    float haze_height_m;
} SceneAir;

typedef struct {
    SceneCamera camera;
    SceneSun sun;
    SceneAir air;
    float exposure;
} Scene;

typedef struct {
    const char *name; /* its path in a preset; NULL ends the list */
    const Param *table;
} SceneSection;

extern const SceneSection SCENE_SECTIONS[];

/* Reads the member `scene`, which may be missing, and adds the defaults that it used. */
bool scene_read(const Json *json, cJSON *preset_root, Scene *scene, Error *error);
