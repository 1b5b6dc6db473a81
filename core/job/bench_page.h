/* What the plot of a run of benchmarks shows, and where. For bench_plot.c alone. */
#pragma once
#include "draw/plot.h"
#include "job/bench_plot.h"
#include "job/bench_saved.h"

/* In pixels. */
enum { MARGIN = 36, GUTTER = 28, LINE_HEIGHT = 28, LETTER = 11, HEAD = 136, FOOT = 56 };
enum { MOST_LABEL = 260, FIGURE_WIDTH = 76, TIMES_WIDTH = 600, RATIOS_WIDTH = 260 };

typedef struct {
    const cJSON *row;
    double now_ms, saved_ms, ratio; /* each NaN if there is none */
    char size[24], device[BENCH_LABEL_SIZE];
    uint32_t hex;
    int group; /* lines of one name that follow each other are a group */
} BenchLine;

typedef struct {
    const cJSON *run, *comparison; /* the second may be NULL */
    BenchLine lines[BENCH_PLOT_MOST_LINES];
    int count, device_count;
    float name_width, size_right, device_left, figure_right;
    Rect times, ratios;
    Axis time_axis, ratio_axis;
    Device *device;
    Print print;
} BenchPage;

/* All but the device and the print's pixels. It borrows `run`, and the caller frees it. */
BenchPage *bench_page_new(const cJSON *run);
