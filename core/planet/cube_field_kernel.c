/* A value in the rim is interpolated between the cells of the face that it lies over. */
#include "planet/cube_field_kernel.h"

#include "device/dialect.h"

RAGGED_KERNEL(cube_field_rim, 3) {
    const int side = a->field.side;
    const int pitch = side + 2 * CUBE_FIELD_RIM;
    const int x = c.x - CUBE_FIELD_RIM;
    const int y = c.y % pitch - CUBE_FIELD_RIM;
    if (x >= 0 && y >= 0 && x < side && y < side) {
        a->field.values[c.i] = a->cells[(c.y / pitch * side + y) * side + x];
        return;
    }
    const Vec3d p = cube_out_of(c.y / pitch, vec3d(2 * x + 1 - side, 2 * y + 1 - side, side));
    const int face = cube_face_of(p);
    const Vec3d parts = cube_into(face, p);
    const float across = (float)(0.5 * (side * (parts.x / parts.z + 1) - 1));
    const float down = (float)(0.5 * (side * (parts.y / parts.z + 1) - 1));
    const int column = clampi(floor_to_int(across), 0, side - 2);
    const int row = clampi(floor_to_int(down), 0, side - 2);
    const float *cell = a->cells + ((face * side + row) * side + column);
    const float t = saturate(across - (float)column);
    a->field.values[c.i] = mix(mix(cell[0], cell[1], t), mix(cell[side], cell[side + 1], t),
                               saturate(down - (float)row));
}
