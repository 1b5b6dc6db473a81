/* Still pictures of a terrain. */
#pragma once
#include "render/ground/landmass.h"
#include "render/studio.h"

/* Settles what the scene leaves open about the camera and the sun. */
Shot render_shot(Device *device, const Landmass *landmass, const Scene *scene, Frame frame);

/* Allocates the picture on the device and returns it: 8-bit sRGB triples, top row first. */
const uint8_t *render_terrain(Device *device, const Terrain *terrain, const Colors *colors,
                              const Scene *scene, Frame frame);
