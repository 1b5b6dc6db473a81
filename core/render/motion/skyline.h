/* How high a planet's ground stands in one direction from a place. */
#pragma once
#include "planet/planet.h"

enum { SKYLINE_SCALES = 7, SKYLINE_STEPS = 12 };

/* All zero for one that never rises over the horizon. */
typedef struct {
    double radius_m;
    float heights_m[SKYLINE_SCALES][SKYLINE_STEPS];
} Skyline;

/* Along the basis's y. It leaves nothing allocated. */
Skyline skyline_survey(const Planet *planet, Basis basis);

/* Its angle over the level, in radians, from an eye at that height; or `least` if that is more. */
float skyline_angle(const Skyline *skyline, double eye_m, float least);
