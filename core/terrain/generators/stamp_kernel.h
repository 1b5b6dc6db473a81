/* The kernels of stamp. */
#pragma once
#include "stack/blend_kernel.h"
#include "terrain/generators/placement.h"
#include "terrain/shaping/ground.h"

typedef enum { OUTLINE_ROUND, OUTLINE_SQUARE } Outline;

/* Adds one copy's opacity to `cover`, and its heights times that to `sum_m`. */
typedef struct {
    float *sum_m, *cover;
    const float *height_m, *valid;
    Grid patch; /* of those two */
    Placement placement;
    float half_x_m, half_y_m;
    Outline outline;
    float edge;
} stamp_gather_args;

/* What a blend does. Replace, max and min lay the stamp over the ground, within limits. The others
 * are arithmetic, which the stack does on an operand that fades to a neutral value. */
typedef struct {
    float most_cut_m, most_fill_m;
    int gives_operand;
    float neutral;
    float sign; /* of the operand in a sum, which tells what sediment it will cut */
} Pressing;

/* Leaves heights that, once the stack has blended them, show the stamp as far as it covers. */
typedef struct {
    Ground ground;
    const float *sum_m, *cover;
    float datum_m, scale, offset_m;
    Pressing pressing;
} stamp_press_args;

extern const Kernel stamp_gather, stamp_press;
