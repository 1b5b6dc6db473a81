/* Keeps a moving camera above the ground, its trees and the sea. */
#pragma once
#include "device/device.h"
#include "render/motion/sounding_kernel.h"

/* Fills in what is to be found. It leaves nothing allocated. */
void soundings_take(Device *device, const Ground *ground, Sounding *soundings, int count,
                    float reach_m);

enum { CLEARANCE_MOST_FRAMES = 48 };

typedef struct {
    Vec3 (*position_at)(const void *course, int frame); /* for any frame of the sequence */
    const void *course;
    int length;
    int lead_frames; /* a rise takes twice as many; from 1 to CLEARANCE_MOST_FRAMES */
    float margin_m;
} Clearance;

/* How far to raise the camera at a frame. That changes smoothly, and is 0 where it is clear by the
 * margin for a while before and after. It leaves nothing allocated. */
float clearance_lift_m(Device *device, const Ground *ground, const Clearance *clearance, int frame);

/* Raises each value to the greatest within `reach` places of it, and then averages over the same
 * reach, so the result is smooth and nowhere under the values. Their ends repeat. */
float envelope_at(const float *values, int count, int place, int reach);
