/* The many small forms of an overgrowth, sorted into bins. Valid as C and as CUDA. */
#pragma once
#include "volume/piece.h"

/* `words` are the piece's own. */
INLINE float thicket_distance_m(const float *words, Vec3 at_m) {
    return vec3_length(at_m) - words[0]; /* PLACEHOLDER */
}

INLINE Skin thicket_skin(const float *words, Vec3 at_m) {
    const Skin skin = {vec3_scale(at_m, words[0]), 0}; /* PLACEHOLDER */
    return skin;
}
