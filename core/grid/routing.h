/* What the stages of routing share. Only the kernel includes this. */
#pragma once
#include "device/team.h"
#include "grid/drainage_kernel.h"

/* A way is a link in one direction, numbered cell × GRAPH_LINKS + link. */
#define NO_WAY UINT32_MAX
#define NO_PASS UINT64_MAX

typedef struct {
    Graph graph;
    Topology topology;
    const float *height_m;
    int32_t *receivers;
    int basin_count;  /* with basin 0; there is always an outlet, so no more than the cells */
    int32_t *basins;  /* by cell */
    uint8_t *saddles; /* by cell: a bit for each link that may still be a pass between two groups */
    uint64_t *passes; /* by basin, for a group's root: the rank of its lowest pass, then its way */
    int32_t *groups;  /* by basin: its group's root */
    int32_t *joins;   /* by basin, for a root: the group that it has joined, or itself */
    uint32_t *exits;  /* by basin: its way out, towards the root */
} Routing;

KERNEL_INLINE int way_from(uint32_t way) {
    return (int)(way / GRAPH_LINKS);
}

KERNEL_INLINE int way_to(const Routing *r, uint32_t way) {
    return topology_neighbour(r->topology, r->graph,
                              topology_cell(r->topology, r->graph, way_from(way)),
                              (int)(way % GRAPH_LINKS));
}

KERNEL_INLINE uint32_t way_of(int cell, int link) {
    return (uint32_t)cell * GRAPH_LINKS + (uint32_t)link;
}

KERNEL_INLINE uint32_t way_back(const Routing *r, uint32_t way) {
    const Cell c = topology_cell(r->topology, r->graph, way_from(way));
    return way_of(way_to(r, way),
                  topology_link_back(r->topology, r->graph, c, (int)(way % GRAPH_LINKS)));
}

KERNEL_INLINE int basin_of(const Routing *r, int cell) {
    return cell == GRAPH_OUTSIDE ? 0 : ~r->basins[cell];
}

KERNEL_INLINE int group_of(const Routing *r, int cell) {
    return r->groups[basin_of(r, cell)];
}

KERNEL_INLINE uint32_t pass_rank(const Routing *r, int cell, int neighbour) {
    return float_rank(maxf(r->height_m[cell], r->height_m[neighbour < 0 ? cell : neighbour]));
}
