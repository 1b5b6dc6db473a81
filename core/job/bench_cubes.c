/* PLACEHOLDER */
#include "job/volume_products.h"
double cubes_run(const Trial *trial) {
    return trial->world->design.voxels.side;
}
