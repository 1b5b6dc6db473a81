/* A scene's `clouds` and `fog`. What is NaN is chosen to suit the subject. */
#pragma once
#include "base/param.h"

typedef struct {
    float cover, form;
    float base_m, thickness_m, feature_m;
    float density;
    float reach_m, clearing_m;
    float high_cover, high_form, high_m;
    float wind_m_s, wind_from_deg;
    uint32_t seed;
} SceneClouds;

typedef struct {
    float density, visibility_m;
    float top_m, billow_m;
} SceneFog;

extern const Param CLOUD_PARAMS[], FOG_PARAMS[];
