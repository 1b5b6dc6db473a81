/* The kernels that come before and after a finer level's incision. */
#pragma once
#include "grid/graph.h"
#include "terrain/erosion/ledger.h"

typedef struct {
    float *bodies;
    const float *noise, *height_m, *sediment_m;
    Grid grid;
    const float *rain;
    float masked; /* 1, or 0 to ignore that */
} rock_vary_args;

typedef struct {
    float *to;
    const float *height_m, *noise, *bodies;
    Grid grid;
    float scale_m;
} slopes_roughen_args;

typedef struct {
    float *height_m;
    const float *drift_m, *bodies;
} drift_undo_args;

typedef struct {
    float *to;
    const float *height_m, *bodies;
    Grid grid;
    float amount;
} crests_sharpen_args;

typedef struct {
    float *height_m;
    const float *depth_m; /* of this level's hollows */
    const float *lake_m;  /* of the coarser level's, enlarged */
    const float *rain;
    float masked; /* 1, or 0 to ignore that */
    float share;
} pits_fill_args;

/* Takes the heights back out of the wear. Where less than none is left, that is deposit. */
typedef struct {
    Ledger ledger;
    const float *height_m;
} wear_settle_args;

extern const Kernel rock_vary, slopes_roughen, drift_undo, crests_sharpen, pits_fill, wear_settle;
