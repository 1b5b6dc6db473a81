/* What clouds and fog do to the light under them. Valid as C and as CUDA.
 *
 * The shadow of the clouds is a map that faces the key light. Each cell is one ray of that light,
 * and holds what is left of it at some heights through the deck. As in shade_map.h, a coordinate x
 * lies at x / (|x| + scale) across the map. Fog is taken to be a level slab.
 *
 * No such map could cover a planet. There the air gets the mean shadow of the weather systems, and
 * each surface follows its own ray through the deck. */
#pragma once
#include "render/clouds/systems.h"
#include "render/light.h"

enum { CLOUD_SHADE_MOST_SIDE = 512, CLOUD_SHADE_LEVELS = 24 };
enum {
    CLOUD_SHADE_MOST_CELLS = CLOUD_SHADE_LEVELS * CLOUD_SHADE_MOST_SIDE * CLOUD_SHADE_MOST_SIDE
};

/* Over the middle of the subject, in cd/m². */
typedef struct {
    Vec3 underside; /* of the deck */
    Vec3 high;      /* what the high layer adds to the sky's mean */
    Vec3 on_fog;    /* white that lies level in the key light, on top of the fog */
    float clear;    /* a clear sky */
} CloudGlow;

/* All zero for a clear sky. */
typedef struct {
    CloudGlow *glow;
    uint8_t *cells;  /* in 255ths, one level after another from the base up; NULL with only fog */
    Systems systems; /* in their place */
    float bias;      /* of the weather */
    int side;
    Vec3 across, along; /* the map's axes, each over its scale */
    float middle;       /* of the subject, along the second */
    float base_m, levels_a_metre, high_m;
    float cover;
    float fog_extinction; /* per metre */
    float fog_top_m;      /* where it starts, */
    float fog_skin_m;     /* and how far under that it is at its full density */
    float fog_slant;      /* the key light's path through one metre of its depth */
} CloudShade;

/* The share of diffuse light that gets through a layer of droplets of that optical depth, by the
 * two-stream approximation: 1 / (1 + ¾ (1 - g) depth), with g = 0.85. */
INLINE float cloud_diffused(float depth) {
    return 1 / fmaf(depth, 0.11f, 1);
}

INLINE float cloud_shade_cell(const CloudShade *shade, float at) {
    const float half = 0.5f * (float)shade->side;
    return clampf(fmaf(at / (fabsf(at) + 1), half, half - 0.5f), 0, (float)shade->side - 1.001f);
}

INLINE float cloud_shade_blend(const uint8_t *near, int side, float u, float v) {
    const uint8_t *far = near + side;
    return mix(mix(near[0], near[1], u), mix(far[0], far[1], u), v);
}

/* The share of the sky over a point that the deck hides. */
INLINE float cloud_shade_cover(const CloudShade *shade, Vec3 at_m, float height_m) {
    const float level = (height_m - shade->base_m) * shade->levels_a_metre;
    const float under = smoothstep(CLOUD_SHADE_LEVELS - 1, 0, level);
    if (!shade->systems.samples || under <= 0) {
        return shade->cover * under;
    }
    return under * minf(3 * shade->cover, 0.92f) *
           smoothstep(-0.6f, 0.7f, fmaf(0.9f, systems_at(&shade->systems, at_m), shade->bias));
}

/* The share of the key light that the clouds alone let through. */
INLINE float cloud_shade_aloft(const CloudShade *shade, Vec3 at_m, float height_m) {
    if (shade->systems.samples) {
        return 1 - cloud_shade_cover(shade, at_m, height_m);
    }
    if (!shade->cells || height_m > shade->high_m) {
        return 1;
    }
    const float x = cloud_shade_cell(shade, vec3_dot(at_m, shade->across));
    const float y = cloud_shade_cell(shade, vec3_dot(at_m, shade->along) - shade->middle);
    const float z =
        clampf((height_m - shade->base_m) * shade->levels_a_metre, 0, CLOUD_SHADE_LEVELS - 1.001f);
    const float u = x - (float)(int)x;
    const float v = y - (float)(int)y;
    const uint8_t *cell = shade->cells + (((int)z * shade->side + (int)y) * shade->side + (int)x);
    float left = cloud_shade_blend(cell, shade->side, u, v);
    if (z > 0) {
        left = mix(left, cloud_shade_blend(cell + shade->side * shade->side, shade->side, u, v),
                   z - (float)(int)z);
    }
    return left / 255;
}

/* The optical depth of the fog over a height. */
INLINE float cloud_shade_fog_depth(const CloudShade *shade, float height_m) {
    const float under_m = shade->fog_top_m - height_m;
    if (shade->fog_extinction <= 0 || under_m <= 0) {
        return 0;
    }
    const float in_skin_m = minf(under_m, shade->fog_skin_m);
    return shade->fog_extinction *
           (under_m - in_skin_m + 0.5f * in_skin_m * in_skin_m / shade->fog_skin_m);
}

/* The share of the key light that reaches a point. */
INLINE float cloud_shade_light(const CloudShade *shade, Vec3 at_m, float height_m) {
    if (!shade->glow) {
        return 1;
    }
    const float depth = cloud_shade_fog_depth(shade, height_m) * shade->fog_slant;
    const float aloft = cloud_shade_aloft(shade, at_m, height_m);
    return depth > 0 ? aloft * math_exp(-minf(depth, 30)) : aloft;
}

/* The glow is that over the subject, and goes out with the sky on a planet's night side. */
INLINE float cloud_shade_daylight(const CloudShade *shade, Vec3 clear) {
    const float enough = 0.25f * shade->glow->clear;
    return luminance_of(clear) < enough ? luminance_of(clear) / enough : 1;
}

/* The sky's mean luminance with the clouds alone, given that of a clear sky. */
INLINE Vec3 cloud_shade_sky_aloft(const CloudShade *shade, Vec3 clear, Vec3 at_m, float height_m) {
    if (!(shade->cells || shade->systems.samples) || height_m > shade->high_m) {
        return clear;
    }
    const float day = cloud_shade_daylight(shade, clear);
    return vec3_mix(vec3_step(clear, shade->glow->high, day),
                    vec3_scale(shade->glow->underside, day),
                    cloud_shade_cover(shade, at_m, height_m));
}

/* The sky's mean luminance at a point, given that of a clear sky. */
INLINE Vec3 cloud_shade_sky(const CloudShade *shade, Vec3 clear, Vec3 at_m, float height_m) {

    if (!shade->glow) {
        return clear;
    }
    const Vec3 sky = cloud_shade_sky_aloft(shade, clear, at_m, height_m);
    const float depth = cloud_shade_fog_depth(shade, height_m);
    if (depth <= 0) {
        return sky;
    }
    const float scattered = 1 - math_exp(-minf(depth * shade->fog_slant, 30));
    return vec3_scale(
        vec3_step(sky, shade->glow->on_fog, scattered * cloud_shade_daylight(shade, clear)),
        cloud_diffused(depth));
}
