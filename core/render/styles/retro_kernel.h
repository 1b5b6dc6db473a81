/* The style retro. */
#pragma once
#include "device/kernel.h"
#include "render/styles/easel.h"

/* Leaves in the film what retro_paint needs of each pixel. One item is one beam of the batch. */
typedef struct {
    Easel easel;
    int levels;
} retro_shade_args;

/* Turns that into colours, and inks the outlines. One item is one pixel of the film. */
typedef struct {
    Film film;
    int ink_pixels; /* the width of a line */
} retro_paint_args;

extern const Kernel retro_shade, retro_paint;
