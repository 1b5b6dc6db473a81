/* The kernels that come before and after a planet's incision. One item is one cell. */
#pragma once
#include "planet/erosion/rivers.h"

/* The most runoff that counts, in metres a year, and what an evenly watered planet has. */
#define MOST_RUNOFF_M 3.0f
#define EVEN_RAIN_M 1.0f

typedef struct {
    float *bed_m;
    float *runoff; /* over the most; holds the rain on entry */
    float *power;  /* the share of each cell's area that erodes */
    float *ground_m;
    const float *rugged;
    Graph graph;
    float depth_m;
    float least_rain_m;
    uint32_t seed;
} bake_begin_args;

typedef struct {
    int32_t *to;
    const int32_t *from;
    const float *level_m;
    Graph graph;
} bake_uncross_args;

typedef struct {
    Rivers rivers;
    const int32_t *receivers;
    const float *ground_m, *rugged, *runoff, *bed_m, *level_m, *area_m2, *watered_m2;
    Graph graph;
    float depth_m, most_slope;
    float wet; /* 1, or 0 on a dry planet */
    uint32_t seed;
} bake_record_args;

extern const Kernel bake_begin, bake_uncross, bake_record;
