/* The year's mean temperature by latitude, as on the Earth. Valid as C and as CUDA. */
#pragma once
#include "planet/sites.h"

typedef struct {
    float mean_k;     /* over the sphere at height 0 */
    float contrast_k; /* from the poles to the equator */
    float lapse_k_m;
} Warmth;

/* The shape in latitude has mean 0 over the sphere. At sea, the water's surface counts. */
INLINE float site_warmth_k(const Sites *sites, int i, Warmth warmth) {
    const float sine2 = (float)(sites->z[i] * sites->z[i]);
    const float poleward = sine2 * fmaf(0.4f, sine2, 0.6f) - (0.6f / 3 + 0.4f / 5);
    const float height_m = (float)maxd(sites->shape[SHAPE_HEIGHT][i], sites->shape[SHAPE_WATER][i]);
    return maxf(warmth.mean_k - warmth.contrast_k * poleward - warmth.lapse_k_m * height_m,
                0.4f * warmth.mean_k);
}
