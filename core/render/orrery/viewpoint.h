/* Where a system is seen from, and when. */
#pragma once
#include "orbit/system/system.h"

/* In the system's frame and units. */
typedef struct {
    double time;
    Vec3d at;
    Basis axes;   /* x to the right, y forwards and z up */
    float fov;    /* in radians, across the longer side */
    double range; /* to what it looks at, for whatever needs a scale */
} Viewpoint;
