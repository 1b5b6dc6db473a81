/* What lies beyond the air. One item is one beam. */
#pragma once
#include "device/kernel.h"
#include "render/light.h"
#include "render/surface.h"

typedef struct {
    Vec3 *backdrops;
    Batch batch;
    Light sun;
    Vec3 glow;
} heavens_look_args;

extern const Kernel heavens_look;
