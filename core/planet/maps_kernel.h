/* Draws a planet's maps. One item is one sample of a swath. */
#pragma once
#include "planet/gauge.h"
#include "planet/swath.h"

enum { PLANET_MATERIALS = 8, OCCLUSION_REACH = 4 };

/* Every map's kernel takes these. */
typedef struct {
    Swath swath;
    int first; /* the sample of item 0 */
    float *planes[PLANET_MATERIALS];
    Gauge gauge;
    const double *weights; /* by site, for chart_mask */
    Sea sea;
    float relief_m;
} Charting;

typedef Charting chart_gauge_args, chart_mask_args, chart_slope_args, chart_aspect_args,
    chart_normal_args, chart_curvature_args, chart_occlusion_args, chart_color_args,
    chart_weights_args, chart_relief_args;

/* Copies the sites of a batch to their places in a swath. */
typedef struct {
    Swath swath;
    Sites batch;
    int first;
} swath_store_args;

extern const Kernel chart_gauge, chart_mask, chart_slope, chart_aspect, chart_normal,
    chart_curvature, chart_occlusion, chart_color, chart_weights, chart_relief, swath_store;
