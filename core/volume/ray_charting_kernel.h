/* The kernels that fill a chart, in the order that they run. One item is one node. */
#pragma once
#include "device/kernel.h"
#include "volume/ray_chart.h"
#include "volume/sculpture.h"

typedef struct {
    RayChart chart;
    float *bends_m; /* the doubt that each node raises */
    Sculpture sculpture;
} chart_measure_args;

typedef chart_measure_args chart_bend_args, chart_doubt_args;

extern const Kernel chart_measure, chart_bend, chart_doubt;
