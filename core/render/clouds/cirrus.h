/* The high layer: a shell with no thickness, of streaks that the wind draws out or of flocks of
 * small heaps. Valid as C and as CUDA. */
#pragma once
#include "render/clouds/deck_light.h"
#include "render/clouds/mist.h"
#include "render/surface.h"

#define CIRRUS_PATCHES_M 9e4f /* the period of the patches that it comes in */
#define CIRRUS_FLOCK_M 2200.f /* and of the heaps in them */

/* Half of the light that it stops goes on so nearly straight that it still casts shadows. */
#define CIRRUS_SHADING 0.5f

/* It holds floats alone. */
typedef struct {
    float depth; /* optical, of its thicker parts; 0 if there is no such layer */
    float height_m;
    float bias, form;
    float wind_x, wind_y; /* of unit length */
    Vec3 shift;           /* by seed and time, in periods of the patches */
} Cirrus;

/* `size` is a texture's largest feature, in the same unit as `width`. */
INLINE float cirrus_fractal(const Textures *textures, float x, float y, float width, float size) {
    const float kept = texture_kept(width / size);
    return kept > 0 ? kept * sheet_at(textures->fractal, x, y) : 0;
}

/* The optical depth straight through it. */
INLINE float cirrus_depth(const Cirrus *cirrus, const Textures *textures, Vec3 at_m, float radius_m,
                          float width_m) {
    const float scale = (1 - 0.5f * at_m.z / radius_m) / CIRRUS_PATCHES_M;
    const float x = (at_m.x * cirrus->wind_x + at_m.y * cirrus->wind_y) * scale + cirrus->shift.x;
    const float y = (at_m.y * cirrus->wind_x - at_m.x * cirrus->wind_y) * scale + cirrus->shift.y;
    const float width = width_m / CIRRUS_PATCHES_M;
    const float patch = cirrus->bias +
                        0.9f * cirrus_fractal(textures, 0.7f * x, 1.3f * y, width, 0.2f) +
                        0.45f * sheet_at(textures->fractal, 0.083f * (x + y), 0.083f * (y - x));
    if (patch < -0.6f) {
        return 0;
    }
    float streaks = 0;
    if (cirrus->form < 1) {
        /* Slow swirls bend the fibres. */
        const float swirl =
            block_at(textures->billows, vec3(0.41f * x, 0.53f * y, cirrus->shift.z));
        const float bent = y + 0.07f * swirl + 0.012f * patch;
        const float fibres = 0.55f * cirrus_fractal(textures, 0.9f * x, 7.3f * bent, width, 0.02f) +
                             0.3f * cirrus_fractal(textures, 5.1f * x + 3 * bent,
                                                   23 * (bent + 0.15f * x), width, 0.006f) +
                             0.15f * cirrus_fractal(textures, 31 * x, 43 * bent, width, 0.003f);
        const float amount = maxf(patch + 0.12f + fibres, 0);
        streaks = 1.5f * amount * amount / (0.35f + amount);
    }
    float flocks = 0;
    if (cirrus->form > 0) {
        const float per_flock = CIRRUS_PATCHES_M / CIRRUS_FLOCK_M;
        const Vec3 at = vec3(per_flock * (0.95f * x + 0.2f * y), per_flock * (0.7f * y - 0.2f * x),
                             per_flock * (0.23f * x + 0.31f * y) + cirrus->shift.z);
        const float coarseness = width_m * (BILLOWS_A_PERIOD / CIRRUS_FLOCK_M);
        const float kept = texture_kept(0.7f * coarseness);
        const float heaps = kept * block_at(textures->billows, at) +
                            0.4f * texture_kept(3 * coarseness) *
                                block_at(textures->billows, vec3_scale(at, 4.3f)) +
                            0.5f * cirrus_fractal(textures, 13 * x, 5 * y, width, 0.015f);
        flocks = smoothstep(-0.25f * (1 - kept), 0.75f,
                            minf(1.5f * patch, 0.25f + 0.3f * patch) + 0.6f * heaps);
    }
    return cirrus->depth * mix(streaks, flocks, cirrus->form) * smoothstep(-0.6f, -0.3f, patch);
}

/* The path through it for each unit of its thickness. It is not so flat as to have no limit. */
INLINE float cirrus_slant(float rise) {
    return 1.02f / length2(rise, 0.2f);
}

/* Where a beam crosses it, at that distance. */
INLINE Mist cirrus_mist(const Cirrus *cirrus, const Textures *textures, const Lighting *lighting,
                        const Beam *beam, float distance_m) {
    const Place place = lighting_place(lighting, ray_at(beam_ray(beam), distance_m));
    const float rise = vec3_dot(place.up, beam->direction);
    const float width_m = beam_width_m(beam, distance_m) / sqrtf(maxf(fabsf(rise), 0.01f));
    const float depth = cirrus_depth(cirrus, textures, place.at_m, lighting->radius_m, width_m);
    Mist mist = mist_none();
    if (depth <= 0) {
        return mist;
    }
    /* Heaps shade each other's far sides. */
    float shading = depth;
    if (cirrus->form > 0) {
        const Vec3 sunward_m = vec3_step(place.at_m, lighting->key.toward, 0.04f * CIRRUS_FLOCK_M);
        shading = mix(depth, cirrus_depth(cirrus, textures, sunward_m, lighting->radius_m, width_m),
                      0.8f);
    }
    const DropletPhase phase = droplet_phase(vec3_dot(beam->direction, lighting->key.toward));
    const float lit =
        math_exp(-0.22f * shading * cirrus_slant(vec3_dot(place.up, lighting->key.toward)));
    const float key = phase.once * lit + phase.often * mix(0.3f, 1, lit) * (0.8f / MATH_PI);
    mist.clear = math_exp(-minf(depth * cirrus_slant(rise), 30));
    mist.distance_m = distance_m;
    mist.light =
        vec3_scale(vec3_step(vec3_scale(lighting_sky_clear(lighting, place, place.up), 0.9f),
                             lighting_key_clear(lighting, place), key),
                   1 - mist.clear);
    return mist;
}
