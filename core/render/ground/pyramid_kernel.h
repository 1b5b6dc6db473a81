/* The levels of a pyramid of maxima. */
#pragma once
#include "render/ground/ground.h"

/* One item is one patch. */
typedef struct {
    float *maxima;
    const float *heights;
    Grid grid;
} pyramid_base_args;

/* One item is one node of the coarse level. */
typedef struct {
    float *coarse;
    const float *fine;
    int fine_width, fine_height;
} pyramid_halve_args;

/* Raises each wooded patch by the height of its trees. */
typedef struct {
    float *maxima;
    const CoverCell *cover;
    Grid grid;
    float tall_m;
} pyramid_plant_args;

/* Item i adds 1 if there is land at either end of row i or of column i. */
typedef struct {
    uint32_t *count;
    const float *heights;
    Grid grid;
} border_count_dry_args;

extern const Kernel border_count_dry, pyramid_base, pyramid_halve, pyramid_plant;
