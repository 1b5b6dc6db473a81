/* Where a mover starts, and how fast. Valid as C and as CUDA. */
#pragma once
#include "orbit/mover.h"

typedef enum {
    PLACE_GIVEN,  /* at `place_m` */
    PLACE_ORBIT,  /* at that offset from the centre of mass */
    PLACE_GROUND, /* on the first ground within `drop_m` of `place_m` along `downward` */
    PLACE_HAND,   /* beside the thrower's eye */
} StartPlace;

typedef enum {
    PACE_GIVEN,    /* `velocity_m_s` */
    PACE_THROWN,   /* `speed` along the thrower's gaze */
    PACE_CIRCLING, /* level, at `speed` times that of a circular orbit */
} StartPace;

typedef struct {
    StartPlace place;
    StartPace pace;
    Vec3d place_m, downward, velocity_m_s;
    double speed, drop_m;
    double heading; /* radians clockwise from north, or from the thrower's own */
    double pitch;
} Start;
