/* Lays tiers of finer ground where a camera needs them. */
#pragma once
#include "device/device.h"
#include "render/camera.h"
#include "render/ground/ground.h"
#include "render/ground/tiers.h"

/* The camera is in world space, at the ground's viewer. The result changes smoothly with it, and
 * lies under it if the patches do. Plain tiers are smooth, with no sculpture. Allocates by the
 * picture's size alone: 23 bytes for each pixel of its longer side squared, and at most 55 MB. */
Tiers tiers_build(Device *device, const Ground *ground, const Camera *camera, bool is_plain);
