/* Colours that stand for numbers. The scale itself is valid as C and as CUDA. */
#pragma once
#include "draw/color.h"

enum { SCALE_STOPS = 49 };

typedef struct {
    Vec3 stops[SCALE_STOPS]; /* evenly spaced, in sRGB as it is encoded */
} ColorScale;

/* `share` is clamped to 0 and 1. */
INLINE Vec3 color_scale_at(const ColorScale *scale, float share) {
    const float along = saturate(share) * (SCALE_STOPS - 1);
    const int below = mini((int)along, SCALE_STOPS - 2);
    return vec3_mix(scale->stops[below], scale->stops[below + 1], along - (float)below);
}

typedef enum {
    /* Sequential: lightness runs evenly one way. These three grow lighter, */
    SCALE_LAND,
    SCALE_DUSK,
    SCALE_ICE,
    /* and these darker. */
    SCALE_EMBER,
    SCALE_WATER,
    SCALE_LEAF,
    SCALE_EARTH,
    SCALE_DIVERGING, /* blue to red, and palest in the middle */
    SCALE_CYCLIC,    /* its ends meet */
    SCALE_COUNT
} ScaleName;

ColorScale color_scale_named(ScaleName name);

/* One of a row of colours, from 0, that are easily told apart. Encoded. */
Vec3 color_of_class(int index);
