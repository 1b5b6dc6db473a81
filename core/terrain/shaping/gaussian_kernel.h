/* The kernels behind gaussian.h, and that of sharpen. */
#pragma once
#include "terrain/shaping/ground.h"

enum { GAUSSIAN_REACH = 8 };

typedef struct {
    float *to;
    const float *from;
    int width;
    int size; /* along the axis that is smoothed */
    Edges edges;
    float weights[GAUSSIAN_REACH]; /* from one cell away outwards; the middle has the rest */
} GaussianPass;

typedef GaussianPass gaussian_rows_args, gaussian_columns_args;

typedef struct {
    Ground ground;
    const float *smooth_m;
    Grid grid;
    float radius_m, ridges, valleys;
} heights_sharpen_args;

extern const Kernel gaussian_rows, gaussian_columns, heights_sharpen;
