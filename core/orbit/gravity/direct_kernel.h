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

/* Adds the sources from `first` up to `end` to those before them, which `carries` then holds. */
typedef struct {
    Pull *pulls;
    PullCarry *carries; /* one an item; may be NULL if one launch takes all the sources */
    const Orbiter *bodies;
    const PointMass *sources;
    int count, source_count;
    int first, end;
    double G, softening;
} direct_pull_args;

extern const Kernel sources_gather, direct_pull;
