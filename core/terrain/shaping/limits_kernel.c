/* Holds the ground between two heights, or lets it down to a sea bed. */
#include "terrain/shaping/limits_kernel.h"

#include "device/dialect.h"
#include "grid/offset.h"
#include "math/smooth.h"

LIST_KERNEL(heights_clamp) {
    const float z = a->ground.height_m[i];
    const float held_m = smooth_min(smooth_max(z, a->floor_m, a->knee_m), a->ceiling_m, a->knee_m);
    ground_set(a->ground, i, mix(held_m, z, a->keep));
}

/* Noise moves the coast by this much of the falloff, and more often in than out. */
#define COAST_SWING 1.7f
#define COAST_BIAS 0.3f
/* Over this much of the falloff the noise dies away, so that nothing passes the radius. */
#define OUTER_MARGIN 0.3f

/* z = bed + w (z - bed), where w rises from 0 at the radius to 1 a falloff further in. */
GRID_KERNEL(island_sink) {
    const Vec3 offset = offset_from(a->grid, c, a->east_m, a->north_m);
    const float inward =
        (1 - length2(offset.x / a->radius_x_m, offset.y / a->radius_y_m)) / a->falloff;
    const float swing = a->irregularity * fmaf(COAST_SWING, a->roughness[c.i], -COAST_BIAS);
    const float weight = smoothstep(0, 1, (inward + swing) * smoothstep(0, OUTER_MARGIN, inward));
    const float z = a->ground.height_m[c.i];
    a->ground.height_m[c.i] = weight < 1 ? mix(a->bed_m, z, weight) : z;
    a->ground.sediment_m[c.i] *= weight;
    a->snow_m[c.i] *= weight;
}
