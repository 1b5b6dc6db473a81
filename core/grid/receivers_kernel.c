/* Each cell drains to the neighbour with the greatest slope × (1 - wander × u), u being a random
 * number from 0 to 1 for that link. With no wander this is D8. Past an open edge the ground is
 * taken to go on as it came, and a cell that drains that way, or has no way down, is an outlet. */
#include "grid/drainage_kernel.h"

#include "device/dialect.h"
#include "math/hash.h"

#include <float.h>

KERNEL_INLINE void receiver_choose(const receivers_choose_args *a, Topology topology, Cell c) {
    const float height_m = a->height_m[c.i];
    const uint32_t luck = hash2(a->seed, c.x, c.y); /* four bits a link */
    int32_t receiver = graph_borders_outside(a->graph, c) ? c.i : RECEIVER_NONE;
    float best = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int neighbour = topology_neighbour_or_self(topology, a->graph, c, link);
        const float u = (float)(int32_t)(luck >> 4 * link & 15) * (1.0f / 16);
        float drop_m = height_m - a->height_m[neighbour];
        if (!c.inner && graph_neighbour(a->graph, c, link) == GRAPH_OUTSIDE) {
            drop_m =
                a->height_m[graph_neighbour_or_self(a->graph, c, graph_link_back(link))] - height_m;
        }
        const float slope = drop_m * (1 / topology_distance_m(topology, a->graph, c, link));
        /* Routing relies on every way down counting, even one whose slope underflows. */
        const float score = drop_m > 0 ? maxf(slope * fmaf(-a->wander, u, 1), FLT_MIN) : 0;
        receiver = score > best ? neighbour : receiver;
        best = maxf(score, best);
    }
    a->receivers[c.i] = height_m < grid_sea_m(a->graph.grid) ? c.i : receiver;
}

STENCIL_KERNEL(receivers_choose, 1) {
    receiver_choose(a, TOPOLOGY_PLANE, c);
}

/* Most of a planet may be sea, which has no choice to make. */
RAGGED_KERNEL(sphere_receivers_choose, 30) {
    if (a->height_m[c.i] < grid_sea_m(a->graph.grid)) {
        a->receivers[c.i] = c.i;
    } else {
        receiver_choose(a, TOPOLOGY_SPHERE, topology_cell(TOPOLOGY_SPHERE, a->graph, c.i));
    }
}

/* As on an open edge, a cell beside the outside that has no way down is an outlet too. */
STENCIL_KERNEL(outside_open, 1) {
    float beside = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        beside = maxf(beside, a->outside[graph_neighbour_or_self(a->graph, c, link)]);
    }
    const int32_t receiver = a->receivers[c.i];
    const bool opens = (a->outside[c.i] > 0) | ((receiver == RECEIVER_NONE) & (beside > 0));
    a->receivers[c.i] = opens ? c.i : receiver;
}

SCATTER_KERNEL(outlet_open, 1) {
    const int32_t cell = (int32_t)(uint32_t)a->key[i];
    a->receivers[cell] = cell;
}
