/* Masks on a planet: a weight for each site, from that site alone, in double. */
#pragma once
#include "planet/planet.h"

extern const MaskSource SOLID_NOISE_SOURCE;

/* Puts the images of the preset's masks on the device. The caller frees the list. */
struct MaskImage *mask_images_new(Device *device, const Preset *preset);

/* Fills `weights`, one a site, with the mask's times `opacity`. */
void sites_weigh(const Planet *planet, const Mask *mask, const Sites *sites, float opacity,
                 double *weights);
