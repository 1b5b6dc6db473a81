/* A(i) = area(i) + the sum over neighbours j of share(j, i) A(j), where a cell's shares go as
 * slope^1.1 (Freeman 1991) on the surface with its lakes full. A cell with no way down on that
 * surface gives all to its receiver, which is level with it. So no water ever comes back to a
 * cell, and the sums, being integers, are the same in whatever order they are made. */
#include "terrain/maps/flow_kernel.h"

#include "device/team.h"
#include "math/bits.h"

#include <float.h>

#define FREEMAN_EXPONENT 1.1f

/* Past an edge the ground is mirrored, so a share for a missing corner runs along the edge. */
KERNEL_INLINE void shares_fold(Graph graph, Cell c, float weights[GRAPH_LINKS]) {
    for (int link = 1; link < GRAPH_LINKS; link += 2) {
        if (graph_neighbour(graph, c, link) < 0) {
            const bool before = graph_neighbour(graph, c, link - 1) >= 0;
            weights[before ? link - 1 : (link + 1) % GRAPH_LINKS] += weights[link];
            weights[link] = 0;
        }
    }
}

STENCIL_KERNEL(flow_share, 1) {
    const int32_t receiver = a->receivers[c.i];
    float weights[GRAPH_LINKS];
    float steepest = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int neighbour = link_end(a->graph.grid, c, link);
        const float drop_m = a->level_m[c.i] - a->level_m[neighbour];
        weights[link] = flush_tiny(maxf(drop_m, 0)) * (1 / graph_distance_m(a->graph, link));
        steepest = maxf(steepest, weights[link]);
    }
    const float per_steepest = 1 / maxf(steepest, FLT_MIN);
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const float onward = graph_neighbour(a->graph, c, link) == receiver ? 1.0f : 0.0f;
        const float downhill = math_pow(weights[link] * per_steepest, FREEMAN_EXPONENT);
        weights[link] = steepest > 0 ? downhill : onward;
    }
    if (!c.inner) {
        shares_fold(a->graph, c, weights);
    }
    UNROLL
    for (int link = 1; link < GRAPH_LINKS; link++) {
        weights[link] += weights[link - 1];
    }
    /* Rounding the running total, not each share, makes them add up. */
    const float scale =
        (receiver == c.i ? 0.0f : FLOW_WHOLE) / maxf(weights[GRAPH_LINKS - 1], 0.5f);
    uint32_t words[2] = {0, 0};
    int32_t given = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int32_t total = (int32_t)fmaf(weights[link], scale, 0.5f);
        words[link / FLOW_LINKS_A_WORD] |= (uint32_t)(total - given)
                                           << 8 * (link % FLOW_LINKS_A_WORD);
        given = total;
    }
    a->first_links[c.i] = words[0];
    a->last_links[c.i] = words[1];
}

/* One word a cell holds, from the top, a flag for having donors, the donors still awaited, and its
 * sum. One atomic addition thus hands over a share and tells who came last. */
#define CELL_UNITS ((uint64_t)1 << 24)
#define AWAITED ((uint64_t)1 << 56)
#define HAS_DONORS ((uint64_t)1 << 63)

/* A walk takes this many cells and queues those it has left. On a GPU, where a round lasts as long
 * as its longest walk, they are short. */
enum { WALK_CELLS = TEAM_IS_GPU ? 2 : 1 << 14, WALK_PENDING = TEAM_IS_GPU ? 1 : 256 };

typedef struct {
    const flow_gather_args *a;
    const Team *team;
    uint64_t *words;
    int32_t *queue;  /* cells whose donors are all done; none enters twice */
    int32_t *queued; /* a count that rises by one for each */
    int start;       /* the place in the queue for a count of 0 */
} FlowSums;

KERNEL_INLINE uint32_t share_along(const flow_gather_args *a, int cell, int link) {
    const uint32_t *words = link < FLOW_LINKS_A_WORD ? a->first_links : a->last_links;
    return words[cell] >> 8 * (link % FLOW_LINKS_A_WORD) & FLOW_WHOLE;
}

