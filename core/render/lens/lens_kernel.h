/* Kernels of lens.c. */
#pragma once
#include "device/kernel.h"
#include "render/surface.h"
#include "volume/sculpture.h"

typedef struct {
    Batch batch;
    Vec3d origin_m;
    Basis basis;
    Vec3 toward_key;
    Sculpture sculpture;
} lens_trace_args;

extern const Kernel lens_trace;
