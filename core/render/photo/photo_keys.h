/* A scene's `water` and `film`. */
#pragma once
#include "base/param.h"

typedef struct {
    float wind_m_s, wind_from_deg;
} SceneWater;

typedef struct {
    float ev100;
    float contrast, saturation;
    float glare;
    float balance;
    float night;
} SceneFilm;

extern const Param WATER_PARAMS[], FILM_PARAMS[];
