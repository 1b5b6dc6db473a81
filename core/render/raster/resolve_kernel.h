/* Turns what the samples see into surfaces. In both, one item is one beam of the batch. */
#pragma once
#include "render/raster/lamplight.h"
#include "render/raster/visibility_kernel.h"

typedef struct {
    Batch batch;
    Ensemble ensemble;
    Viewport viewport;
    Slate slate;
    Lamplight lamps;
} resolve_surfaces_args;

typedef struct {
    Batch batch;
    Viewport viewport;
    Lamplight lamps;
} resolve_shadows_args;

extern const Kernel resolve_surfaces, resolve_shadows;
