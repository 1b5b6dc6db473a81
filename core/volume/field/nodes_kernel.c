#include "volume/field/nodes_kernel.h"

#include "device/dialect.h"

GRID_KERNEL(nodes_load) {
    const int side = a->inset.side;
    const int margin = a->inset.margin;
    const int first = lattice_index(a->lattice, margin, margin + c.y % side, margin + c.y / side);
    a->load[first + c.x] = FOUR_PI * a->source[c.i];
}

RAGGED_KERNEL(nodes_rim, 4) {
    const int face = c.y / (a->lattice.last + 1);
    const int v = c.y % (a->lattice.last + 1);
    if (rim_owns(a->lattice, face, c.x, v)) {
        const NodeAt node = rim_node(a->lattice, face, c.x, v);
        const int side = a->fine.last + 1;
        const float value = a->rim[(face * side + a->stride * v) * side + a->stride * c.x];
        const int fine = a->stride * lattice_index(a->fine, node.x, node.y, node.z);
        a->values[lattice_index(a->lattice, node.x, node.y, node.z)] =
            value - (a->less ? a->less[fine] : 0);
    }
}

LIST_KERNEL(nodes_square) {
    float sum = 0;
    UNROLL
    for (int k = 0; k < SUMMANDS; k++) {
        const float value = a->scale * a->values[k * a->count + i];
        sum += value * value;
    }
    a->sums[i] = sum;
}

LIST_KERNEL(nodes_gather) {
    float sum = 0;
    UNROLL
    for (int k = 0; k < SUMMANDS; k++) {
        sum += a->values[k * a->count + i];
    }
    a->sums[i] = sum;
}
