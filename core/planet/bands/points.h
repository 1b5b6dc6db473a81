/* A pack's directions, copied so that a kernel may warp them, and the features near them. Only
 * kernels include this. */
#pragma once
#include "planet/site_pack.h"

typedef struct {
    double x[PACK], y[PACK], z[PACK];
} Points;

INLINE Vec3d point_at(const Points *points, int k) {
    return vec3d(points->x[k], points->y[k], points->z[k]);
}

INLINE void point_put(Points *points, int k, Vec3d point) {
    points->x[k] = point.x;
    points->y[k] = point.y;
    points->z[k] = point.z;
}

KERNEL_INLINE void points_of_sites(const Sites *sites, int first, Points *points) {
    EACH_IN_PACK (k) {
        point_put(points, k, site_direction(sites, first + k));
    }
}

/* The furthest that any lies from the first. */
KERNEL_INLINE double points_spread(const Points *points) {
    double most = 0;
    for (int k = 1; k < PACK; k++) {
        most = maxd(most, vec3d_chord2(point_at(points, k), point_at(points, 0)));
    }
    return sqrt(most);
}

/* False only if none lies within the chord `reach` of `middle`. */
KERNEL_INLINE bool points_near(const Points *points, double spread, Vec3d middle, double reach) {
    return vec3d_chord2(point_at(points, 0), middle) < (reach + spread) * (reach + spread);
}

/* One octave, with `cells` to the radius, whatever the blur. */
KERNEL_FUNCTION void points_noise(const Points *points, uint32_t seed, double cells,
                                  double *noise) {
    const Solid solid = solid_new(seed, cells);
    EACH_IN_PACK (k) {
        noise[k] = solid_noise(&solid, point_at(points, k));
    }
}

/* As pack_octaves, at the points in place of the sites' own directions. */
KERNEL_FUNCTION void points_octaves(const Sites *sites, int first, const Points *points,
                                    OctaveSum octaves, double *sum) {
    double size_m = octaves.feature_m;
    double height = 1;
    double kept[PACK];
    double noise[PACK];
    EACH_IN_PACK (k) {
        sum[k] = 0;
    }
    for (int n = 0; n < octaves.count && pack_keeps(sites, first, size_m, kept); n++) {
        points_noise(points, hash1(octaves.seed, n), octaves.radius_m / size_m, noise);
        EACH_IN_PACK (k) {
            sum[k] = fmad(height * kept[k], noise[k], sum[k]);
        }
        size_m *= 1 / OCTAVE_STEP;
        height *= octaves.gain;
    }
}

/* The first has cells of `size` radii. */
INLINE OctaveSum octaves_from(uint32_t seed, double radius_m, double size, int count, double gain) {
    const OctaveSum octaves = {radius_m, size * radius_m, gain, count, seed};
    return octaves;
}

/* 1 at 0, and level as it reaches 0 at -1 and 1. */
INLINE double hump(double t) {
    const double rest = maxd(fmad(-t, t, 1), 0);
    return rest * rest;
}

/* |value|, rounded off within about `width` of 0. */
INLINE double rounded_abs(double value, double width) {
    return sqrt(fmad(value, value, width * width));
}
