#include "volume/field/multigrid_kernel.h"

#include "device/pack.h"
#include "volume/field/nodes_kernel.h"

/* A GPU reaches its bandwidth only with the loads of several nodes under way in each thread. */
enum { STRIP_ROWS = 2 };

KERNEL_INLINE void poisson_sweep_keep(const poisson_sweep_args *a, int i, float value) {
    a->to[a->first_row * a->lattice.pitch + i] = value;
}

STRIP_KERNEL(poisson_sweep, 0, STRIP_ROWS, float) {
    const int row = a->first_row + c.y;
    const int i = row * a->lattice.pitch + c.x;
    return node_swept(lattice_star(a->lattice, a->u, i), a->load[i],
                      a->weight * lattice_is_inner(a->lattice, c.x, row));
}

KERNEL_INLINE void poisson_residual_keep(const poisson_residual_args *a, int i, float value) {
    a->to[a->first_row * a->lattice.pitch + i] = value;
}

STRIP_KERNEL(poisson_residual, 0, STRIP_ROWS, float) {
    const int row = a->first_row + c.y;
    const int i = row * a->lattice.pitch + c.x;
    return (a->load[i] + lattice_laplacian(a->lattice, a->u, i)) *
           lattice_is_inner(a->lattice, c.x, row);
}

/* load + ∇·(μ ∇u), where a face has the mean μ of its two nodes. Also sums those means. */
KERNEL_INLINE float uneven_imbalance(const uneven_sweep_args *a, int i, float *diagonal) {
    const int steps[RIM_FACES] = {
        -1, 1, -a->lattice.pitch, a->lattice.pitch, -a->lattice.plane, a->lattice.plane};
    float flux = 0;
    *diagonal = 0;
    UNROLL
    for (int face = 0; face < RIM_FACES; face++) {
        const float mu = 0.5f * (a->mu[i] + a->mu[i + steps[face]]);
        flux += mu * (a->u[i + steps[face]] - a->u[i]);
        *diagonal += mu;
    }
    return a->load[i] + flux;
}

GRID_KERNEL(uneven_sweep) {
    const int row = a->first_row + c.y;
    const int i = row * a->lattice.pitch + c.x;
    float diagonal;
    const float residual = uneven_imbalance(a, i, &diagonal);
    a->to[i] = a->u[i] + a->weight * lattice_is_inner(a->lattice, c.x, row) * residual / diagonal;
}

GRID_KERNEL(uneven_residual) {
    const int row = a->first_row + c.y;
    const int i = row * a->lattice.pitch + c.x;
    float diagonal;
    a->to[i] = uneven_imbalance(a, i, &diagonal) * lattice_is_inner(a->lattice, c.x, row);
}

KERNEL_INLINE float tent(float before, float middle, float after) {
    return (before + after) + (middle + middle);
}

KERNEL_INLINE float sheet_tent(const float *from, int i, int pitch, int plane) {
    return tent(tent(from[i - plane - pitch], from[i - plane], from[i - plane + pitch]),
                tent(from[i - pitch], from[i], from[i + pitch]),
                tent(from[i + plane - pitch], from[i + plane], from[i + plane + pitch]));
}

/* Full weighting, times the 4 by which the square of a cell grows. */
GRID_KERNEL(poisson_restrict) {
    const int row = a->first_row + c.y;
    const int i = lattice_index(a->fine, 0, 2 * lattice_row_y(a->lattice, row),
                                2 * lattice_row_z(a->lattice, row)) +
                  2 * c.x;
    const float sum = tent(sheet_tent(a->from, i - 1, a->fine.pitch, a->fine.plane),
                           sheet_tent(a->from, i, a->fine.pitch, a->fine.plane),
                           sheet_tent(a->from, i + 1, a->fine.pitch, a->fine.plane));
    const float load = sum * (4.0f / 64) * lattice_is_inner(a->lattice, c.x, row);
    a->load[row * a->lattice.pitch + c.x] = load;
    a->u[row * a->lattice.pitch + c.x] = a->weight * (1.0f / 6) * load;
}

