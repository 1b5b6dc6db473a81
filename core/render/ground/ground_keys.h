/* A scene's `ground`. */
#pragma once
#include "base/param.h"

typedef struct {
    bool diorama;
} SceneGround;

extern const Param GROUND_PARAMS[];
