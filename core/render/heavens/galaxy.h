/* The Milky Way: the light of stars too faint to draw, behind lanes of dust. Valid as C and as
 * CUDA. Directions are galactic: x is towards the centre, and z towards the north pole.
 *
 *   luminance = (disc + bulge + star clouds) × (near share + far share × e^-dust)
 *
 * The bulge, the chief clouds and the chief rifts are where the real ones are, and noise tears
 * them. The brightest cloud has about 0.001 cd/m², and the poles a fiftieth of that. */
#pragma once
#include "math/noise.h"
#include "math/vector.h"

enum { GALAXY_OCTAVES = 8, GALAXY_CLOUDS = 11, GALAXY_RIFTS = 9 };

typedef struct {
    Vec3 luminance;
    float clear; /* the share of a faint star's light that the dust lets by */
} GalaxyLight;

/* An oval patch, in degrees. Its middle climbs by `lean` in each degree of longitude. */
typedef struct {
    float longitude, latitude, length, height, lean, amount;
} GalaxyPatch;

INLINE float galaxy_patch(GalaxyPatch patch, float longitude, float latitude) {
    const float along = longitude - patch.longitude;
    const float x = along / patch.length;
    const float y = (latitude - patch.latitude - patch.lean * along) / patch.height;
    const float bump = maxf(1 - x * x - y * y, 0);
    return patch.amount * bump * bump * bump;
}

/* Octaves from `period` cells round the galaxy, as far as a beam of that width resolves them. */
INLINE float galaxy_noise(uint32_t seed, float longitude, float latitude, int period, float gain,
                          int octaves, float width_deg) {
    float sum = 0;
    float weight = 1;
    for (int n = 0; n < octaves && (float)period * width_deg < 180; n++) {
        const float cells = (float)period / 360;
        const float shear = n & 1 ? 0.45f : -0.45f;
        const NoiseAxis x = noise_axis_periodic((longitude + shear * latitude + 360) * cells,
                                                hash1(seed, n), HASH_STEP_X, period);
        const NoiseAxis y = noise_axis(1.3f * latitude * cells + 0.37f * (float)n, 0, HASH_STEP_Y);
        sum += weight * smoothstep(0.5f, 0.25f, cells * width_deg) * noise_between(x, y);
        period = 2 * period + 1;
        weight *= gain;
    }
    return sum;
}

/* Stars crowd to the plane by this, which is 1 there; its mean over the sky is GALAXY_CROWD. */
#define GALAXY_CROWD 0.3956f

INLINE float galaxy_crowding(float z) {
    return (1 + 5 / (1 + 25 * z * z)) * (1.0f / 6);
}

/* In 0.0001 cd/m²: those of Sagittarius, Scutum, Cygnus, Norma, Carina and others, then the clouds
 * of Magellan and the galaxy in Andromeda. */
INLINE float galaxy_clouds(float longitude, float latitude) {
    const GalaxyPatch clouds[GALAXY_CLOUDS] = {{2, -4.5f, 8, 5, 0, 6},
                                               {12, -1, 3, 1.8f, 0, 7},
                                               {27, -3, 6, 4.5f, 0, 4.5f},
                                               {70, 2, 18, 6, 0, 2.8f},
                                               {-31, -2.5f, 9, 5, 0, 3},
                                               {-70, -1, 15, 5, 0, 3.5f},
                                               {100, -2, 22, 7, 0, 1},
                                               {47, -3.5f, 14, 6, 0, 1.2f},
                                               {-79.5f, -33, 5.5f, 4, 0.2f, 4.5f},
                                               {-57.2f, -44.3f, 3.5f, 2, -0.3f, 3.5f},
                                               {121.2f, -21.6f, 1.3f, 0.7f, -0.9f, 5}};
    float sum = 0;
    UNROLL
    for (int n = 0; n < GALAXY_CLOUDS; n++) {
        sum += galaxy_patch(clouds[n], longitude, latitude);
    }
    return sum;
}

