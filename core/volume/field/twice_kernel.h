/* Two of Jacobi's sweeps in one pass over memory, with the bits that poisson_sweep would give. */
#pragma once
#include "device/kernel.h"
#include "volume/field/lattice.h"

/* An item is one of a warp's threads. The warp takes so many columns and rows through a slab of
 * planes, and the threads to either side of those columns only lend it their values. */
enum { TWICE_LANES = 32, TWICE_COLUMNS = TWICE_LANES - 4, TWICE_ROWS = 4, TWICE_SLABS = 8 };

typedef struct {
    NodeLattice lattice;
    float weights[2];
    const float *u, *load;
    float *to;
} poisson_sweep_twice_args;

extern const Kernel poisson_sweep_twice;

INLINE int twice_row_items(NodeLattice lattice) {
    return (lattice.pitch + TWICE_COLUMNS - 1) / TWICE_COLUMNS * TWICE_LANES;
}

INLINE int twice_slab_items(NodeLattice lattice) {
    return (lattice.last / TWICE_ROWS + 1) * twice_row_items(lattice);
}
