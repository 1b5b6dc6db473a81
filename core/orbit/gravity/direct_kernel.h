/* Every source's pull on every body. */
#pragma once
#include "device/kernel.h"
#include "orbit/gravity/pull.h"

typedef struct {
    PointMass *sources;
    const Orbiter *bodies;
    const int *order;
    double G;
} sources_gather_args;

typedef struct {
    Pull *pulls;
    const Orbiter *bodies;
    const PointMass *sources;
    int count, source_count;
    double G, softening;
} direct_pull_args;

extern const Kernel sources_gather, direct_pull;
