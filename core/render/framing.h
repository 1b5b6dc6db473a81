/* Places the camera over a terrain, choosing whatever the scene leaves open. */
#pragma once
#include "device/device.h"
#include "render/camera.h"
#include "render/ground.h"
#include "render/scene.h"

/* The camera is always above the ground. Needs no ambient map. */
Camera framing_choose(Device *device, const Ground *ground, const Scene *scene, int width,
                      int height);
