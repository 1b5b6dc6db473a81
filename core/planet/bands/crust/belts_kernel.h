/* The kernels of the belts layer: for many plates, and for one. */
#pragma once
#include "device/kernel.h"
#include "planet/bands/crust/margin.h"
#include "planet/sites.h"

typedef struct {
    Sites sites;
    Margins margins;
    uint32_t seed;
    double radius_m, height_m;
    double old; /* a worn range's height over a young one's */
} belts_fold_args;

typedef struct {
    Sites sites;
    uint32_t seed;
    double radius_m, height_m;
} belts_thrust_args;

enum { RIFT_TROUGHS = 7 };

/* Shaped as a lens. Its measures are in the rift's half lengths. */
typedef struct {
    double along, across, half_length, half_width;
    double slant; /* across for each along */
} Trough;

typedef struct {
    Sites sites;
    Basis axes; /* along it, across it, and at its middle */
    Trough troughs[RIFT_TROUGHS];
    uint32_t seed;
    double radius_m, half_m, depth_m;
} belts_rift_args;

extern const Kernel belts_fold, belts_thrust, belts_rift;
