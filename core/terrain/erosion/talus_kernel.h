/* One sweep of rockfall and sliding scree. */
#pragma once
#include "grid/graph.h"
#include "terrain/erosion/ledger.h"

/* The ledger's sediment is the new one, and is written whole. */
typedef struct {
    float *to_m;
    const float *from_m, *sediment_m, *hardness;
    Ledger ledger;
    Graph graph;
    float rock_slope, loose_slope;
    float rate;
    float masked; /* 1, or 0 to ignore the hardness */
} talus_sweep_args;

extern const Kernel talus_sweep;
