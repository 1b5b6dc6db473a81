/* The kernels behind curve_field.h. */
#pragma once
#include "grid/grid.h"

/* What a place knows of the curve near it. */
typedef struct {
    float *distance_m;
    float *height_m;
    float *progress; /* from 0 at the first point to 1 at the last */
} CurveField;

/* While legs are gathered, the field holds the nearest one's values, with the distance squared. */
typedef struct {
    float *weight, *height_m, *progress;
    int32_t *winding;
} CurveSums;

typedef struct {
    float east_m, north_m, height_m, progress;
} LegEnd;

/* A fixed number, since a loop of varying length would not vectorise. Spare ones have no length. */
enum { LEGS_A_LAUNCH = 8 };

/* Launched over a window of the grid, whose north-west cell is (left, top). */
typedef struct {
    CurveField field;
    CurveSums sums;
    Grid grid;
    int left, top;
    float east_lap_m, north_lap_m; /* how far this copy of the curve is moved, when edges wrap */
    float reach_m;
    LegEnd ends[LEGS_A_LAUNCH + 1];
    float per_square[LEGS_A_LAUNCH]; /* 1 / length² */
    float lengths[LEGS_A_LAUNCH];    /* in reaches */
} Legs;

typedef Legs legs_gather_args, legs_wind_args;

typedef struct {
    CurveField field;
    CurveSums sums;
    float exact_m;
} curve_finish_args;

typedef struct {
    float *joined_m;
    const float *distance_m;
    float join_m;
    float inset_m; /* is taken from the distance first */
} distances_join_args;

typedef struct {
    float *values; /* distances, which become weights */
    float soft_m;
} distances_cover_args;

extern const Kernel legs_gather, legs_wind, curve_finish, distances_join, distances_cover;
