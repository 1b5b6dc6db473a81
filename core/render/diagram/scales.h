/* The edges of a diagram's plots, in units that suit the system. */
#pragma once
#include "draw/plot.h"

typedef struct {
    const char *name; /* empty if G does not say what the system's own is */
    double size;      /* in the system's own */
} ShownUnit;

/* For a length or a time of about that size. */
ShownUnit length_unit_for(double G, double length);
ShownUnit time_unit_for(double G, double time);

typedef struct {
    const char *name;
    double low, high;
    ShownUnit unit;
    /* Two edges that share these have one power of ten and one step between ticks. */
    double largest, step_span;
    int most_ticks; /* in that span */
} EdgeSpan;

/* A span too narrow for its distance from 0 is counted from its middle. */
PlotEdge edge_of_span(EdgeSpan span);

/* Its axis is the power of ten, from `low` to `high`. */
PlotEdge edge_of_decades(int low, int high);
