/* What the kernels of planet layers share. Only they include this. */
#pragma once
#include "device/pack.h"
#include "planet/octaves.h"
#include "planet/sites.h"

/* Fills in how much each site of the pack keeps of a feature of that size. False if none does. */
KERNEL_INLINE bool pack_keeps(const Sites *sites, int first, double size_m, double kept[PACK]) {
    EACH_IN_PACK (k) {
        kept[k] = site_keeps(sites, first + k, size_m);
    }
    return pack_any(kept);
}

/* Each octave fades as it nears a site's blur, but for the first `whole` of them. */
KERNEL_FUNCTION void pack_octaves(const Sites *sites, int first, const OctaveSum *octaves,
                                  int whole, double *sum) {
    double size_m = octaves->feature_m;
    double height = 1;
    double kept[PACK];
    EACH_IN_PACK (k) {
        sum[k] = 0;
    }
    for (int n = 0; n < octaves->count && pack_keeps(sites, first, n < whole ? 1e30 : size_m, kept);
         n++) {
        const Solid solid = solid_new(hash1(octaves->seed, n), octaves->radius_m / size_m);
        EACH_IN_PACK (k) {
            sum[k] = fmad(height * kept[k], solid_noise(&solid, site_direction(sites, first + k)),
                          sum[k]);
        }
        size_m *= 1 / OCTAVE_STEP;
        height *= octaves->gain;
    }
}
