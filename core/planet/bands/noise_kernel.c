/* height = offset + height of the first octave × Σ gain^n noise_n */
#include "planet/bands/noise_kernel.h"

#include "planet/site_pack.h"

PACK_KERNEL(band_noise, 150) {
    double sum[PACK];
    pack_octaves(&a->sites, first, &a->octaves, 0, sum);
    EACH_IN_PACK (k) {
        a->sites.shape[SHAPE_HEIGHT][first + k] = fmad(sum[k], a->height_m, a->offset_m);
    }
}
