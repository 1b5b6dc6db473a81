/* A scene's `clouds` and `fog`. */
#pragma once
#include "base/param.h"

typedef struct {
    float cover;
} SceneClouds;

typedef struct {
    float density;
} SceneFog;

extern const Param CLOUD_PARAMS[], FOG_PARAMS[];
