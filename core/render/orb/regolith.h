/* How dust that no air has packed reflects: the lunar-Lambert law, which draws a flat full moon,
 * times a phase function with an opposition surge. The phase function is fitted so that a half moon
 * gives 0.09 of a full one's light. Valid as C and as CUDA. */
#pragma once
#include "math/vector.h"

/* Stands for the cosine to the light in Lambert's law. The three are of unit length. */
INLINE float regolith_facing(Vec3 normal, Vec3 to_light, Vec3 to_eye) {
    const float surge = 0.4f;
    const float surge_width = 0.07f;
    const float lit = maxf(vec3_dot(normal, to_light), 0);
    const float seen = maxf(vec3_dot(normal, to_eye), 0.03f);
    const float apart = vec3_length(vec3_sub(to_light, to_eye));
    const float together = vec3_length(vec3_add(to_light, to_eye));
    const float phase = 2 * math_atan2(apart, together);
    const float flatness = math_exp(phase * (-3 / MATH_PI));
    const float opposition = surge_width * together / fmaf(surge_width, together, apart);
    return mix(lit, 2 * lit / (lit + seen), flatness) * 1.3f * math_exp(-0.62f * phase) *
           fmaf(surge, opposition, 1);
}