/* Optical depths: the Great Rift in three parts, the Pipe, the lanes of Ophiuchus, the Coalsack,
 * and the clouds of Cygnus, Lupus and Taurus. */
INLINE float galaxy_rifts(float longitude, float latitude) {
    const GalaxyPatch rifts[GALAXY_RIFTS] = {
        {26, 4, 20, 8, -0.15f, 3},    {52, 0.5f, 22, 3.5f, -0.06f, 1.8f},
        {77, -1, 15, 4, 0, 2},        {0, 5, 7, 3.5f, 0.4f, 1.3f},
        {-2, 14, 11, 6, -0.6f, 1.5f}, {-57.5f, -0.8f, 4.5f, 4, 0, 3},
        {93, 3, 5, 7, 0, 2},          {-22, 5, 16, 5, 0.3f, 0.9f},
        {165, -13, 15, 9, 0, 1.2f}};
    float sum = 0;
    UNROLL
    for (int n = 0; n < GALAXY_RIFTS; n++) {
        sum += galaxy_patch(rifts[n], longitude, latitude);
    }
    return sum;
}

INLINE GalaxyLight galaxy_light(Vec3 direction, float width) {
    const float unit_cd_m2 = 1e-4f;
    const float farthest_deg = 48;
    const float z2 = direction.z * direction.z;
    GalaxyLight light = {vec3_all(unit_cd_m2 * 0.4f / (1 + 4 * z2)), 1};
    const float latitude = math_asin(clampf(direction.z, -1, 1)) / RADIANS_PER_DEGREE;
    if (fabsf(latitude) >= farthest_deg) {
        return light;
    }
    const float longitude = math_atan2(direction.y, direction.x) / RADIANS_PER_DEGREE;
    const float width_deg = width / RADIANS_PER_DEGREE;
    const float l = longitude + 2.2f * galaxy_noise(1, longitude, latitude, 47, 0.7f, 2, width_deg);
    const float b = latitude + 1.5f * galaxy_noise(2, longitude, latitude, 41, 0.7f, 2, width_deg);
    const float banded = smoothstep(farthest_deg, 20, fabsf(latitude));
    const float inward = 0.5f + 0.5f * direction.x / sqrtf(1 - z2);
    const float thin = 1 / (1 + b * b * (1.0f / 90));
    const float disc = (1.4f + 3.6f * inward * inward * inward) * thin * thin * banded;
    const float round = 1 / (1 + longitude * longitude * (1.0f / 300) + latitude * latitude / 190);
    const float bulge = 9 * round * round * round * banded;
    const float lumps = 1 + 0.3f * galaxy_noise(3, longitude, latitude, 71, 0.8f, 5, width_deg);

    const float lane = 1 / (1 + (b - 0.4f) * (b - 0.4f) * (1.0f / 9));
    const float gathered =
        galaxy_rifts(l, b) + (0.45f + 1.5f * inward * inward) * lane * lane + 0.3f * thin * banded;
    const float torn = galaxy_noise(4, mix(longitude, l, 0.25f), mix(latitude, b, 0.25f), 53, 0.8f,
                                    GALAXY_OCTAVES, width_deg);
    const float dust = minf(gathered * math_exp(1.5f * torn), 20);
    const Vec3 through =
        vec3_mix(vec3_exp(vec3_scale(vec3(0.82f, 1, 1.25f), -dust)), vec3_all(1), 0.09f);

    const Vec3 tint = vec3_mix(vec3(0.93f, 1, 1.17f), vec3(1.13f, 0.98f, 0.8f), inward * inward);
    const Vec3 stars = vec3_step(vec3_scale(tint, lumps * (disc + galaxy_clouds(l, b))),
                                 vec3(1.25f, 0.96f, 0.66f), bulge);
    light.luminance = vec3_step(light.luminance, vec3_mul(stars, through), unit_cd_m2);
    light.clear = mix(through.y, 1, 0.25f);
    return light;
}
