/* Finds the view that holds all that matters of a system, throughout a film. */
#pragma once
#include "render/orrery/dolly.h"
#include "render/orrery/spoor.h"

typedef struct {
    const SceneCamera *camera; /* at the first frame */
    Spoor *spoor;              /* for its trails from before time 0 */
    double from_time, to_time;
    bool goes_round; /* the camera will look from other sides too */
} OverviewRequest;

/* The system is at time 0, and may be left at any time. */
Overview overview_find(const Dolly *dolly, const OverviewRequest *request);
