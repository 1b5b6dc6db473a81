/* Turns each cell's cover into a colour, weights or a density of plants. */
#pragma once
#include "terrain/maps/material.h"

enum {
    WEIGHT_ROCK,
    WEIGHT_SCREE,
    WEIGHT_GRASS,
    WEIGHT_FOREST,
    WEIGHT_SNOW,
    WEIGHT_WATER,
    NATURAL_WEIGHTS,
    MAX_WEIGHTS = NATURAL_WEIGHTS + MAX_COATS
};

typedef struct {
    float *red, *green, *blue;
    Cover cover;
    Grid grid;
} color_paint_args;

typedef struct {
    float *planes[MAX_WEIGHTS]; /* NULL for one that is not wanted */
    int plane_of_coat[MAX_COATS];
    Cover cover;
    Grid grid;
    int natural; /* if not, what no coat hides is rock, and snow and water do not count */
} weights_find_args;

typedef struct {
    float *density;
    Cover cover;
    float sea_m;
} vegetation_find_args;

typedef struct {
    float *weights, *total;
    float top;
} weights_quantise_args;

extern const Kernel color_paint, weights_find, weights_quantise, vegetation_find;
