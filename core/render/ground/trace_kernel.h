/* Traces a terrain. One item of either kernel is one beam. */
#pragma once
#include "render/ground/ground.h"
#include "render/light.h"
#include "render/surface.h"

typedef struct {
    Ground ground;
    Batch batch;
    Light key;
    int with_trees;
} trace_find_args;

typedef trace_find_args trace_dress_args;

extern const Kernel trace_find, trace_dress;
