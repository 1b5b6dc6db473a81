/* Ground that rivers cannot cut, being hard or dry, stays as it is. */
#include "terrain/erosion/fine_beds_kernel.h"

#include "device/dialect.h"

LIST_KERNEL(floors_roughen) {
    const float softness = minf(1 / (a->strength[i] * a->strength[i]), 1);
    a->height_m[i] = fmaf(softness * mix(1, a->rain[i], a->masked), a->bumps_m[i], a->height_m[i]);
}
