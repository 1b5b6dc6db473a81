/* The kernels of the sea layer. */
#pragma once
#include "terrain/shaping/ground.h"

/* Cliffs fade out below this height, which bounds how far inland the shore matters. */
#define TALLEST_CLIFF_M 3000.0f

typedef struct {
    float *wet;
    const float *height_m;
    float sea_m;
} sea_mark_args;

/* Lowers the shore's distance by as far as the waves have cut. */
typedef struct {
    float *inland_m;
    const float *openness, *roughness;
    float retreat_m;
} coast_retreat_args;

typedef struct {
    Ground ground;
    float *snow_m;
    const float *inland_m;   /* from the new shore */
    const float *offshore_m; /* the same, smoothed */
    const float *openness;   /* the share of the surroundings that is sea */
    const float *roughness;
    float sea_m, cliff_slope, ragged_m, beach_m, shelf_m, shelf_depth_m;
    float cell_m;
    float booked; /* 1 if what is laid down counts as sediment, and 0 if the terrain keeps none */
} coast_shape_args;

extern const Kernel sea_mark, coast_retreat, coast_shape;