/* An item writes two nodes. Beside the rim the cubic gives way to a parabola. */
GRID_KERNEL(poisson_widen) {
    const int row = a->first_row + c.y;
    const int i = row * a->coarse.pitch + c.x;
    const float here = a->from[i];
    const float next = a->from[i + 1];
    const float bend_here = (a->from[i - 1] - here) + (next - here);
    const float bend_next = (here - next) + (a->from[i + 2] - next);
    const float lean = one_if(c.x == 0) - one_if(c.x == a->coarse.last - 1);
    const float bend = (1 - lean) * bend_here + (1 + lean) * bend_next;
    a->to[row * a->lattice.pitch + 2 * c.x] = here;
    a->to[row * a->lattice.pitch + 2 * c.x + 1] = 0.5f * (here + next) - bend * (1.0f / 16);
}

/* At the finer node `at`, of coarser values `step` apart from `i` on. */
KERNEL_INLINE float cubic_across(const poisson_deepen_args *a, int i, int step, int at) {
    const int second = clampi(at / 2, 1, a->coarse.last - 2);
    float weights[4];
    lagrange_weights(0.5f * (float)(at - 2 * second), weights);
    i += second * step;
    const float base = a->from[i];
    return base +
           (weights[0] * (a->from[i - step] - base) + weights[2] * (a->from[i + step] - base) +
            weights[3] * (a->from[i + 2 * step] - base));
}

KERNEL_INLINE void poisson_deepen_keep(const poisson_deepen_args *a, int i, float value) {
    a->to[a->first_row * a->lattice.pitch + i] = value;
}

STRIP_KERNEL(poisson_deepen, 0, STRIP_ROWS, float) {
    const int row = a->first_row + c.y;
    const int pitch = a->lattice.pitch;
    return cubic_across(a, lattice_row_z(a->lattice, row) * (a->coarse.last + 1) * pitch + c.x,
                        pitch, lattice_row_y(a->lattice, row));
}

KERNEL_INLINE void poisson_heighten_keep(const poisson_heighten_args *a, int i, float value) {
    a->to[a->first_row * a->lattice.pitch + i] = value;
}

STRIP_KERNEL(poisson_heighten, 0, STRIP_ROWS, float) {
    const int row = a->first_row + c.y;
    const int i = row * a->lattice.pitch + c.x;
    const float value = cubic_across(a, lattice_row_y(a->lattice, row) * a->lattice.pitch + c.x,
                                     a->lattice.plane, lattice_row_z(a->lattice, row));
    return a->keep * a->to[i] + value * lattice_is_inner(a->lattice, c.x, row);
}

/* A product of matrices, arranged so that the lanes always run along x. */
PACK_KERNEL(poisson_sines, 6) {
    const NodeLattice lattice = a->lattice;
    const int row = first / lattice.pitch;
    const int x = first % lattice.pitch;
    const int place = a->axis == 1 ? row % (lattice.last + 1) : row / (lattice.last + 1);
    const int step = a->axis == 2 ? lattice.plane : lattice.pitch;
    const float *factors =
        a->axis == 0 ? a->from + row * lattice.pitch : a->sines + place * lattice.pitch;
    const float *lanes = a->axis == 0 ? a->sines + x : a->from + (first - place * step);
    /* Two sums, so that neither waits on the other. The last term may be the rim's, which is 0. */
    float odd[PACK] = ZEROED;
    float even[PACK] = ZEROED;
    for (int n = 1; n < lattice.last; n += 2) {
        const float *pair = lanes + n * step;
        EACH_IN_PACK (k) {
            odd[k] += factors[n] * pair[k];
            even[k] += factors[n + 1] * pair[step + k];
        }
    }
    if (a->gains) {
        EACH_IN_PACK (k) {
            odd[k] *= a->gains[first + k];
            even[k] *= a->gains[first + k];
        }
    }
    EACH_IN_PACK (k) {
        a->to[first + k] = a->keep * a->to[first + k] + (odd[k] + even[k]);
    }
}
