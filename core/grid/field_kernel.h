/* The kernels behind field.h. */
#pragma once
#include "grid/grid.h"

typedef struct {
    float *to;
    const float *base, *term;
    float scale, least;
} values_add_args;

typedef struct {
    float *field;
} values_log_args;

/* One axis of a resampling, launched over the result. */
typedef struct {
    float *to;
    const float *from;
    int from_width;
    int from_size, to_size; /* along that axis */
    Edges edges;
} Resample;

typedef Resample rows_enlarge_args, columns_enlarge_args, rows_reduce_args, columns_reduce_args;

/* Launched over the window, which starts at (x, y) of `grid`. */
typedef struct {
    float *to;
    const float *from;
    int x, y;
    Grid grid;
} window_copy_args;

extern const Kernel values_add, values_log, rows_enlarge, columns_enlarge, rows_reduce,
    columns_reduce, window_copy;
