/* A scene's `ground`. */
#pragma once
#include "base/param.h"

typedef struct {
    bool diorama;
    float detail;
} SceneGround;

extern const Param GROUND_PARAMS[];
