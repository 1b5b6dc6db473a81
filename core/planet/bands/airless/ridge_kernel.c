/* A chain of massifs along the equator, with straight flanks, and highest on the leading side. */
#include "planet/bands/airless/ice_kernel.h"
#include "planet/bands/points.h"

PACK_KERNEL(band_ridge, 10) {
    const Sites *sites = &a->sites;
    const double width = mind(3.6 * a->height_m / a->radius_m, 0.3);
    Points points;
    double room[PACK], peaks[PACK];
    EACH_IN_PACK (k) {
        room[k] = 1 - fabs(sites->z[first + k]) / (1.6 * width);
    }
    if (!pack_any(room)) {
        return;
    }
    points_of_sites(sites, first, &points);
    points_octaves(sites, first, &points, octaves_from(a->seed, a->radius_m, 0.16, 5, 0.55), peaks);
    EACH_IN_PACK (k) {
        const double off = rounded_abs(fmad(points.z[k], 1 / width, 0.12 * peaks[k]), 0.04);
        const double stature = eased(fmad(points.y[k], -0.7, fmad(0.6, peaks[k], 0.45)));
        const double flank = smooth_maxd(stature * fmad(0.3, peaks[k], 1) - off, 0, 0.3);
        const double foot =
            eased(4 * room[k]) * site_keeps(sites, first + k, 2 * width * a->radius_m);
        sites->shape[SHAPE_HEIGHT][first + k] += a->height_m * foot * flank;
    }
}
