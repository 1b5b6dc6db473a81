/* Turns a film's light into a print. */
#pragma once
#include "device/kernel.h"
#include "draw/print.h"

/* One item is one pixel of `to`. A Print here is any picture, of light too. */
typedef struct {
    Print to, from;
} glare_halve_args;

/* to = own × to + (1 - own) × from, enlarged. */
typedef struct {
    Print to, from;
    float own;
} glare_spread_args;

/* to = gain × from, with a share of it replaced by the glare. Both are of one size. */
typedef struct {
    Print to, from, glare;
    float gain, glare_share;
} develop_expose_args;

/* In place; one item is one pixel. */
typedef struct {
    float *values;
    float contrast, saturation;
    float night; /* from 0 by day to 1 where the eye would see no colour */
} develop_tone_args;

typedef struct {
    Print to, from;
    int sharp; /* takes the nearest pixel */
} develop_enlarge_args;

/* One item is one channel of one pixel. */
typedef struct {
    uint8_t *levels;
    const float *values;
    float dither;
} develop_round_args;

/* Takes one of each `stride` values of the nearest pixel. One item is one pixel of the plane. */
typedef struct {
    float *plane;
    const float *values;
    int stride;
    int width, height, from_width, from_height;
} develop_plane_args;

extern const Kernel glare_halve, glare_spread, develop_expose, develop_tone, develop_enlarge,
    develop_round, develop_plane;
