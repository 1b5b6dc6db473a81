/* Drained area, with each cell's water shared among all its lower neighbours. */
#pragma once
#include "grid/graph.h"

/* A byte for each link, four to a word. A cell's bytes add up to FLOW_WHOLE, or to 0 at an outlet.
 */
enum { FLOW_WHOLE = 255, FLOW_LINKS_A_WORD = 4 };

/* `level_m` and `receivers` are as drainage_route leaves them. */
typedef struct {
    uint32_t *first_links, *last_links;
    const float *level_m;
    const int32_t *receivers;
    Graph graph;
} flow_share_args;

typedef struct {
    float *area_m2;
    const uint32_t *first_links, *last_links;
    Graph graph;
} flow_gather_args;

extern const Kernel flow_share, flow_gather;
