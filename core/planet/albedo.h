/* The colour of a finished site, for maps and pictures alike. Valid as C and as CUDA. */
#pragma once
#include "planet/sites.h"

/* The share that is bare, on ground of that rise over run. */
INLINE float site_bareness(const Sites *sites, int i, float slope) {
    const float repose = sites->cover[SITE_REPOSE][i];
    return mix(smoothstep(0.85f * repose, 1.25f * repose + 0.01f, slope), 1,
               sites->cover[SITE_ROCK][i]);
}

/* Of the ground, as if it were dry. */
INLINE Vec3 site_albedo(const Sites *sites, int i, float slope) {
    return vec3_mix(site_color(sites, SITE_SOIL, i), site_color(sites, SITE_STONE, i),
                    site_bareness(sites, i, slope));
}

/* Below 0 on dry land. */
INLINE float site_depth_m(const Sites *sites, int i) {
    return (float)(sites->shape[SHAPE_WATER][i] - sites->shape[SHAPE_HEIGHT][i]);
}

/* No bed under water is bluer than this. What is bluer stands for ice that floats over it. */
#define BLUEST_BED 0.5f
#define SEA_ICE_BLUE 0.85f

INLINE Vec3 bed_under_ice(Vec3 bed, float share) {
    return vec3(bed.x, bed.y,
                mix(mix(bed.z, BLUEST_BED, saturate(20 * share)), SEA_ICE_BLUE, share));
}

/* The share of the water over that bed which is ice. */
INLINE float water_frozen(Vec3 bed) {
    return saturate((bed.z - BLUEST_BED) * (1 / (SEA_ICE_BLUE - BLUEST_BED)));
}

/* What comes back up through water over a bed of that albedo. Red is lost first, and then the bed;
 * the green of a shelf's silt and plankton gives way to the blue of the open ocean. */
INLINE Vec3 water_albedo(Vec3 bed, float depth_m) {
    const Vec3 extinction = {0.62f, 0.15f, 0.13f}; /* per metre of depth, down and up */
    const Vec3 shelf = {0.005f, 0.024f, 0.036f};
    const Vec3 deep = {0.0018f, 0.0075f, 0.026f};
    depth_m = maxf(depth_m, 0);
    const Vec3 own = vec3_mix(shelf, deep, depth_m / (depth_m + 55));
    const Vec3 through = vec3_exp(vec3_scale(extinction, -minf(depth_m, 100)));
    const Vec3 open = vec3_add(own, vec3_mul(through, vec3_sub(vec3_scale(bed, 0.6f), own)));
    return vec3_mix(open, vec3(0.76f, 0.8f, SEA_ICE_BLUE), water_frozen(bed));
}

/* The depth that stands for a river too narrow to show. */
#define NARROW_WATER_M 4.0f
