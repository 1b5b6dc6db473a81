/* Neighbouring items read neighbouring cells, and none adds more than a side of the grid. */
#include "volume/survey/mass_kernel.h"

#include "device/dialect.h"

RAGGED_KERNEL(mass_lines, 300) {
    const int side = a->side;
    const float *line = a->density + (c.y * side * side + c.x);
    LineSums sums = {0, 0, 0};
    for (int row = 0; row < side; row++) {
        const double density = (double)line[(size_t)row * (size_t)side];
        const double y = row - 0.5 * (side - 1);
        sums.whole += density;
        sums.y += density * y;
        sums.yy += density * y * y;
    }
    a->lines[c.i] = sums;
}

SCATTER_KERNEL(mass_planes, 500) {
    PlaneSums sums = {{0, 0, 0}, 0, 0, 0};
    for (int slice = 0; slice < a->side; slice++) {
        const LineSums line = a->lines[slice * a->side + i];
        const double z = slice - 0.5 * (a->side - 1);
        sums.along.whole += line.whole;
        sums.along.y += line.y;
        sums.along.yy += line.yy;
        sums.z += line.whole * z;
        sums.zz += line.whole * z * z;
        sums.yz += line.y * z;
    }
    a->planes[i] = sums;
}

SCATTER_KERNEL(pieces_even, 20) {
    a->to[i] = a->from[i];
    a->to[i].density_kg_m3 = 1;
    a->to[i].is_even = true;
}
