#include "volume/field/nonlinear_kernel.h"

#include "device/dialect.h"
#include "volume/field/far_field.h"

/* Central, but one-sided on the rim. */
KERNEL_INLINE float slope_along(const nonlinear_mu_args *a, int i, int step, int place) {
    const float lean = one_if(place == 0) - one_if(place >= a->lattice.last);
    return 0.5f * a->scale *
           ((1 + lean) * (a->u[i + step] - a->u[i]) + (1 - lean) * (a->u[i] - a->u[i - step]));
}

/* μ(x) = x/(1 + x), with x = |∇u|/a₀. */
GRID_KERNEL(nonlinear_mu) {
    const int row = a->first_row + c.y;
    const int i = row * a->lattice.pitch + c.x;
    const float x = slope_along(a, i, 1, c.x);
    const float y = slope_along(a, i, a->lattice.pitch, lattice_row_y(a->lattice, row));
    const float z = slope_along(a, i, a->lattice.plane, lattice_row_z(a->lattice, row));
    const float gravity = sqrtf(minf(x * x + y * y + z * z + a->least * a->least, 1e30f));
    a->mu[i] = gravity / (gravity + a->a0);
}

RAGGED_KERNEL(nonlinear_coarsen, 3) {
    const int row = a->first_row + c.y;
    const int i = lattice_index(a->fine, mini(c.x, a->lattice.last), lattice_row_y(a->lattice, row),
                                lattice_row_z(a->lattice, row));
    a->to[row * a->lattice.pitch + c.x] = a->from[2 * i];
}

SCATTER_KERNEL(nonlinear_boost, 15) {
    const PsiReading newton = {(double)a->newton[i], {0, 0, 0}};
    a->u[i] = a->keep * a->u[i] + a->share * (float)far_boosted(a->knee, newton).potential;
}

LIST_KERNEL(nonlinear_damp) {
    a->u[i] = a->before[i] + a->share * (a->u[i] - a->before[i]);
}
