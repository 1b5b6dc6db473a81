/* The network's lattice is square, and is hidden by reading it a little way off. Each octave moves
 * a place along the contours of a noise, which turns the ground without squeezing it. The finest
 * ones, ridged, also serve as crags. */
#include "planet/erosion/valleys_kernel.h"

#include "planet/bands/relief_kernel.h"
#include "planet/site_pack.h"

PACK_KERNEL(valleys_warp, 100) {
    const Sites *sites = &a->sites;
    double x[PACK], y[PACK], z[PACK], crags_m[PACK], kept[PACK];
    EACH_IN_PACK (k) {
        x[k] = sites->x[first + k];
        y[k] = sites->y[first + k];
        z[k] = sites->z[first + k];
        crags_m[k] = 0;
        kept[k] = sites->shape[SHAPE_HEIGHT][first + k] - (a->sea_m - UNTOUCHED_DEPTH_M);
    }
    const int count = pack_any(kept) ? a->count : 0;
    for (int n = 0; n < count && pack_keeps(sites, first, 0.7 * a->octaves[n].size_m, kept); n++) {
        const WarpOctave octave = a->octaves[n];
        EACH_IN_PACK (k) {
            const Vec3d from = vec3d(x[k], y[k], z[k]);
            const Swell swell = solid_swell(&octave.solid, from);
            crags_m[k] = fmad(octave.crags_m * kept[k], solid_ridge(swell.value), crags_m[k]);
            const Vec3d along = vec3d_cross(from, swell.slope);
            const Vec3d to = vec3d_step(from, along, octave.reach * kept[k]);
            x[k] = to.x;
            y[k] = to.y;
            z[k] = to.z;
        }
    }
    /* A site of the deep sea gets the same place whatever shares its pack. */
    EACH_IN_PACK (k) {
        const bool is_deep = sites->shape[SHAPE_HEIGHT][first + k] <= a->sea_m - UNTOUCHED_DEPTH_M;
        a->places.x[first + k] = is_deep ? 0 : x[k];
        a->places.y[first + k] = is_deep ? 0 : y[k];
        a->places.crags_m[first + k] = is_deep ? 0 : crags_m[k];
        a->places.z[first + k] = is_deep ? 0 : z[k];
    }
}
