/* A link or a leaf of a vine that sways, at one moment. Valid as C and as CUDA. */
#pragma once
#include "volume/shapes/thicket_sprig.h"

typedef struct {
    Sprig sprig;
    int32_t piece; /* of its layer */
    int32_t grain; /* the seed of its bark, which it keeps at every time */
} Tendril;
