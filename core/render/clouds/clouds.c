/* Prepares and traces clouds. */
#include "render/clouds/clouds.h"

Clouds clouds_new(Device *device) {
    (void)device;
    return (Clouds){0};
}

CloudShade clouds_prepare(Device *device, Clouds *clouds, const Setting *setting, Bounds bounds) {
    (void)device, (void)clouds, (void)setting, (void)bounds;
    return (CloudShade){0};
}

void clouds_trace(Device *device, const Clouds *clouds, const Setting *setting, Batch batch,
                  Mist *mists) {
    (void)device, (void)clouds, (void)setting, (void)batch, (void)mists;
}
