/* Plots of a field, as a journal prints them: a frame with ticks, contours, arrows and a key. */
#pragma once
#include "draw/legend.h"
#include "draw/plot_kernel.h"

enum { PLOT_INK = LEGEND_INK, PLOT_FAINT = LEGEND_FAINT, PLOT_LETTER_SIZE = 12 };

/* Writes ten to a power of at most two digits, as "10⁻³". */
void power_append(char *text, size_t size, int power);

/* A power of ten that leaves a quantity's numbers short, and its unit with that power. */
typedef struct {
    double factor; /* what they are multiplied by */
    char unit[LEGEND_TEXT_SIZE];
} Magnitude;

Magnitude magnitude_of(double largest, const char *unit);

typedef struct {
    Axis axis;
    char label[LEGEND_TEXT_SIZE];
    Tick ticks[AXIS_MOST_TICKS];
    int tick_count;
} PlotEdge;

/* With round ticks, and "NAME (UNIT)" as its label. */
PlotEdge plot_edge_of(const char *name, double low, double high, const char *unit);

typedef struct {
    Device *device;
    Print print;
    Rect rect; /* of the field, in whole pixels within the print; labels go around it */
    PlotEdge across, up;
} Plot;

/* Spans these values, which are multiplied by `factor`, with round ends and round contours. */
Shading shading_around(double low, double high, double factor, bool is_logarithmic,
                       ScaleName scale);

void plot_field(const Plot *plot, const Shading *shading, PlotField field);

/* The frame, its ticks and labels, and a title above it. */
void plot_frame(const Plot *plot, const char *title);

/* `at` is the share of the way across and up, and `toward` is in pixels to the right and up. */
void plot_arrow(const Plot *plot, Dot at, Dot toward);
void plot_cross(const Plot *plot, Dot at);

/* The scale, with the contours marked on it, so wide from this top left corner. */
void plot_key(const Plot *plot, const Shading *shading, const char *title, const char *unit,
              Dot corner, float width);
