/* The clouds and fog in front of one beam's surface. Valid as C and as CUDA. */
#pragma once
#include "math/vector.h"

/* seen = behind × clear + light, as if there were no air. The renderer adds the air as far as
 * `distance_m`, where most of that light comes from. */
typedef struct {
    Vec3 light;
    float clear;
    float distance_m;
} Mist;
