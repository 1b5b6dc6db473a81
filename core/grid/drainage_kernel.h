/* The kernels behind drainage.h, in receivers_, saddles_, routing_ and accumulation_kernel.c. */
#pragma once
#include "grid/topology.h"

enum { RECEIVER_NONE = -1 };

typedef struct {
    int32_t *receivers;
    const float *height_m;
    Graph graph;
    float wander;
    uint32_t seed;
} receivers_choose_args;

typedef receivers_choose_args sphere_receivers_choose_args;

typedef struct {
    int32_t *receivers;
    const uint64_t *key; /* its low half is the cell */
} outlet_open_args;

typedef struct {
    int32_t *receivers;
    const float *outside;
    Graph graph;
} outside_open_args;

/* Marks the links, a bit each, that may be the lowest pass between two basins. */
typedef struct {
    uint8_t *saddles;
    const float *height_m;
    const float *outside; /* counts where it is above outside_from */
    float outside_from;
    Graph graph;
} saddles_find_args;

typedef saddles_find_args sphere_saddles_find_args;

typedef struct {
    int32_t *receivers;
    uint8_t *saddles; /* is used up */
    float *level_m;
    const float *height_m;
    Graph graph;
    Topology topology;
} pits_route_args;

typedef struct {
    float *area_m2;
    const int32_t *receivers;
    const float *rain; /* may be NULL */
    Graph graph;
    Topology topology;
    float unit_m2;
} area_accumulate_args;

extern const Kernel receivers_choose, outlet_open, outside_open, saddles_find, pits_route,
    area_accumulate, sphere_receivers_choose, sphere_saddles_find;
