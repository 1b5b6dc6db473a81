/* The distance to a solid from each point of a lattice. */
#include "render/motion/figure_kernel.h"

#include "device/dialect.h"

RAGGED_KERNEL(figure_sound, 300) {
    const int side = a->lattice.side;
    a->distances_m[c.i] =
        sculpture_distance_m(&a->sculpture, voxels_place(a->lattice, c.x % side, c.x / side, c.y));
}
