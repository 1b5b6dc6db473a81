/* Clouds and fog. A clear sky launches nothing. */
#pragma once
#include "render/clouds/clouds_kernel.h"
#include "render/subject.h"

typedef struct {
    bool present;     /* in the shot that they were last prepared for */
    bool has_changed; /* their light may differ from that of the shot before it */
    Weather weather;
    int shade_side;
    Textures textures;
    bool has_textures;
    uint8_t *cells;
    CloudGlow *glow;
    cloud_shade_fill_args filled; /* what the cells hold */
} Clouds;

/* Allocates what lasts from shot to shot. */
Clouds clouds_new(Device *device);

/* The lighting is complete but for its clouds, which this returns. The camera is in world space. */
CloudShade clouds_prepare(Device *device, Clouds *clouds, const Setting *setting);

/* Fills a mist for each beam of a traced batch. Only for clouds that are present. The same `mists`
 * come back, untouched, for each sample of the same rows. */
void clouds_trace(Device *device, const Clouds *clouds, const Setting *setting, Batch batch,
                  Mist *mists);
