/* The kernels that give sites their valleys and rivers. */
#pragma once
#include "device/kernel.h"
#include "planet/erosion/rivers.h"
#include "planet/solid_noise.h"

enum { WARP_MOST_OCTAVES = 16 };

/* Where on the network each site lies: near its own direction, and not of unit length. */
typedef struct {
    double *x, *y, *z;
    double *crags_m; /* the roughness of bare rock there */
} Places;

typedef struct {
    Solid solid;
    double size_m;
    double reach; /* in radii, for each unit of the noise's gradient */
    double crags_m;
} WarpOctave;

typedef struct {
    Sites sites;
    Places places;
    WarpOctave octaves[WARP_MOST_OCTAVES];
    int count;
    double sea_m;
} valleys_warp_args;

typedef struct {
    Sites sites;
    Places places;
    Rivers rivers;
    Grade grades[NETWORK_MOST_LEVELS];
    int watered;   /* the level at which streams are drawn */
    int finest;    /* level, or -1 for no more than the baked change */
    double cell_m; /* in the middle of a face */
    double sea_m;  /* or NO_WATER_M */
    double dissection;
    float lapse_k_m;
    float wet; /* 1, or 0 on a dry planet */
} valleys_carve_args;

/* It has an item for each site, but at least so many, since its memory goes by them. */
enum { CARVE_LEAST_ITEMS = 2048 };

extern const Kernel valleys_warp, valleys_carve;

/* The sea's bed is left as it is below the first depth, and fully carved above the second. */
#define UNTOUCHED_DEPTH_M 300.0
#define CARVED_DEPTH_M 20.0
