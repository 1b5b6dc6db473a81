/* The plot of the error in a system's energy against time. */
#pragma once
#include "draw/shapes.h"
#include "orbit/system/system.h"

enum { DRIFTS_MOST = 1024 };

typedef struct {
    double time, error; /* as a share of the energy; never NaN */
} DriftSample;

typedef struct {
    DriftSample samples[DRIFTS_MOST];
    int count;
} Drifts;

/* Up to the system's time, in that part of the print, with its frame around it. */
void drifts_draw(Device *device, Print print, Rect rect, const Drifts *drifts,
                 const System *system);
