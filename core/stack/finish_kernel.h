/* The cutting of a frame from the ground. */
#pragma once
#include "grid/grid.h"

/* Launched over the frame, which starts at (x, y) of the ground. Along one axis its cells are
 * 1 + `excess` of the ground's, and its middle stays where it is. */
typedef struct {
    float *to;
    const float *from;
    Grid ground;
    int x, y;
    int is_vertical; /* that axis */
    float middle;    /* along it, in the frame's cells */
    float excess;
} frame_sample_args;

extern const Kernel frame_sample;
