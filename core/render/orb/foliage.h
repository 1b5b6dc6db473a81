/* A tile's colours and slopes are those of a plan, and so run down a tree's side in streaks. Solid
 * noise breaks them up into boughs, with dark gaps between. Valid as C and as CUDA. */
#pragma once
#include "planet/solid_noise.h"

typedef struct {
    float shade; /* scales the albedo, and has a mean of 1 */
    Vec3d lean;  /* to add to the normal, in the planet's axes */
} Foliage;

/* At a place on trees that stand `trees_m` high, for a beam that is `width_m` wide there. */
INLINE Foliage foliage_at(Vec3d at_m, double radius_m, float trees_m, float width_m) {
    enum { OCTAVES = 5 };
    const float leafy = smoothstep(0.4f, 1.6f, trees_m);
    const Vec3d place = vec3d_scale(at_m, 1 / radius_m);
    Foliage foliage = {1, {0, 0, 0}};
    float size_m = 1.8f;
    for (int n = 0; n < OCTAVES && leafy > 0 && size_m > width_m; n++) {
        const float kept = leafy * smoothstep(1, 3, size_m / width_m);
        const Solid solid = solid_new((uint32_t)n, radius_m / (double)size_m);
        const Swell swell = solid_swell(&solid, place);
        foliage.shade *= fmaf(kept, clampf(1.3f * (float)swell.value, -0.7f, 0.7f), 1);
        foliage.lean = vec3d_step(foliage.lean, swell.slope, -0.27 * (double)kept);
        size_m *= 0.42f;
    }
    return foliage;
}

/* Scales the albedo of a bough that lies so far under a tree's hull. The outer ones are lighter
 * and the deep ones darker, by amounts chosen by eye. */
INLINE float foliage_dimming(float under_m) {
    return (1 + 0.9f * saturate(under_m)) / fmaf(0.025f * under_m, under_m, 1);
}
