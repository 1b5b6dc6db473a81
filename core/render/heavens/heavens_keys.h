/* A scene's `sun`, `moon` and `stars`. */
#pragma once
#include "base/param.h"

typedef struct {
    float azimuth_deg, elevation_deg;
    float diameter_deg;
} SceneSun;

typedef struct {
    float azimuth_deg;
} SceneMoon;

typedef struct {
    float glow_cd_m2;
} SceneStars;

extern const Param SUN_PARAMS[], MOON_PARAMS[], STARS_PARAMS[];
