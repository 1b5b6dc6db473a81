/* The kernels of gradient and shape. */
#pragma once
#include "terrain/generators/placement.h"

typedef struct {
    float *height_m;
    Grid grid;
    float by_east, by_north; /* the share of the rise in a metre, or of a wave if the map wraps */
    float from_m, to_m;
} incline_fill_args;

typedef enum { FORM_CONE, FORM_DOME, FORM_RIDGE, FORM_PLATEAU } Form;

/* Raises `shares` to the form, whose height is 1. */
typedef struct {
    float *shares;
    const float *east_m, *north_m, *crags;
    Placement placement;
    Form form;
    float radius_x_m, radius_y_m, top;
} form_raise_args;

extern const Kernel incline_fill, form_raise;
