/* What lies beyond the air. One item is one beam. */
#pragma once
#include "device/kernel.h"
#include "render/heavens/moon.h"
#include "render/heavens/starfield.h"
#include "render/heavens/sun.h"

typedef struct {
    Vec3 even;
    Vec3 airglow; /* at the zenith */
} Glow;

typedef struct {
    Vec3 *backdrops;
    Batch batch;
    Axes camera; /* right, up and forward */
    float pixel; /* of the film */
    Glow glow;

    Starfield stars;
} heavens_stars_args;

/* It follows the other, and only for beams from the camera. */
typedef struct {
    Vec3 *backdrops;
    Batch batch;
    Axes camera;
    float pixel;
    Glow glow;
    Sun sun;
    Vec3 sun_lux; /* what the moon leaves of it */
    Moon moon;
} heavens_discs_args;

extern const Kernel heavens_stars, heavens_discs;
