/* Shades surfaces as clay. */
#pragma once
#include "device/kernel.h"
#include "render/styles/easel.h"

/* The light that a matte surface gives back under a white sky, of which it sees the share
 * `openness`. The rest of its view is of surfaces like itself: L = albedo (open + (1 - open) L). */
INLINE float clay_ambient(float albedo, float openness) {
    return albedo * openness / maxf(1 - albedo * (1 - openness), 1e-6f);
}

/* One item is one beam of the batch. */
typedef struct {
    Easel easel;
    Vec3 albedo;
} clay_shade_args;

extern const Kernel clay_shade;
