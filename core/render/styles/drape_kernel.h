/* Prepares charts, and shades the ground with them. */
#pragma once
#include "device/kernel.h"
#include "draw/axis.h"
#include "draw/color_scale.h"
#include "render/styles/chart.h"

#define SURVEY_VOID 3e38f
#define NO_DATA_GREY 0.56f /* encoded */

/* One item is one point of a lattice. It takes the plane's value or slope, or SURVEY_VOID. */
typedef struct {
    float *values;
    const float *plane;
    Chart chart;
    int across, down;
    int of_slopes;
} drape_survey_args;

/* In the rest of the preparations, one item is one cell. This one gives values as shares of the
 * axis. */
typedef struct {
    float *shares;
    const float *values;
    Axis axis;
} drape_share_args;

/* Decodes sRGB in place. */
typedef struct {
    float *plane;
} drape_decode_args;

/* The planes of a relief. Under 0 the depth is the height above the water near by. */
enum { RELIEF_DEPTH, RELIEF_RIVER, RELIEF_SNOW };

typedef struct {
    float *depth_m, *river;
    const float *height_m, *level_m; /* with every hollow full */
    const uint64_t *paper;           /* from relief_rivers */
    Grid grid;
    float puddle_m; /* shallower water is no lake */
    int lakes;
} drape_waters_args;

/* In these, one item is one beam of the batch. A map has one plane of shares of the scale, or three
 * of linear colour. */
typedef struct {
    Easel easel;
    Chart chart;
    ColorScale scale;
    Axis axis; /* of a relief's heights */
    float shading, exaggeration;
    float contour_m;
    int is_cyclic;
} drape_map_args;

typedef drape_map_args drape_relief_args;

/* The surfaces of a planet already have their map's colours, so this uses no chart. */
typedef drape_map_args drape_dyed_args;

extern const Kernel drape_survey, drape_share, drape_decode, drape_waters, drape_map, drape_relief,
    drape_dyed;
