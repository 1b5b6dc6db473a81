/* The kernels that begin sites, blend them and copy them out. One item is one site. */
#pragma once
#include "planet/layout.h"
#include "planet/sites.h"
#include "stack/blend_kernel.h"

/* Sites beyond the layout's last sample repeat it. */
typedef struct {
    Sites sites;
    Layout layout;
    int first; /* of the layout's samples */
    double radius_m;
} sites_place_args;

/* Level, old, dry and grey. */
typedef struct {
    Sites sites;
    float temperature_k;
} sites_clear_args;

/* after = mix(before, blend(before, after), weight) */
typedef struct {
    double *after;
    const double *before, *weights;
    Blend blend;
} shape_blend_args;

/* Water that only one side has grows from the ground with that side's weight. */
typedef struct {
    double *after;
    const double *before, *weights, *ground_m;
} water_blend_args;

typedef struct {
    float *after;
    const float *before;
    const double *weights;
} cover_blend_args;

typedef struct {
    double *to;
    double value;
} shape_fill_args;

typedef struct {
    float *to;
    const double *from;
} shape_round_args;

extern const Kernel sites_place, sites_clear, shape_blend, water_blend, cover_blend, shape_fill,
    shape_round;
