/* A scene's `air`. */
#pragma once
#include "base/param.h"

typedef enum { AIR_EARTH, AIR_MARS, AIR_NONE } AirKind;

typedef struct {
    AirKind kind;
    float visibility_m, haze_height_m;
    float gas_depth[3], ozone_depth[3];
    float veil;
    float planet_radius_m;
} SceneAir;

extern const Param AIR_PARAMS[];
