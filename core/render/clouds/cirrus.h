/* The high layer: a shell with no thickness, of streaks that the wind draws out or of flocks of
 * small heaps. Valid as C and as CUDA. */
#pragma once
#include "math/noise.h"
#include "render/clouds/deck_light.h"
#include "render/clouds/mist.h"
#include "render/surface.h"

#define CIRRUS_PATCH_M 16e3f /* the size of the patches that it comes in */
#define CIRRUS_HEAP_M 330.f  /* and of the heaps in a flock */

/* Half of the light that it stops goes on so nearly straight that it still casts shadows. */
#define CIRRUS_SHADING 0.5f

typedef struct {
    float depth; /* optical, of its thicker parts; 0 if there is no such layer */
    float height_m;
    float bias, form;
    float wind_x, wind_y; /* of unit length */
    float blown;          /* in patches */
    uint32_t seed;
    Vec3 origin_m; /* of world space, on a planet's map */
} Cirrus;

/* A place in the layer, downwind and across, and the width of a filter. All are in patches. */
typedef struct {
    float x, y, width;
} CirrusSpot;

/* Noise with so many features along a patch and across it. */
INLINE float cirrus_noise(const Cirrus *cirrus, CirrusSpot spot, float along, float across) {
    const float kept = texture_kept(spot.width * across);
    return kept > 0 ? kept * noise_perlin(cirrus->seed + (uint32_t)(int)(8 * across),
                                          clampf(spot.x * along, -1e8f, 1e8f),
                                          clampf(spot.y * across, -1e8f, 1e8f))
                    : 0;
}

/* Ice falls through winds that differ, so fibres bend, and finer ones fan out from coarser. */
INLINE float cirrus_streaks(const Cirrus *cirrus, CirrusSpot spot, float patch) {
    spot.y += 0.42f * cirrus_noise(cirrus, spot, 0.8f, 0.6f) +
              0.09f * cirrus_noise(cirrus, spot, 2.6f, 1.9f);
    float fibres = 0;
    float along = 0.8f;
    float across = 4.3f;
    float gain = 0.6f;
    for (int n = 0; n < 6; n++) {
        const float noise = cirrus_noise(cirrus, spot, along, across);
        fibres = fmaf(gain, noise, fibres);
        spot.y += 0.35f * noise / across + 0.05f * spot.x;
        along *= 2.4f;
        across *= 2.15f;
        gain *= 0.72f;
    }
    const float amount = maxf(minf(patch, 0.25f + 0.2f * patch) + 0.3f + fibres, 0);
    return amount * amount * amount / (0.3f + 0.5f * amount);
}

/* Heaps stand in rolls across the wind, on a veil. */
INLINE float cirrus_flocks(const Cirrus *cirrus, const Textures *textures, CirrusSpot spot,
                           float patch) {
    const float heaps_a_patch = CIRRUS_PATCH_M / CIRRUS_HEAP_M;
    const float ragged = cirrus_noise(cirrus, spot, 5.1f, 5.1f);
    spot.x += 0.02f * ragged;
    const float rolls = cirrus_noise(cirrus, spot, 21, 7);
    const Vec3 at = vec3_scale(vec3(spot.x + 0.2f * spot.y, 0.8f * spot.y - 0.2f * spot.x,
                                    0.23f * spot.x + 0.31f * spot.y + 0.1f * cirrus->blown),
                               heaps_a_patch / BILLOWS_A_PERIOD);
    const float coarseness = spot.width * heaps_a_patch;
    const float kept = texture_kept(coarseness);
    const float heaps =
        kept * block_at(textures->billows, at) +
        0.45f * texture_kept(4 * coarseness) * block_at(textures->billows, vec3_scale(at, 4.3f));
    const float level = patch + 0.3f * ragged;
    const float amount = maxf(minf(1.3f * level, 0.1f + 0.3f * level) + 0.22f + 0.06f * (1 - kept) +
                                  0.5f * heaps + 0.35f * rolls,
                              0);
    return 2.5f * amount * amount + 0.03f * saturate(2 * level + 0.5f);
}

