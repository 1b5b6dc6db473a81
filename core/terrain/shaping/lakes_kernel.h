/* The kernels of fill and breach. */
#pragma once
#include "grid/grid.h"
#include "terrain/erosion/ledger.h"

typedef struct {
    float *height_m;
    Ledger ledger;
    const float *full_m;
    float deepest_m;
} lakes_silt_args;

/* `depth_m` comes with the slot's floor, and leaves with it upside down where there is a slot. */
typedef struct {
    float *cut_m, *depth_m;
    const float *height_m;
    float share;
} slot_measure_args;

typedef struct {
    float *target_m;
    const float *height_m, *cut_m, *depth_m;
} valley_aim_args;

/* One step of widening a cut: to cells `stride` away, where it is shallower by the slope. */
typedef struct {
    float *to_m;
    const float *from_m, *roughness;
    Grid grid;
    int stride;
    float slope;
} cut_widen_args;

typedef struct {
    float *height_m;
    Ledger ledger;
    const float *target_m;
} ground_lower_args;

extern const Kernel lakes_silt, slot_measure, valley_aim, cut_widen, ground_lower;
