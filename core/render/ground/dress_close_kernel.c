/* Dresses the ground that is near enough to have texture. */
#include "device/dialect.h"
#include "render/ground/dress.h"

RAGGED_KERNEL(trace_dress_close, 100) {
    const Beam *beam = &a->batch.beams[c.i];
    if (a->is_textured[c.i]) {
        Surface surface = a->batch.surfaces[c.i];
        land_dress(a, c, beam, &surface, true);
        a->batch.surfaces[c.i] = surface;
    }
}
