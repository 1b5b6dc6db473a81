/* The two layers that the stack itself gives a meaning. */
#pragma once
#include "stack/layer.h"

typedef enum { START_BEFORE, START_LEVEL } GroupStart;

typedef struct {
    cJSON *layers;
    GroupStart start;
} Group;

extern const LayerType GROUP_LAYER, FREEZE_LAYER;
