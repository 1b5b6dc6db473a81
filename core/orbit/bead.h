/* What a picture shows of a mover: a small ball, without mass. Valid as C and as CUDA. */
#pragma once
#include "math/vector.h"

typedef struct {
    Vec3 center_m;
    float radius_m; /* 0 if it is not to be seen */
    Vec3 albedo;
} Bead;
