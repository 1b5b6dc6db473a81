/* The network's lattice is square, and is hidden by reading it a little way off. Each octave moves
 * a place along the contours of a noise, which turns the ground without squeezing it. The finest
 * ones, ridged, also serve as crags. */
#include "planet/erosion/valleys_kernel.h"

#include "planet/bands/points.h"
#include "planet/bands/relief_kernel.h"

PACK_KERNEL(valleys_warp, 100) {
    const Sites *sites = &a->sites;
    Points points;
    double crags_m[PACK], room_m[PACK], kept[PACK];
    points_of_sites(sites, first, &points);
    EACH_IN_PACK (k) {
        crags_m[k] = 0;
        room_m[k] = sites->shape[SHAPE_HEIGHT][first + k] - (a->sea_m - UNTOUCHED_DEPTH_M);
    }
    const int count = pack_any(room_m) ? a->count : 0;
    for (int n = 0; n < count && pack_keeps(sites, first, 0.7 * a->octaves[n].size_m, kept); n++) {
        const WarpOctave octave = a->octaves[n];
        EACH_IN_PACK (k) {
            const Vec3d from = point_at(&points, k);
            const Swell swell = solid_swell(&octave.solid, from);
            crags_m[k] = fmad(octave.crags_m * kept[k], solid_ridge(swell.value), crags_m[k]);
            const Vec3d along = vec3d_cross(from, swell.slope);
            point_put(&points, k, vec3d_step(from, along, octave.reach * kept[k]));
        }
    }
    /* A site of the deep sea gets the same place whatever shares its pack. */
    EACH_IN_PACK (k) {
        const bool is_deep = sites->shape[SHAPE_HEIGHT][first + k] <= a->sea_m - UNTOUCHED_DEPTH_M;
        a->places.x[first + k] = is_deep ? 0 : points.x[k];
        a->places.y[first + k] = is_deep ? 0 : points.y[k];
        a->places.z[first + k] = is_deep ? 0 : points.z[k];
        a->places.crags_m[first + k] = is_deep ? 0 : crags_m[k];
    }
}
