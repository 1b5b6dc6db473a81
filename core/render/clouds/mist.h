/* The clouds and fog in front of one beam's surface. Valid as C and as CUDA. */
#pragma once
#include "math/vector.h"

/* seen = behind × clear + light, as if there were no air. The renderer adds the air as far as
 * `distance_m`, where most of that light comes from. */
typedef struct {
    Vec3 light;
    float clear;
    float distance_m;
    /* It also serves the pixel's next samples, if their surfaces lie between these distances. */
    float serves_from_m, serves_to_m;
} Mist;

INLINE Mist mist_none(void) {
    const Mist mist = {{0, 0, 0}, 1, 0, 0, 0};
    return mist;
}

/* Haze grows ever more slowly with distance, so distances are averaged as these shares are. */
#define MIST_HAZY_M 2e4f

INLINE float mist_nearness(float distance_m) {
    return MIST_HAZY_M / (distance_m + MIST_HAZY_M);
}

INLINE float mist_distance_m(float nearness) {
    return maxf(MIST_HAZY_M / maxf(nearness, 1e-6f) - MIST_HAZY_M, 0);
}

/* Both, with the nearer in front. */
INLINE Mist mist_join(Mist a, Mist b) {
    if (a.clear >= 1 || b.clear >= 1) {
        return a.clear >= 1 ? b : a;
    }
    const Mist front = a.distance_m <= b.distance_m ? a : b;
    const Mist back = a.distance_m <= b.distance_m ? b : a;
    Mist both = front;
    both.light = vec3_step(front.light, back.light, front.clear);
    both.clear = front.clear * back.clear;
    both.distance_m =
        mist_distance_m(mix(mist_nearness(back.distance_m), mist_nearness(front.distance_m),
                            (1 - front.clear) / (1 - both.clear)));
    return both;
}
