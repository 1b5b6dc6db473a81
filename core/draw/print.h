/* A picture on the device, ready to be drawn on and rounded to levels. */
#pragma once
#include "math/vector.h"

typedef struct {
    Vec3 *pixels; /* sRGB as it is encoded, from 0 to 1; the top row is first */
    int width, height;
} Print;
