/* The kernels that put a global height file on the cube, and the one that reads it there. But for
 * band_import, one item is one cell of a cube map with no rims. */
#pragma once
#include "device/kernel.h"
#include "planet/cube_field.h"
#include "planet/sites.h"

/* Where the samples of an equirectangular file lie. */
typedef struct {
    int width, height;
    int period; /* the columns that go once round */
    double first_longitude_deg, first_latitude_deg;
    double column_deg, row_deg; /* from one to the next, towards the east and the north */
} Graticule;

typedef struct {
    float *cells;
    int side;
    const float *samples;
    Graticule graticule;
} import_project_args;

/* cells += (1 - known) × field, where no `known` stands for cells that are yet unset. */
typedef struct {
    float *cells;
    int side;
    const float *known;
    CubeField field;
} import_spread_args;

typedef struct {
    float *cells;
    CubeField height_m;
    float sea_m;
    float most_rough_m; /* a cell that differs from its neighbours by this is fully rugged */
} import_roughness_args;

enum { IMPORT_MOST_LEVELS = 14 };

typedef struct {
    Sites sites;
    CubeField rugged;
    double radius_m, scale, offset_m;
    double shore_m; /* where the continents end, or NO_WATER_M */
    double water_m;
    int level_count;
    CubeField levels[IMPORT_MOST_LEVELS]; /* each half as fine as the one before */
} band_import_args;

extern const Kernel import_project, import_spread, import_roughness, band_import;
