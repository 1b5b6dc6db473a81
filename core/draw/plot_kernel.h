/* Paints a field on a print, with its contours. */
#pragma once
#include "draw/axis.h"
#include "draw/shapes_kernel.h"
#include "grid/grid.h"

enum { PLOT_MOST_LEVELS = 32 };

/* How values become colours and lines. */
typedef struct {
    double factor; /* from a field's values to those of the axis */
    Axis axis;
    ColorScale scale;
    float levels[PLOT_MOST_LEVELS]; /* of the contours, on the axis, least first */
    int level_count;
} Shading;

/* Planes on one grid, which is stretched over the plot. */
typedef struct {
    Grid grid;
    const float *values;
    const float *outline; /* a heavy line runs where it is 0; or NULL */
    const float *valid;   /* under a half at no-data; or NULL */
} PlotField;

/* One item is one pixel of the plot. */
typedef struct {
    PrintPart part;
    int width, height;
    Shading shading;
    PlotField field;
} plot_paint_args;

extern const Kernel plot_paint;
