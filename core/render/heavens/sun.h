/* The sun as beams see it. Valid as C and as CUDA.
 *
 *   disc     I = I_centre × mu^a, with a = 0.397, 0.503, 0.652 and mu = sqrt(1 - r²)
 *   corona   I = I_centre × 1e-6 (0.0532 r^-2.5 + 1.425 r^-7 + 2.565 r^-17), after Baumbach 1937
 *
 * r is in solar radii, and measured as a chord, so that a disc's solid angle is π r² at any size.
 * Streamers and rays move the corona's light round each circle, and keep its mean. */
#pragma once
#include "math/noise.h"
#include "render/heavens/spot.h"

#define SUN_DARKENING vec3(0.397f, 0.503f, 0.652f)

enum { SUN_STREAMERS = 7, SUN_PROMINENCE_SECTORS = 22 };

typedef struct {
    Vec3 toward;
    Vec3 right, up; /* up is its north */
    float radius;
    float lux;          /* of the whole disc */
    float corona;       /* 1 is true */
    float corona_reach; /* in radii, where it has faded out */
    float time_s;
} Sun;

typedef struct {
    Vec3 disc, around;
} SunLight;

/* The share of the disc's light that comes from outside r. */
INLINE Vec3 sun_light_outside(float r) {
    const Vec3 a = SUN_DARKENING;
    const float mu2 = maxf((1 - r) * (1 + r), 0);
    return vec3(math_pow(mu2, 1 + 0.5f * a.x), math_pow(mu2, 1 + 0.5f * a.y),
                math_pow(mu2, 1 + 0.5f * a.z));
}

/* The mean over the ring from r - h to r + h, as a share of the whole disc's mean. Such means add
 * up to a little less than the disc's light, which is given back. */
INLINE Vec3 sun_disc(float r, float h) {
    h = maxf(h, 0.02f * (1 - r)); /* a thinner ring would be lost in rounding */
    r = maxf(r, h);
    const Vec3 ring = vec3_sub(sun_light_outside(r - h), sun_light_outside(r + h));
    return vec3_scale(ring, (1 + 0.42f * minf(h * h, 0.3f)) / (4 * r * h));
}

INLINE float corona_baumbach(float r) {
    const float fall = 1 / r;
    const float fall2 = fall * fall;
    const float fall5 = fall2 * fall2 * fall;
    return 1e-6f * fall2 *
           (0.0532f * sqrtf(fall) + fall5 * (1.425f + 2.565f * flush_tiny(fall5 * fall5)));
}

/* Helmets, which taper into stalks and sway, and fine rays that bend away from the poles and flow
 * outward. `turn` runs from 0 to 1 round the disc, and `blur` is the beam's width in turns. */
INLINE float corona_streamers(float r, float turn, float blur, float time_s) {
    const float turns[SUN_STREAMERS] = {0.035f, 0.135f, 0.385f, 0.47f, 0.575f, 0.665f, 0.92f};
    const float shares[SUN_STREAMERS] = {0.12f, 0.045f, 0.07f, 0.06f, 0.11f, 0.025f, 0.09f};
    const float risen = 1 - 1 / r;
    const float width = 0.034f + 0.11f / (r * r) + blur;
    const float strength = (0.6f + 1.6f * risen) / (1 + 0.11f * r * r);
    float pattern = 1;
    UNROLL
    for (int n = 0; n < SUN_STREAMERS; n++) {
        const float sway =
            0.016f * math_sin((0.035f + 0.009f * (float)n) * time_s + 2.4f * (float)n);
        const float apart = turn - turns[n] - sway * risen;
        const float x = (apart - floorf(apart + 0.5f)) / width;
        const float bump = maxf(1 - x * x, 0);
        pattern += strength * shares[n] * (bump * bump * bump * (35.0f / 32) / width - 1);
    }
    const float rooted = turn + 0.5f + 0.03f * risen * math_sin(4 * MATH_PI * turn);
    const float flow = 0.35f * risen - 0.012f * time_s;
    float rays = 0;
    for (int period = 19; period < 500; period = 5 * period / 2) {
        const float shown = smoothstep(0.7f, 0.25f, blur * (float)period);
        const NoiseAxis round = noise_axis_periodic(rooted * (float)period, 0, HASH_STEP_X, period);
        rays += shown * 1.5f / sqrtf((float)period) *
                noise_between(round, noise_axis(flow * sqrtf((float)period) * 0.3f,
                                                hash1(0, period), HASH_STEP_Y));
    }
    return pattern * maxf(1 + rays, 0);
}

