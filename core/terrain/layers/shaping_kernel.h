/* The kernels of normalize, remap and warp. */
#pragma once
#include "grid/grid.h"

/* A range of heights. Level ground has no size, and all of it lies at share 0. */
typedef struct {
    float low_m, size_m, per_m;
} Span;

INLINE Span span_of(float low_m, float high_m) {
    const Span span = {low_m, high_m - low_m, high_m - low_m > 1e-12f ? 1 / (high_m - low_m) : 0};
    return span;
}

INLINE float span_share(Span span, float height_m) {
    return (height_m - span.low_m) * span.per_m;
}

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

/* Shifts and their usual reach are in cells. */
typedef struct {
    float *to;
    const float *from, *shift_x, *shift_y;
    Grid grid;
    float reach_x, reach_y, least;
} field_warp_args;

extern const Kernel heights_stretch, heights_power, heights_curve, field_warp;
