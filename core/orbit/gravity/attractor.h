/* A body with mass or size, as the things that do not pull back feel it. Valid as C and as CUDA. */
#pragma once
#include "volume/field/psi_view.h"

typedef struct {
    int body; /* in the roster */
    Vec3d at, velocity, acceleration;
    double gm, radius; /* once it has merged into another, 0 and below 0 */
    Basis axes;
    Vec3d spin;           /* its angular velocity */
    const PsiView *field; /* of a volume, or NULL */
} Attractor;

/* Its U and ∇U at an offset from it. A volume's field is scaled to the attractor's own mass. */
INLINE PsiReading attractor_read(const Attractor *attractor, Vec3d offset, double softening) {
    const PsiView *field = attractor->field;
    if (field) {
        const double scale = attractor->gm / field->gm_m3_s2;
        const PsiReading own =
            psi_read(field, vec3d_add(basis_into(&attractor->axes, offset), field->center_m));
        const PsiReading reading = {
            own.potential * scale,
            basis_out_of(&attractor->axes, vec3d_scale(own.gradient, scale))};
        return reading;
    }
    const double square = vec3d_dot(offset, offset) + softening * softening;
    const double inverse = square > 0 ? 1 / sqrt(square) : 0;
    const double potential = attractor->gm * inverse;
    const PsiReading reading = {potential, vec3d_scale(offset, -potential * inverse * inverse)};
    return reading;
}
