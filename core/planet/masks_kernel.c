/* The laws are those of stack/blend_kernel.c. A picture is read through a B-spline, which leaves no
 * crease in the ground, and gives way to the mean of its last row at a pole. */
#include "planet/masks_kernel.h"

#include "planet/cube_field.h"
#include "planet/site_pack.h"

SCATTER_KERNEL(weights_gauge, 10) {
    a->weights[i] = gauge_read(a->gauge, &a->sites, i, a->sea);
}

PACK_KERNEL(weights_noise, 50) {
    double sum[PACK];
    pack_octaves(&a->sites, first, &a->octaves, 0, sum);
    EACH_IN_PACK (k) {
        a->weights[first + k] = saturated(fmad(0.5, sum[k], 0.5));
    }
}

SCATTER_KERNEL(weights_picture, 120) {
    const double x = (site_longitude_deg(&a->sites, i) + 180) / 360 * a->width - 0.5;
    const double y = (90 - site_latitude_deg(&a->sites, i)) / 180 * a->height - 0.5;
    const SplineWeights across = spline_weights(x - floor(x), false);
    const SplineWeights down = spline_weights(y - floor(y), false);
    double sum = 0;
    for (int j = 0; j < 4; j++) {
        const int row = clampi((int)floor(y) - 1 + j, 0, a->height - 1);
        for (int k = 0; k < 4; k++) {
            const int column = ((int)floor(x) - 1 + k + 2 * a->width) % a->width;
            sum = fmad(down.value[j] * across.value[k], (double)a->shares[row * a->width + column],
                       sum);
        }
    }
    sum = mixd(a->north, sum, eased(2 * y + 1));
    a->weights[i] = mixd(a->south, sum, eased(2 * (a->height - y) - 1));
}

LIST_KERNEL(weights_narrow) {
    const double outside = maxd(a->from - a->weights[i], a->weights[i] - a->to);
    a->weights[i] = eased(1 - outside / maxd(a->fade, 1e-30));
}

LIST_KERNEL(weights_finish) {
    a->weights[i] = fmad(a->rise, saturated(a->weights[i]), a->outside);
}

LIST_KERNEL(weights_join) {
    a->weights[i] = fabs(a->flip - (a->flip - a->weights[i]) * (a->flip - a->part[i]));
}
