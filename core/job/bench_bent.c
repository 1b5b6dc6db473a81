/* PLACEHOLDER */
#include "job/volume_products.h"
double bent_run(const Trial *trial) {
    return trial->world->design.voxels.side;
}
