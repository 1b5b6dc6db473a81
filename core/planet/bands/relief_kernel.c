/* height += Σ h_n × mix(noise_n, mean |noise| - |noise_n|, ridges) / (1 + damping |s_n|²)
 *
 * s_n is the slope of the octaves before n, so steep flanks are smooth and the detail gathers on
 * crests and floors. Each octave is also read a little way along the gradient of the last, which
 * bends its forms and hides its lattice. */
#include "planet/bands/relief_kernel.h"

#include "planet/site_pack.h"

#define WARP_CELLS 0.12
#define YOUNG_SHARE 0.15 /* of its hills, that a new plain has */

/* A young range is as rough as an old one. */
KERNEL_INLINE double hill_share(double rugged, double age) {
    return rugged * sqrt(rugged) * mixd(mixd(YOUNG_SHARE, 1, age), 1, rugged * rugged);
}

PACK_KERNEL(band_relief, 200) {
    const Sites *sites = &a->sites;
    double share[PACK], ridged[PACK], kept[PACK], sum_m[PACK];
    double slope[3][PACK], warp[3][PACK];
    EACH_IN_PACK (k) {
        const double rugged = saturated(sites->shape[SHAPE_RUGGED][first + k]);
        share[k] = hill_share(rugged, saturated(sites->shape[SHAPE_AGE][first + k]));
        ridged[k] = a->ridges * smoothstepd(0.25, 0.8, rugged);
        sum_m[k] = 0;
        slope[0][k] = slope[1][k] = slope[2][k] = 0;
        warp[0][k] = warp[1][k] = warp[2][k] = 0;
    }
    for (int n = 0; n < a->count && pack_keeps(sites, first, a->octaves[n].size_m, kept); n++) {
        const ReliefOctave octave = a->octaves[n];
        const double bend = WARP_CELLS / octave.solid.cells;
        const double per_m = 1 / octave.size_m;
        EACH_IN_PACK (k) {
            const Vec3d up = site_direction(sites, first + k);
            const Swell swell =
                solid_swell(&octave.solid, vec3d_step(up, vec3d(warp[0][k], warp[1][k], warp[2][k]),
                                                      mind(bend, 0.01)));
            const Vec3d along = vec3d_step(swell.slope, up, -vec3d_dot(swell.slope, up));
            const Vec3d before = vec3d(slope[0][k], slope[1][k], slope[2][k]);
            const double height_m =
                octave.height_m * share[k] / fmad(a->damping, vec3d_dot(before, before), 1);
            const double form = mixd(swell.value, solid_ridge(swell.value), ridged[k]);
            sum_m[k] = fmad(height_m * kept[k], form, sum_m[k]);
            slope[0][k] = fmad(height_m * per_m, along.x, before.x);
            slope[1][k] = fmad(height_m * per_m, along.y, before.y);
            slope[2][k] = fmad(height_m * per_m, along.z, before.z);
            warp[0][k] = along.x;
            warp[1][k] = along.y;
            warp[2][k] = along.z;
        }
    }
    EACH_IN_PACK (k) {
        sites->shape[SHAPE_HEIGHT][first + k] += sum_m[k];
    }
}
