/* Pictures of a terrain. */
#pragma once
#include "render/scene.h"
#include "terrain/maps/color.h"

enum { FRAME_DEFAULT_WIDTH = 1920, FRAME_DEFAULT_HEIGHT = 1080, FRAME_DEFAULT_SAMPLES = 6 };
enum { FRAME_MAX_SIDE = 16384, FRAME_MAX_SAMPLES = 4096 };

typedef struct {
    int width, height;
    int samples; /* for each pixel */
} Frame;

/* Allocates the picture on the device and returns it: 8-bit sRGB triples, top row first. */
const uint8_t *render_terrain(Device *device, const Terrain *terrain, const Colors *colors,
                              const Scene *scene, Frame frame);
