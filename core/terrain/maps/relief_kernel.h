/* Draws a shaded relief. Widths are in cells, and `pen` is that of a thin line. */
#pragma once
#include "grid/graph.h"
#include "grid/span.h"

enum { TILT_SIDE = 64, TILT_UNITS = 1 << 14, CLEAR_PAPER = 255 };

/* Adds up, over a lattice of TILT_SIDE a side, the slopes of land in TILT_UNITS, and their count.
 */
typedef struct {
    uint32_t *sum_and_count;
    const float *height_m;
    Grid grid;
} relief_survey_args;

/* Lowers `paper` from CLEAR_PAPER or more towards 0 along each river. */
typedef struct {
    uint64_t *paper;
    const int32_t *receivers;
    const float *area_m2;
    Graph graph;
    float spring_m2; /* the least area that is drawn */
    float pen;
} relief_rivers_args;

typedef struct {
    float *red, *green, *blue;
    const float *height_m, *level_m, *open;
    const float *snow_m; /* or NULL */
    const uint64_t *paper;
    Grid grid;
    Span tints, depths;
    float exaggeration;
    float interval_m;
    float puddle_m; /* shallower water is no lake */
    int lakes;
    float pen;
} relief_draw_args;

extern const Kernel relief_survey, relief_rivers, relief_draw;
