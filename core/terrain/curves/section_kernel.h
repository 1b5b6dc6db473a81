/* The cross-sections that the curve layers give to the ground. */
#pragma once
#include "terrain/curves/curve_field_kernel.h"
#include "terrain/shaping/ground.h"

/* The most that noise multiplies or divides the width of a landform by. */
#define LANDFORM_WIDENING 2.0f

/* The heights that several curves aim for, and their weights, summed. */
typedef struct {
    float *height_m, *weight;
} Aims;

typedef struct {
    Aims aims;
    CurveField field;
    const float *datum_m, *roughness;
    float rise_m; /* over the datum, for a curve that has no heights */
    float irregularity, reach_m;
    int has_heights;
} aims_add_args;

typedef struct {
    Ground ground;
    Aims aims;
    const float *distance_m, *roughness;
    float half_width_m, irregularity;
    float crease;    /* how steeply the sharp section leaves the curve, over its mean slope */
    float flatness;  /* 0 for a round section like a dome, and 1 for one like a trough */
    float roundness; /* from the sharp section to the round one */
    float sense;     /* 1 raises and -1 lowers */
} landform_shape_args;

enum { SURVEY_LANES = 5 };

typedef struct {
    float *height_m;     /* by station: the lowest of its lanes */
    const float *places; /* x and y in cells, by station and lane */
    const float *ground_m;
    Grid grid;
} stations_sample_args;

/* Half widths and depths are given at both ends of the curve. */
typedef struct {
    float floor_m[2]; /* half the width of the level part */
    float edge_m[2];  /* half the width between the tops of the banks */
    float depth_m[2]; /* from there to the floor */
    float cut_slope, fill_slope, irregularity;
} Section;

typedef struct {
    Ground ground;
    CurveField field;
    const float *roughness;
    Section section;
    float least_floor_m, reach_m;
    float spur_m; /* about the farthest that noise moves the side of a cutting */
} corridor_shape_args;

extern const Kernel aims_add, landform_shape, stations_sample, corridor_shape;
