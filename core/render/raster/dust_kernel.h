/* Dust and flames, as kernels see them. */
#pragma once
#include "render/raster/lamplight.h"

enum { FLAMES_A_LAUNCH = 32 };

/* A pixel's optical depth, and that times its colour, in whole grains. */
typedef struct {
    uint32_t red, green, blue, depth;
} DustSum;

/* One item is one pellet. */
typedef struct {
    DustSum *sums;
    const Pellet *pellets;
    const float *depths;
    Viewport viewport;
    float least_pixels;
    int is_sharp, eclipser_count;
    Limelight light;
    Eclipser eclipsers[TABLEAU_MOST_ECLIPSERS];
} dust_scatter_args;

/* In these, one item is one pixel. */
typedef struct {
    Film film;
    const DustSum *sums;
    Vec3 white;
    int is_sharp;
} dust_blend_args;

typedef struct {
    Film film;
    Viewport viewport;
    Vec3 white;
    int is_sharp, count;
    Flame flames[FLAMES_A_LAUNCH];
} flames_burn_args;

extern const Kernel dust_scatter, dust_blend, flames_burn;
