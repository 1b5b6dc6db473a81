/* Masks and blends, and the start of a simulation on a finer level. */
#pragma once
#include "grid/grid.h"

/* Files and blends stay within this, or sums and products of heights would overflow. */
#define HIGHEST_M 1e9f

typedef enum {
    BLEND_REPLACE,
    BLEND_ADD,
    BLEND_SUBTRACT,
    BLEND_MULTIPLY,
    BLEND_MAX,
    BLEND_MIN
} Blend;

/* Turns each value into how far it is within a range. */
typedef struct {
    float *weights;
    float from, to, fade;
} mask_narrow_args;

/* weight = outside + rise × saturate(weight) */
typedef struct {
    float *weights;
    float outside, rise;
} mask_finish_args;

/* The product of two masks, or for `any` the inverse of the product of their inverses. */
typedef struct {
    float *weights;
    const float *part;
    int any;
} mask_join_args;

/* after = mix(before, blend(before, after), weight) */
typedef struct {
    float *after;
    const float *before, *weights;
    Blend blend;
} layer_blend_args;

/* Takes the finer level's new detail out of the height where sediment has buried it. */
typedef struct {
    float *height_m;
    const float *smooth_m; /* the coarser level's input, enlarged */
    const float *cover_m;  /* the sediment that the coarser level gained, enlarged */
    float burying_m;       /* this much hides all detail */
} detail_bury_args;

extern const Kernel mask_narrow, mask_finish, mask_join, layer_blend, detail_bury;
