/* What orbit writes: the states of all that moves, as CSV, and frames. */
#pragma once
#include "job/products.h"

typedef struct {
    const char *path;               /* of the states, or NULL */
    double every_s;                 /* 0 for a round time that gives some hundreds of moments */
    const PictureRequest *pictures; /* or NULL */
    const char *plot_path;          /* or NULL; only a system takes one */
} OrbitRequest;

/* Each is for an OrbitRequest. */
JobWork volume_orbit_make, system_orbit_make;
