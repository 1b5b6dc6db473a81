/* The cells of a cube map with no rims: `side` wide, with the six faces one under another. Valid as
 * C and as CUDA. */
#pragma once
#include "planet/cube.h"

/* Of the centre of the cell in that column and row of the whole map. */
INLINE Vec3d cube_cell_direction(int side, int x, int y) {
    return vec3d_unit(
        cube_out_of(y / side, vec3d(2 * x + 1 - side, 2 * (y % side) + 1 - side, side)));
}
