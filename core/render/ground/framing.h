/* Places the camera and the sun over a terrain, choosing whatever the scene leaves open. */
#pragma once
#include "device/device.h"
#include "render/camera.h"
#include "render/ground/ground.h"
#include "render/scene.h"

typedef struct {
    Camera camera; /* always above the ground */
    Vec3 toward_sun;
    /* For a camera that is to move from there. */
    Quat orientation;     /* before its roll */
    float heading, pitch; /* unless the scene gives an orientation */
    Vec3 subject_m;
    float size_m; /* of the part of the map that one view takes in */
    float low_m, high_m;
    Vec3 middle_m;        /* of the map, or of an island */
    float island_reach_m; /* from there to its farthest shore; or 0 */
} Framing;

/* How steeply the camera looks down on a diorama. */
#define FRAMING_BLOCK_PITCH (-26 * RADIANS_PER_DEGREE)

/* Needs no ambient map. */
Framing framing_choose(Device *device, const Ground *ground, const Scene *scene, int width,
                       int height);

/* The point in the middle of the framing's view that is as far off as its subject. */
Vec3 framing_aim(const Framing *framing);
