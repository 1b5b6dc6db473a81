/* Lays what is not solid over a finished film, behind whatever its depths say is nearer. Neither
 * depends on where the samples fell, so neither flickers. They leave nothing allocated. */
#pragma once
#include "device/device.h"
#include "render/film/film_kernel.h"
#include "render/raster/tableau.h"

/* The tableau's pellets that are under its least size. Its `light.white` is what one sample of
 * white adds to the film. For a sharp style they are whole pixels, in a few flat tones. */
void dust_lay(Device *device, const Film *film, const Camera *camera, const Tableau *tableau,
              bool is_sharp);

typedef struct {
    const Flame *flames; /* on the host */
    int count;
    Vec3 white;
    bool is_sharp; /* they are then drawn in three flat colours */
} Blaze;

void flames_lay(Device *device, const Film *film, const Camera *camera, const Blaze *blaze);
