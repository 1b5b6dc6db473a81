/* The kernels that come before and after a finer level's incision. */
#pragma once
#include "grid/graph.h"
#include "terrain/erosion/ledger.h"

typedef struct {
    float *to;
    const float *height_m, *noise, *roughness;
    Grid grid;
    float scale_m;
} slopes_roughen_args;

typedef struct {
    float *to;
    const float *height_m;
    Grid grid;
    float amount;
} crests_sharpen_args;

typedef struct {
    float *height_m;
    const float *depth_m; /* of this level's hollows */
    const float *lake_m;  /* of the coarser level's, enlarged */
    float share;
} pits_fill_args;

/* Takes the heights back out of the wear. Where less than none is left, that is deposit. */
typedef struct {
    Ledger ledger;
    const float *height_m;
} wear_settle_args;

extern const Kernel slopes_roughen, crests_sharpen, pits_fill, wear_settle;
