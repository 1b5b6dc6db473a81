/* One sweep of rockfall and sliding scree. */
#pragma once
#include "grid/graph.h"
#include "terrain/erosion/ledger.h"

/* The ledger's sediment is the new one, and is written whole. */
typedef struct {
    float *to_m;
    const float *from_m, *sediment_m;
    Ledger ledger;
    Graph graph;
    float rock_slope, loose_slope;
    float rate;
} talus_sweep_args;

extern const Kernel talus_sweep;
