/* What is learnt of a terrain before any view of it is proposed. */
#pragma once
#include "device/device.h"
#include "render/ground/framing_kernel.h"
#include "render/scene.h"

enum { BRIEF_PEAKS = 3, BLOCK_CORNERS = 4 };

typedef struct {
    const Scene *scene;
    float fov;
    float low_m, relief_m, extent_m;
    float size_m;              /* of the scene: the part of the map that one view takes in */
    Vec3 peaks_m[BRIEF_PEAKS]; /* on an island, each is the middle of its land */
    float sun_elevation;
    float island_radius_m, island_reach_m;        /* or 0 */
    Vec3 outline_m[SURVEY_SPOTS + BLOCK_CORNERS]; /* of the map as a block */
} Brief;

/* What it allocates on the device is the caller's to release. */
Brief brief_survey(Device *device, const Ground *ground, const Scene *scene);