/* The optical depth straight through it. */
INLINE float cirrus_depth(const Cirrus *cirrus, const Textures *textures, Vec3 at_m, float radius_m,
                          float width_m) {
    const bool on_planet = textures->systems.samples;
    const float scale = (on_planet ? 1 : 1 - 0.5f * at_m.z / radius_m) / CIRRUS_PATCH_M;
    const float bias =
        on_planet ? fmaf(0.5f, systems_at(&textures->systems, at_m), cirrus->bias) : cirrus->bias;
    at_m = on_planet ? vec3_add(cirrus->origin_m, systems_map_m(&textures->systems, at_m)) : at_m;
    const CirrusSpot spot = {
        (at_m.x * cirrus->wind_x + at_m.y * cirrus->wind_y) * scale - cirrus->blown,
        (at_m.y * cirrus->wind_x - at_m.x * cirrus->wind_y) * scale, width_m / CIRRUS_PATCH_M};
    const float patch = bias + 0.45f * cirrus_noise(cirrus, spot, 0.11f, 0.17f) +
                        0.75f * cirrus_noise(cirrus, spot, 0.6f, 1.1f) +
                        0.4f * cirrus_noise(cirrus, spot, 1.7f, 2.4f);
    const float fringe = smoothstep(-0.45f, 0, patch);
    if (fringe <= 0) {
        return 0;
    }
    const float streaks = cirrus->form < 1 ? cirrus_streaks(cirrus, spot, patch) : 0;
    const float flocks = cirrus->form > 0 ? cirrus_flocks(cirrus, textures, spot, patch) : 0;
    return cirrus->depth * fringe * mix(streaks, flocks, cirrus->form);
}

/* The path through it for each unit of its thickness. It is not so flat as to have no limit. */
INLINE float cirrus_slant(float rise) {
    return 1.02f / length2(rise, 0.2f);
}

/* Where a beam crosses it, at that distance. */
INLINE Mist cirrus_mist(const Cirrus *cirrus, const Textures *textures, const Lighting *lighting,
                        const Beam *beam, float distance_m, bool is_rough) {
    const Place place = lighting_place(lighting, ray_at(beam_ray(beam), distance_m));
    const float rise = vec3_dot(place.up, beam->direction);
    const float width_m =
        (is_rough ? 3 : 1.3f) * beam_width_m(beam, distance_m) / sqrtf(maxf(fabsf(rise), 0.01f));
    const float depth = cirrus_depth(cirrus, textures, place.at_m, lighting->radius_m, width_m);
    Mist mist = mist_none();
    if (depth <= 0) {
        return mist;
    }
    /* Heaps shade each other's far sides. */
    float shading = depth;
    if (cirrus->form > 0 && !is_rough) {
        const Vec3 sunward_m = vec3_step(place.at_m, lighting->key.toward, 0.25f * CIRRUS_HEAP_M);
        shading = mix(depth, cirrus_depth(cirrus, textures, sunward_m, lighting->radius_m, width_m),
                      0.8f);
    }
    const DropletPhase phase = droplet_phase(vec3_dot(beam->direction, lighting->key.toward));
    const float lit =
        math_exp(-0.4f * shading * cirrus_slant(vec3_dot(place.up, lighting->key.toward)));
    const float key = phase.once * lit + phase.often * mix(0.25f, 1, lit) * (0.7f / MATH_PI);
    mist.clear = math_exp(-minf(depth * cirrus_slant(rise), 30));
    mist.distance_m = distance_m;
    mist.light =
        vec3_scale(vec3_step(vec3_scale(lighting_sky_clear(lighting, place, place.up), 0.9f),
                             lighting_key_clear(lighting, place), key),
                   1 - mist.clear);
    return mist;
}
