/* The clouds and fog in front of one beam's surface. Valid as C and as CUDA. */
#pragma once
#include "render/globe.h"
#include "render/surface.h"

/* seen = behind × clear + light, as if there were no air. The renderer adds the air as far as
 * `distance_m`, where most of that light comes from. */
typedef struct {
    Vec3 light;
    float clear;
    float distance_m;
    /* It also serves the pixel's next samples, if their surfaces lie in this stretch. */
    Stretch serves;
    int is_edge; /* of a cloud, where those samples would differ */
} Mist;

INLINE Mist mist_none(void) {
    const Mist mist = {{0, 0, 0}, 1, 0, {0, SURFACE_NONE}, 0};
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
    const bool a_leads = b.clear >= 1 || (a.clear < 1 && a.distance_m <= b.distance_m);
    const Mist front = a_leads ? a : b;
    const Mist back = a_leads ? b : a;
    Mist both = front;
    both.serves.near_m = maxf(a.serves.near_m, b.serves.near_m);
    both.serves.far_m = minf(a.serves.far_m, b.serves.far_m);
    both.is_edge = a.is_edge || b.is_edge;
    if (back.clear >= 1) {
        return both;
    }
    both.light = vec3_step(front.light, back.light, front.clear);
    both.clear = front.clear * back.clear;
    both.distance_m =
        mist_distance_m(mix(mist_nearness(back.distance_m), mist_nearness(front.distance_m),
                            (1 - front.clear) / (1 - both.clear)));
    return both;
}
