/* The look of a solid's surface. Valid as C and as CUDA. */
#pragma once
#include "volume/sculpture.h"

/* At a point on the surface, without detail finer than `blur_m`. It may tilt the unit normal, for
 * roughness that is too fine for the form. */
OUTLINE Skin sculpture_skin(const Sculpture *sculpture, Vec3 at_m, Vec3 *normal, float blur_m) {
    (void)normal;
    (void)blur_m;
    const Piece *piece = &sculpture->pieces[maxi(sculpture_matter(sculpture, at_m).piece, 0)];
    const Skin plain = {piece->albedo, 0};
    return piece->form == FORM_THICKET ? thicket_skin(sculpture->pool + piece->data, at_m) : plain;
}
