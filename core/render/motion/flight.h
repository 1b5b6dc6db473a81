/* A flight through a terrain that needs no set-up. It depends on the ground, the lens and the sun,
 * and not on how many frames show it. */
#pragma once
#include "render/ground/framing.h"

enum { FLIGHT_STATIONS = 49 };

/* Evenly spaced along the way. Angles are in radians. */
typedef struct {
    float east_m[FLIGHT_STATIONS], north_m[FLIGHT_STATIONS], up_m[FLIGHT_STATIONS];
    float heading[FLIGHT_STATIONS], pitch[FLIGHT_STATIONS], roll[FLIGHT_STATIONS];
} Flight;

/* It leaves nothing allocated. */
Flight flight_plan(Device *device, const Ground *ground, const Framing *framing);

/* At a share from 0 to 1 of the way. */
Pose flight_pose(const Flight *flight, float share);