/* Arches and hedges of cool gas, at most one in a sector. From 0 to about 1. */
INLINE float sun_prominences(float height, float turn, float h, float time_s) {
    const float along = turn * SUN_PROMINENCE_SECTORS;
    const uint32_t hash = hash1(41, floor_to_int(along));
    const float size = hash_unit(hash);
    const float tall = 0.1f * size * size * size * size + 0.004f;
    const float x = (along - floorf(along) - 0.5f) * (2 * MATH_PI / SUN_PROMINENCE_SECTORS);
    const float drift = 0.03f * time_s;
    const float sharp = smoothstep(0.015f, 0.004f, h);
    const float torn = sharp * (noise_perlin(hash, 45 * x + drift, 35 * height) +
                                0.5f * noise_perlin(~hash, 130 * x, 80 * height - drift));
    const float wide = tall * (0.55f + 0.45f * hash_unit(hash_mix(hash)));
    const float out = length2(x / (wide + h), height / (tall + h)) + 0.2f * torn;
    const float hollow = mix(1, smoothstep(0.35f, 0.7f, out), sharp * size);
    return smoothstep(1, 0.55f, out) * hollow * maxf(0.8f + 1.6f * torn, 0) * tall * wide /
           ((tall + h) * (wide + h));
}

/* All that lies outside the disc, as a share of its centre's luminance. The chromosphere thins by
 * 1/e in 1500 km, and it and the prominences shine in the pink of hydrogen. */
INLINE Vec3 sun_surroundings(const Sun *sun, Vec3 offset, float r, float h) {
    const float scale_height = 0.0022f;
    const float angle = math_atan2(vec3_dot(offset, sun->up), vec3_dot(offset, sun->right));
    const float turn = saturate(angle / (2 * MATH_PI) + 0.5f);
    const float outside = saturate(0.5f + (r - 1) / (2 * h));
    const float middle = maxf(0.5f * (maxf(r - h, 1) + r + h), 1);
    const float corona = sun->corona * outside * corona_baumbach(middle) *
                         smoothstep(sun->corona_reach, 0.6f * sun->corona_reach, r) *
                         corona_streamers(middle, turn, h / (MATH_PI * middle), sun->time_s);
    if (r - h > 1.15f) {
        return vec3_all(corona);
    }
    const float shell = (math_exp(-clampf((r - h - 1) / scale_height, 0, 40)) -
                         math_exp(-clampf((r + h - 1) / scale_height, 0, 40))) *
                        scale_height / (2 * h);
    const float hydrogen =
        1e-4f * shell + 7e-6f * outside * sun_prominences(middle - 1, turn, h, sun->time_s);
    return vec3_step(vec3_all(corona), vec3(3.2f, 0.36f, 0.85f),
                     minf(sun->corona, 1e4f) * hydrogen);
}

/* In cd/m², for a beam of that width that passes at `offset` from its centre. */
INLINE SunLight sun_luminance(const Sun *sun, Vec3 offset, float width) {
    const float r = vec3_length(offset) / sun->radius;
    const float h = maxf(0.5f * width / sun->radius, 2e-4f);
    const float mean = sun->lux / (MATH_PI * sun->radius * sun->radius);
    SunLight light = {{0, 0, 0}, {0, 0, 0}};
    if (r - h < 1) {
        light.disc = vec3_scale(sun_disc(r, h), mean);
    }
    if (r + h > 1 && r < sun->corona_reach && sun->corona > 0) {
        light.around =
            vec3_scale(sun_surroundings(sun, offset, r, h), mean * (1 + 0.5f * SUN_DARKENING.y));
    }
    return light;
}
