/* Waves and silt flatten the ground near the sea's level: h' = h (1 - f / (1 + (h / w)²)), where w
 * is the height of the flattened zone and f the share of the slope that is lost at the shore. That
 * rises with h and keeps its sign, so no coast moves. Rugged coasts stay steep. */
#include "planet/bands/surface/sea_kernel.h"

#include "device/dialect.h"

INLINE double flattened(double height_m, double zone_m, double lost) {
    const double zone2 = zone_m * zone_m;
    return height_m * (1 - lost * zone2 / (fmad(height_m, height_m, zone2) + 1e-12));
}

LIST_KERNEL(band_sea) {
    const Sites *sites = &a->sites;
    const double soft = 1 - smoothstepd(0.05, 0.6, sites->shape[SHAPE_RUGGED][i]);
    const double plain_m =
        flattened(sites->shape[SHAPE_HEIGHT][i] - a->level_m, a->plain_m, 0.5 * soft);
    sites->shape[SHAPE_HEIGHT][i] = flattened(plain_m, a->beach_m, 0.6 * (1 - soft * soft));
    sites->shape[SHAPE_WATER][i] = maxd(sites->shape[SHAPE_WATER][i] - a->level_m, 0);
}
