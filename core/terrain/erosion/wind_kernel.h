/* The kernels of the wind layer. */
#pragma once
#include "grid/graph.h"
#include "terrain/erosion/ledger.h"

/* Loose sand on a bed that does not move. Sand that the wind takes over an open edge enters by the
 * opposite one, so the sand's own grid may wrap where the bed's does not. */
typedef struct {
    const float *sand_m, *bed_m;
    Grid sand_grid, bed_grid;
} Sands;

/* One hop downwind. Along each axis, the shares that land a cell back, in place, and a cell on. */
typedef struct {
    float x[3], y[3];
    float length_m;
} SandHop;

/* What the wind passes from cell to cell. */
typedef struct {
    float *load_m;    /* the sand that is hopping */
    float *shelter_m; /* the depth of still air */
    float *ahead_m;   /* how much higher the ground is downwind */
} SandAir;

typedef struct {
    float *height_m, *sediment_m;
    float depth_m, sea_m;
} sand_spread_args;

typedef struct {
    float *sand_m, *bed_m;
    const float *height_m, *sediment_m, *hardness;
    float sea_m; /* what lies under it stays */
} sand_free_args;

/* The noises vary the ridges' phase, bends and height. */
typedef struct {
    float *sand_m;
    const float *shelter_m, *real, *imaginary, *bends, *heights;
    float turns_x, turns_y; /* of the phase, from one cell to the next */
    float height_m;
} sand_ruffle_args;

typedef struct {
    float *to_m;
    SandAir to, from;
    Sands sands;
    const float *gusts;
    SandHop hop;
    float per_wavelength_m;
} sand_blow_args;

typedef struct {
    float *to_m;
    Sands sands;
    float repose_slope;
    float creep; /* the share of any drop that moves, however gentle */
} sand_slide_args;

/* `sand_m` and `surface_m` are enlarged from a coarser grid. */
typedef struct {
    float *sand_m;
    const float *surface_m, *bed_m;
} sand_drape_args;

typedef struct {
    float *to_m;
    const float *surface_m, *sand_m;
    Grid grid;
    float repose_slope;
} brinks_sharpen_args;

typedef struct {
    float *height_m;
    const float *sand_m, *old_sand_m;
    Ledger ledger;
} sand_book_args;

extern const Kernel sand_spread, sand_free, sand_ruffle, sand_blow, sand_slide, sand_drape,
    brinks_sharpen, sand_book;
