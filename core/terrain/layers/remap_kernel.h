/* The kernels of normalize and remap. */
#pragma once
#include "grid/grid.h"
#include "grid/span.h"

typedef struct {
    float *height_m;
    Span from;
    float to_low_m, to_high_m;
} heights_stretch_args;

typedef struct {
    float *height_m;
    Span span;
    float exponent;
} heights_power_args;

enum { REMAP_SEGMENTS = 15 };

/* A cubic Hermite piece, with its tangents scaled to its run. One that is all zero adds nothing. */
typedef struct {
    float x, per_run, rise, leaving, arriving;
} Segment;

typedef struct {
    float *height_m;
    Span span;
    float first;
    Segment segments[REMAP_SEGMENTS];
} heights_curve_args;

extern const Kernel heights_stretch, heights_power, heights_curve;
