/* The parts of a film in which things can show. */
#pragma once
#include "render/orrery/scaffold.h"

/* All the pixels whose beams may meet a ball, which is placed from the camera. */
Vignette vignette_of_ball(const Camera *camera, Vec3d at, double radius);

/* Its part in a batch's rows. */
Vignette vignette_in_batch(Vignette vignette, const Batch *batch);

static inline bool vignette_is_empty(Vignette vignette) {
    return vignette.left >= vignette.right || vignette.top >= vignette.bottom;
}
