/* Between linear light, sRGB as a Print holds it, and Oklab (Ottosson 2020), in which equal steps
 * look equal. Valid as C and as CUDA. */
#pragma once
#include "math/vector.h"

/* Both clamp to 0 and 1. */
INLINE float srgb_of_linear(float light) {
    light = saturate(light);
    const float curved = 1.055f * math_pow(maxf(light, 0.003f), 1 / 2.4f) - 0.055f;
    return light <= 0.0031308f ? 12.92f * light : minf(curved, 1);
}

INLINE float linear_of_srgb(float value) {
    value = saturate(value);
    const float curved = math_pow((value + 0.055f) * (1 / 1.055f), 2.4f);
    return value <= 0.04045f ? value * (1 / 12.92f) : minf(curved, 1);
}

INLINE Vec3 color_encode(Vec3 light) {
    return vec3(srgb_of_linear(light.x), srgb_of_linear(light.y), srgb_of_linear(light.z));
}

INLINE Vec3 color_decode(Vec3 color) {
    return vec3(linear_of_srgb(color.x), linear_of_srgb(color.y), linear_of_srgb(color.z));
}

/* From 0xRRGGBB, still encoded. */
INLINE Vec3 color_of_hex(uint32_t hex) {
    return vec3((float)(int32_t)(hex >> 16 & 255) / 255, (float)(int32_t)(hex >> 8 & 255) / 255,
                (float)(int32_t)(hex & 255) / 255);
}

INLINE float oklab_response(Vec3 light, Vec3 cone) {
    return math_pow(maxf(vec3_dot(light, cone), 1e-9f), 1.0f / 3);
}

/* Lightness from 0 to 1, green to red, and blue to yellow. */
INLINE Vec3 oklab_of_linear(Vec3 light) {
    const Vec3 cones = vec3(oklab_response(light, vec3(0.4122215f, 0.5363325f, 0.0514460f)),
                            oklab_response(light, vec3(0.2119035f, 0.6806995f, 0.1073970f)),
                            oklab_response(light, vec3(0.0883025f, 0.2817188f, 0.6299787f)));
    return vec3(vec3_dot(cones, vec3(0.2104543f, 0.7936178f, -0.0040720f)),
                vec3_dot(cones, vec3(1.9779985f, -2.4285922f, 0.4505937f)),
                vec3_dot(cones, vec3(0.0259040f, 0.7827718f, -0.8086758f)));
}

/* What no screen can show is clipped. */
INLINE Vec3 linear_of_oklab(Vec3 lab) {
    const Vec3 roots = vec3(vec3_dot(lab, vec3(1, 0.3963378f, 0.2158038f)),
                            vec3_dot(lab, vec3(1, -0.1055613f, -0.0638542f)),
                            vec3_dot(lab, vec3(1, -0.0894842f, -1.2914855f)));
    const Vec3 cones = vec3_mul(roots, vec3_mul(roots, roots));
    return vec3(saturate(vec3_dot(cones, vec3(4.0767417f, -3.3077116f, 0.2309699f))),
                saturate(vec3_dot(cones, vec3(-1.2684380f, 2.6097574f, -0.3413194f))),
                saturate(vec3_dot(cones, vec3(-0.0041961f, -0.7034186f, 1.7076147f))));
}

INLINE Vec3 oklab_polar(float lightness, float chroma, float hue_deg) {
    const float hue = hue_deg * RADIANS_PER_DEGREE;
    return vec3(lightness, chroma * math_cos(hue), chroma * math_sin(hue));
}
