/* The kernels of the gullies layer. */
#pragma once
#include "terrain/shaping/ground.h"

/* Gullies across one step of their lattice. */
#define WAVES_A_STEP 0.7f

/* What each size of gully leaves to the next, by cell. */
typedef struct {
    float *slope_x, *slope_y; /* the way uphill that gullies follow, east and south */
    float *freedom;           /* 0 on a crest or in a crease, which smaller gullies leave alone */
    float *stand;             /* from -1 in a crease to 1 on a crest */
} Furrows;

typedef struct {
    Furrows furrows;
    const float *smooth_m, *broad_m;
    Grid grid;
    float full_slope; /* on which gullies have their whole depth */
    float stand_m;    /* the height over the broad ground that counts as a crest */
} furrows_begin_args;

typedef struct {
    Furrows furrows;
    float *change_m;
    const float *roughness;
    float steps_x, steps_y;     /* of the lattice, in one cell */
    float aspect;               /* a lattice cell's height over its width, about 1 */
    int32_t period_x, period_y; /* or 0 if the lattice does not repeat */
    uint32_t seed;
    float amplitude_m, turning;
    float sway; /* how far noise moves a gully sideways, in spacings */
} furrows_add_args;

typedef struct {
    Ground ground;
    const float *change_m;
} furrows_cut_args;

extern const Kernel furrows_begin, furrows_add, furrows_cut;
