/* The coast's retreat and its profile, both by the distance from the shore. */
#include "terrain/shaping/sea_kernel.h"

#include "device/dialect.h"
#include "math/smooth.h"

LIST_KERNEL(sea_mark) {
    a->wet[i] = a->height_m[i] < a->sea_m ? 1.0f : 0.0f;
}

/* A straight coast has an openness of a half, a bay less and a headland more. */
KERNEL_INLINE float exposure(float openness) {
    return smoothstep(0.2f, 0.5f, openness);
}

LIST_KERNEL(coast_retreat) {
    const float weakness = clampf(fmaf(1.3f, a->roughness[i], 0.8f), 0, 2);
    a->inland_m[i] -= a->retreat_m * weakness * exposure(a->openness[i]);
}

#define BEACH_SLOPE 0.04f
/* A beach buries ground up to this many times its own height; higher ground stands behind it. */
#define BEACH_REACH 6.0f
/* The share of the drowned relief that shows through the shelf. */
#define SHELF_RELIEF 0.15f
/* Between these distances, in widths of the shelf, it gives way to the old bed. */
#define SHELF_EDGE 0.7f
#define SHELF_FOOT 2.0f

/* Under water, depth grows as distance^(2/3), the profile of a shore in balance with its waves
 * (Dean 1977). On land a cliff rises from the shore until it meets the ground, and where the
 * ground is low and sheltered a beach takes its place. */
LIST_KERNEL(coast_shape) {
    const float was_m = a->ground.height_m[i];
    const float z = was_m - a->sea_m;
    const float exposed = exposure(a->openness[i] + 0.1f);
    const float inland_m = fmaf(a->ragged_m * exposed, a->roughness[i], a->inland_m[i]);

    const float near_m = maxf(-inland_m, 0);
    const float out_m = mix(near_m, maxf(-a->offshore_m[i], 0.5f * near_m),
                            smoothstep(0, 0.3f, near_m / a->shelf_m));
    const float out = minf(out_m / a->shelf_m, SHELF_FOOT);
    const float shelf_m = -a->shelf_depth_m * math_pow(out, 2.0f / 3);
    const float showing =
        mix(SHELF_RELIEF * saturate(3 * out), 1, smoothstep(SHELF_EDGE, SHELF_FOOT, out));
    const float bed_m = mix(shelf_m, smooth_min(z, 0.5f * shelf_m, -shelf_m), showing);

    const float foot_m = maxf(inland_m, 0);
    const float cliff_m = a->cliff_slope * foot_m * saturate(foot_m / a->cell_m);
    const float sand_m = BEACH_SLOPE * foot_m;
    const float low = smoothstep(BEACH_REACH, 1, z / (BEACH_SLOPE * a->beach_m));
    const float sandy = low * smoothstep(1.6f, 0.6f, foot_m / a->beach_m);
    const float cut_m = maxf(z - cliff_m, 0) * smoothstep(1, 0.5f, cliff_m / TALLEST_CLIFF_M);
    const float land_m = mix(z - cut_m, sand_m, sandy);

    const float shaped_m = inland_m > 0 ? land_m : bed_m;
    ground_set(a->ground, i, shaped_m == z ? was_m : shaped_m + a->sea_m);
    const float laid_m = maxf(shaped_m - z, inland_m > 0 ? sandy : 0);
    a->ground.sediment_m[i] += a->booked * laid_m;
    a->snow_m[i] *= shaped_m < 0 ? 0.0f : 1.0f;
}
