/* Places the camera and the sun over a terrain, choosing whatever the scene leaves open. */
#pragma once
#include "device/device.h"
#include "render/camera.h"
#include "render/ground/ground.h"
#include "render/scene.h"

typedef struct {
    Camera camera; /* always above the ground */
    Vec3 toward_sun;
} Framing;

/* Needs no ambient map. */
Framing framing_choose(Device *device, const Ground *ground, const Scene *scene, int width,
                       int height);
