/* luminance = glow + the sun's disc. */
#include "render/heavens/heavens_kernel.h"

#include "device/dialect.h"

RAGGED_KERNEL(heavens_look, 20) {
    const Beam beam = a->batch.beams[c.i];
    if (beam.spread <= 0 || a->batch.surfaces[c.i].distance_m < SURFACE_NONE) {
        return;
    }
    const float off = vec3_length(vec3_sub(beam.direction, a->sun.toward));
    const float disc = a->batch.mirrored ? 0 : saturate(0.5f + (a->sun.radius - off) / beam.spread);
    a->backdrops[c.i] =
        vec3_step(a->glow, a->sun.lux, disc / (MATH_PI * a->sun.radius * a->sun.radius));
}
