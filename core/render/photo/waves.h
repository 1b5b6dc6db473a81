/* Wind waves, as slopes alone. Each short octave of their spectrum holds the same share of the mean
 * square slope, whose total is Cox and Munk's (1954). Octaves too small for a beam become
 * roughness. Valid as C and as CUDA. */
#pragma once
#include "math/noise.h"
#include "math/vector.h"

enum { WAVE_OCTAVES = 10 };

typedef struct {
    float wind_m_s;
    float east, north; /* the way that it blows */
    float time_s;
    Vec3 origin_m; /* of world space, on the water */
} Wind;

typedef struct {
    float east, north;
    float unseen; /* the mean square slope that is left out */
} WaveSlope;

/* The slope of gradient noise, of deviation about 1 in each direction. */
INLINE WaveSlope wave_noise(uint32_t seed, float x, float y) {
    const NoiseAxis u = noise_axis(clampf(x, -1e8f, 1e8f), seed, HASH_STEP_X);
    const NoiseAxis v = noise_axis(clampf(y, -1e8f, 1e8f), 0, HASH_STEP_Y);
    const float step = 1.0f / 64;
    const NoiseAxis further_u = {u.before, u.after, u.t + step};
    const NoiseAxis further_v = {v.before, v.after, v.t + step};
    const float here = noise_between(u, v);
    const WaveSlope slope = {(noise_between(further_u, v) - here) * (1.1f / step),
                             (noise_between(u, further_v) - here) * (1.1f / step), 0};
    return slope;
}

/* Gusts and slicks: streaks along the wind, in which the mean square slope is so many times usual.
 */
INLINE float waves_gust(float along_m, float across_m, float footprint_m) {
    float sum = 0;
    float size_m = 1900;
    for (int octave = 0; octave < 4; octave++) {
        sum += saturate(size_m / footprint_m - 1) *
               noise_perlin(hash1(11, octave), clampf(0.45f * along_m / size_m + 0.3f, -1e8f, 1e8f),
                            clampf(across_m / size_m + 0.6f * sum, -1e8f, 1e8f)) *
               (1 - 0.2f * (float)octave);
        size_m *= 0.31f;
    }
    return math_exp(1.1f * sum);
}

INLINE WaveSlope waves_at(const Wind *wind, Vec3 at_m, float fetch, float footprint_m) {
    const float gravity = 9.81f;
    at_m = vec3_add(at_m, wind->origin_m);
    const float along_m = at_m.x * wind->east + at_m.y * wind->north;
    const float across_m = at_m.y * wind->east - at_m.x * wind->north;
    /* Their line does not reach down to a calm. */
    const float usual = (0.003f + 0.00512f * wind->wind_m_s) * smoothstep(0, 3, wind->wind_m_s);
    const float gust =
        waves_gust(along_m - 0.3f * wind->wind_m_s * wind->time_s, across_m, footprint_m);
    const float total = usual * fetch * sqrtf(fetch) * mix(gust * gust, gust, fetch);
    const float each = sqrtf(0.5f * total / WAVE_OCTAVES);
    float length_m = fetch * (14 + 1.2f * wind->wind_m_s * wind->wind_m_s);
    WaveSlope sum = {0, 0, total};
    for (int octave = 0; octave < WAVE_OCTAVES && length_m > 0.7f * footprint_m; octave++) {
        /* The longest waves, past the spectrum's peak, are gentler. */
        const float fade =
            saturate(length_m / footprint_m - 0.7f) * minf(0.3f + 0.17f * (float)octave, 1);
        const float veer = (octave & 1 ? 0.075f : -0.06f) * (float)(octave + 1);
        const float ahead = sqrtf(1 - veer * veer);
        const float travel_m = sqrtf(gravity * length_m / MATH_PI) * wind->time_s;
        const float crest = mix(0.35f, 0.7f, (float)octave / WAVE_OCTAVES);
        const WaveSlope slope =
            wave_noise(hash1(7, octave), (ahead * along_m + veer * across_m - travel_m) / length_m,
                       crest * (ahead * across_m - veer * along_m) / length_m);
        const float along = 1.4f * fade * each * (ahead * slope.east - veer * crest * slope.north);
        const float across = 1.4f * fade * each * (veer * slope.east + ahead * crest * slope.north);
        sum.east += along * wind->east - across * wind->north;
        sum.north += along * wind->north + across * wind->east;
        sum.unseen -= 2 * fade * fade * each * each;
        length_m *= 0.5f;
    }
    return sum;
}
