/* A camera, a few models and a way to take one picture, for the rasteriser's tests. */
#pragma once
#include "render/raster/raster.h"

enum { BOOTH_WIDTH = 96, BOOTH_HEIGHT = 64, BOOTH_PIXELS = BOOTH_WIDTH * BOOTH_HEIGHT };

/* It looks along y, with x to the right and z up. */
Camera booth_camera(void);

typedef struct {
    Tableau tableau;
    const Maquette *models[2]; /* or NULL */
    int sample, samples;       /* 0 samples is 1 */
    int batch_rows;            /* 0 is all */
    const Surface *behind;     /* what a tracer left at every pixel; NULL is the sky */
} BoothShot;

/* All its surfaces, which the caller frees. Every launch is twin-checked. */
Surface *booth_shoot(const BoothShot *shot);

/* Of that shot's sample, with a length of 1. */
Vec3d booth_ray(const BoothShot *shot, int pixel);

/* A square from -1 to 1 in x and z, with the whole of a white coating's texture on it. Each level
 * has its own coating. */
Maquette booth_square(int levels);

/* Unturned, and with nothing special about it. */
Figurine booth_figurine(Vec3d at, double scale);

int booth_count(const Surface *surfaces, uint32_t object);
