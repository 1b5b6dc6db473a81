/* Allocates and fills cube fields. */
#include "planet/cube_field_kernel.h"

CubeField cube_field_new(Device *device, int side) {
    const int pitch = side + 2 * CUBE_FIELD_RIM;
    const int values = CUBE_FACES * pitch * pitch;
    return (CubeField){DEVICE_NEW(device, float, values), side};
}

void cube_field_fill(Device *device, CubeField field, const float *cells) {
    const int pitch = field.side + 2 * CUBE_FIELD_RIM;
    RUN_GRID(device, cube_field_rim, pitch, CUBE_FACES * pitch, .field = field, .cells = cells);
}
