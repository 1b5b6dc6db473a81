/* A system's time through a film whose pace varies. It only chooses the moments that are shown. */
#pragma once
#include "render/scene.h"

enum { WARP_MOST_MARKS = 64 };

typedef struct {
    double at;    /* from 0 at the first frame to 1 at the last */
    double frame; /* in place of that, which is then NaN */
    double time;
} WarpMark;

typedef struct {
    WarpMark marks[WARP_MOST_MARKS];
    int count; /* 0 for a steady pace */
    double duration;
} TimeWarp;

extern const Param WARP_PARAMS[];

/* `list` is scene.warp, and may be NULL. */
bool warp_read(TimeWarp *warp, const Json *json, cJSON *list, const SceneMotion *motion,
               double duration, Error *error);

/* It never runs backwards, and its pace never jumps. Unless marks stand there, the first frame is
 * at the motion's start and the last at the duration. */
double warp_time(const TimeWarp *warp, const SceneMotion *motion, double frame);
