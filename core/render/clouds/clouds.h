/* Clouds and fog. */
#pragma once
#include "render/clouds/mist.h"
#include "render/subject.h"

typedef struct {
    bool present; /* in the shot that they were last prepared for */
} Clouds;

/* Allocates what lasts from shot to shot. */
Clouds clouds_new(Device *device);

/* The lighting is complete but for its clouds, which this returns. The camera is in world space. */
CloudShade clouds_prepare(Device *device, Clouds *clouds, const Setting *setting, Bounds bounds);

/* Fills a mist for each beam of a traced batch. Only for clouds that are present. The same `mists`
 * come back, untouched, for each sample of the same rows. */
void clouds_trace(Device *device, const Clouds *clouds, const Setting *setting, Batch batch,
                  Mist *mists);
