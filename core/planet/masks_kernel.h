/* The sources of a planet's masks, and their arithmetic. One item is one site. */
#pragma once
#include "planet/gauge.h"
#include "planet/octaves.h"

typedef struct {
    double *weights;
    Sites sites;
    Gauge gauge;
    Sea sea;
} weights_gauge_args;

typedef struct {
    double *weights;
    Sites sites;
    OctaveSum octaves;
} weights_noise_args;

/* An equirectangular picture, from longitude -180. */
typedef struct {
    double *weights;
    Sites sites;
    const float *shares;
    int width, height;
    double north, south; /* the means of its first and last rows */
} weights_picture_args;

/* 1 from `from` to `to`, and 0 from `fade` outside that. */
typedef struct {
    double *weights;
    double from, to, fade;
} weights_narrow_args;

/* weight = outside + rise × the weight clamped to 0 and 1 */
typedef struct {
    double *weights;
    double outside, rise;
} weights_finish_args;

/* The product, or with `flip` 1 the union. */
typedef struct {
    double *weights;
    const double *part;
    double flip;
} weights_join_args;

extern const Kernel weights_gauge, weights_noise, weights_picture, weights_narrow, weights_finish,
    weights_join;
