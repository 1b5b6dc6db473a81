/* A terrain's map, made ready to lie on its ground. */
#pragma once
#include "draw/legend.h"
#include "render/styles/chart.h"
#include "render/styles/style_keys.h"
#include "terrain/maps/colors.h"

/* The legend's scale and axis are those that colour the ground. */
typedef struct {
    Chart chart;
    Legend legend;
    const float *values; /* of a map that has a scale */
    Axis own_axis;       /* that they would have if the scene gave no ends */
    bool is_settled;     /* what the terrain decides of the legend is fixed */
    bool is_cyclic;
    float contour_m;    /* the interval, or 0 */
    float exaggeration; /* of slopes, for their shading */
} Drape;

typedef struct {
    Device *device;
    const Terrain *terrain;
    const Colors *colors;

    int map; /* as in a StyleChoice */
} DrapeRequest;

/* Allocates copies of the terrain's heights and voids for the chart, with no planes yet. */
void drape_begin(const DrapeRequest *request, Drape *drape);

/* Settles it. */
void drape_end(Drape *drape);

/* The end of the `light` of both draped styles, and their `expose` with drape_map or drape_relief.
 */
typedef struct Sitting Sitting;
void drape_light(Sitting *sitting);
void drape_expose(const Sitting *sitting, Batch batch, const Kernel *kernel);

/* What a lattice of samples says of a plane, with no-data left out. */
typedef struct {
    float *values; /* rising; the caller frees them */
    int count;
} Census;

Census census_take(Device *device, const Chart *chart, const float *plane);

/* The value that this share of them lie under; 0 if there are none. */
float census_at(Census census, float share);
