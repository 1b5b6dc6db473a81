/* Where a pack's sites lie on the map of the plates. Only kernels include this. */
#pragma once
#include "planet/bands/crust/margin.h"
#include "planet/bands/points.h"

KERNEL_FUNCTION void points_on_plates(const Sites *sites, int first, uint32_t warp_seed,
                                      Points *points) {
    points_of_sites(sites, first, points);
    for (int octave = 0; octave < WARP_OCTAVES; octave++) {
        const Solid solid = warp_solid(warp_seed, octave);
        EACH_IN_PACK (k) {
            point_put(points, k,
                      warp_push(&solid, site_direction(sites, first + k), point_at(points, k)));
        }
    }
    EACH_IN_PACK (k) {
        point_put(points, k, vec3d_unit(point_at(points, k)));
    }
}
