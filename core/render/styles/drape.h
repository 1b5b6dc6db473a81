/* A map, made ready to lie on its terrain or planet. */
#pragma once
#include "draw/legend.h"
#include "planet/planet.h"
#include "render/orb/dye.h"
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
    Dye dye;            /* on a planet, whose chart is only a survey for the legend */
} Drape;

typedef struct {
    Device *device;
    const Terrain *terrain;
    const Colors *colors;
    const char *map;      /* as in a StyleChoice */
    const Planet *planet; /* or NULL; the terrain then holds the heights of this part of it: */
    Layout survey;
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

/* The `drape` and the `light` of the style map, which serve relief too on a planet. */
void map_drape(const DrapeRequest *request, Drape *drape);
void map_light(Sitting *sitting);
