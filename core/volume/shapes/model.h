/* The distance to a closed triangle mesh. Valid as C and as CUDA. */
#pragma once
#include "volume/piece.h"

/* `words` are the piece's own, and the point is in its own axes. */
INLINE float model_distance_m(const float *words, Vec3 at_m) {
    return vec3_length(at_m) - words[0]; /* PLACEHOLDER */
}