KERNEL_INLINE uint64_t word_at_first(const flow_gather_args *a, int cell) {
    const Cell c = graph_cell(a->graph, cell);
    uint32_t donors = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int neighbour = graph_neighbour(a->graph, c, link);
        donors += neighbour >= 0 && share_along(a, neighbour, graph_link_back(link)) > 0;
    }
    return (donors ? HAS_DONORS : 0) + donors * AWAITED + CELL_UNITS;
}

/* The neighbours along those links, with one addition to the count. */
KERNEL_INLINE void cells_queue(const FlowSums *g, Cell c, uint32_t links) {
    int place = g->start + shared_add_32(*g->queued, count_bits(links));
    for (; links; links &= links - 1) {
        shared_store(g->queue[place++], graph_neighbour(g->a->graph, c, lowest_bit(links)));
    }
}

/* Hands the cell's sum on, and sets for each link the word that was there before. */
KERNEL_INLINE void cell_drain(const FlowSums *g, Cell c, uint64_t before[GRAPH_LINKS]) {
    const Graph graph = g->a->graph;
    const uint64_t sum = shared_load(g->words[c.i]) % AWAITED;
    uint32_t shares = 0;
    uint64_t given = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const uint32_t share = share_along(g->a, c.i, link);
        before[link] = 0;
        if (share) {
            shares += share;
            const uint64_t part = sum * shares / FLOW_WHOLE - given;
            given += part;
            before[link] =
                team_add_64(g->team, &g->words[graph_neighbour(graph, c, link)], part - AWAITED);
        }
    }
    g->a->area_m2[c.i] = (float)(int64_t)sum * (graph_largest_area_m2(graph) / (float)CELL_UNITS);
}

KERNEL_INLINE void walk_from(const FlowSums *g, int first) {
    int32_t pending[WALK_PENDING];
    int count = 0;
    pending[count++] = first;
    for (int taken = 1; count > 0; taken++) {
        const Cell c = graph_cell(g->a->graph, pending[--count]);
        uint64_t before[GRAPH_LINKS];
        cell_drain(g, c, before);
        uint32_t ready = 0;
        UNROLL
        for (int link = 0; link < GRAPH_LINKS; link++) {
            ready |= before[link] % HAS_DONORS / AWAITED == 1 ? 1u << link : 0;
        }
        for (; ready && count < WALK_PENDING && taken < WALK_CELLS; ready &= ready - 1) {
            pending[count++] = graph_neighbour(g->a->graph, c, lowest_bit(ready));
        }
        if (ready) {
            cells_queue(g, c, ready);
        }
    }
}

/* The first round starts from the cells with no donor, and each later one from those that the last
 * has queued. Two counts take turns, so that one is still while all threads read it. */
TEAM_KERNEL(flow_gather, 70, 12) {
    FlowSums g;
    g.a = a;
    g.team = team;
    g.words = TEAM_ARRAY(team, uint64_t);
    g.queue = TEAM_ARRAY(team, int32_t);
    int32_t *counts = team_tally(team);
    team_tally(team); /* the second of them */
    g.queued = counts;
    g.start = 0;
    EACH_ITEM (i, team->count) {
        g.words[i] = word_at_first(a, i);
    }
    team_meet();
    EACH_ITEM (i, team->count) {
        if (shared_load(g.words[i]) < HAS_DONORS) {
            walk_from(&g, i);
        }
    }
    enum { TURN, START, DONE, RESTING_COUNT, KEPT };
    int kept[KEPT] = {0, 0, 0, 0};
    for (;;) {
        team_rest(team, kept, KEPT);
        const int count = shared_load(counts[kept[TURN]]);
        const int done = kept[DONE];
        const int end = kept[START] + count;
        if (end == done) {
            break;
        }
        kept[TURN] = 1 - kept[TURN];
        kept[START] = end - kept[RESTING_COUNT];
        kept[RESTING_COUNT] = count;
        kept[DONE] = end;
        g.queued = &counts[kept[TURN]];
        g.start = kept[START];
        EACH_ITEM (i, end - done) {
            walk_from(&g, shared_load(g.queue[done + i]));
        }
    }
}
