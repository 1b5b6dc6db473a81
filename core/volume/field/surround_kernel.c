#include "volume/field/surround_kernel.h"

#include "device/dialect.h"

/* Returns the first of the four places round that node of the rim. */
KERNEL_INLINE int face_weights(NodeLattice lattice, int node, float weights[4]) {
    const float place = (float)(node * FACE_SPANS) / (float)lattice.last;
    const int first = mini((int)place, FACE_SPANS - 1);
    lagrange_weights(place - (float)first, weights);
    return first;
}

RAGGED_KERNEL(surround_strips, 15) {
    float weights[4];
    const int u = face_weights(a->lattice, c.x, weights);
    float sum = 0;
    UNROLL
    for (int k = 0; k < 4; k++) {
        sum += weights[k] * a->from[face_slot(c.y / FACE_SIDE, u + k, c.y % FACE_SIDE)];
    }
    a->to[c.i] = sum;
}

GRID_KERNEL(surround_rim) {
    const int side = a->lattice.last + 1;
    float weights[4];
    const int strip = c.y / side * FACE_SIDE + face_weights(a->lattice, c.y % side, weights);
    float sum = 0;
    UNROLL
    for (int k = 0; k < 4; k++) {
        sum += weights[k] * a->from[(strip + k) * side + c.x];
    }
    a->to[c.i] = sum;
}

SCATTER_KERNEL(surround_shells, 20) {
    const int slot = a->slots[i];
    if (slot != SLOT_UNUSED) {
        const Vec3d at = vec3_widened(shell_place(&a->nests[1 + i / SHELL_NODES], i % SHELL_NODES));
        const PsiReading newton = {slot >= 0 ? (double)a->potentials[slot] : 0, {0, 0, 0}};
        const double potential = slot >= 0 ? far_boosted(a->far.knee, newton).potential
                                           : nest_read(&a->nests[0], a->nodes, at).potential;
        a->shells[i] = (float)(potential - far_read(&a->far, at, false).potential);
    }
}

RAGGED_KERNEL(surround_follow, 10) {
    const int last = a->lattice.last;
    const NodeAt at = {c.x + a->by.x, lattice_row_y(a->lattice, c.y) + a->by.y,
                       lattice_row_z(a->lattice, c.y) + a->by.z};
    const double middle = (double)a->view.nests[0].middle;
    const Vec3d place = vec3d(at.x - middle, at.y - middle, at.z - middle);
    const bool is_known = mini(mini(at.x, at.y), at.z) >= 0 && maxi(maxi(at.x, at.y), at.z) <= last;
    a->to[c.y * a->lattice.pitch + c.x] =
        is_known ? a->view.nodes[lattice_index(a->lattice, at.x, at.y, at.z)]
                 : (float)psi_read_grid(&a->view, place).potential;
}
