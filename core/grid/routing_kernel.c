/* Routing through depressions. A basin is the cells that drain to one pit; all that drain to an
 * outlet, with the outside, are basin 0. Two basins are joined where their cells touch, by a pass
 * as high as the higher cell. Water leaves each basin along the minimum spanning tree of these
 * passes, found by Boruvka's method: every group of basins joins the neighbour behind its lowest
 * pass, which at least halves the groups. Passes of one height rank by their link's number, so the
 * tree is unique, however the threads number the basins. */
#include "grid/drainage_kernel.h"

#include "grid/routing_basins.h"
#include "math/bits.h"

#include <string.h>

/* Offers each pass on which the cell is the higher side to the groups on both sides, and keeps the
 * links of those: the others will never part two groups. */
KERNEL_INLINE void passes_offer(const Routing *r, Topology topology, int cell) {
    const Cell c = topology_cell(topology, r->graph, cell);
    const int group = group_of(r, cell);
    const uint32_t rank = float_rank(r->height_m[cell]);
    uint32_t kept = 0;
    for (uint32_t links = r->saddles[cell]; links; links &= links - 1) {
        const int link = lowest_bit(links);
        const int neighbour = topology_neighbour(topology, r->graph, c, link);
        const int other = neighbour == GRAPH_WALL ? group : group_of(r, neighbour);
        if (other != group && (c.inner || pass_rank(r, cell, neighbour) == rank)) {
            const uint32_t way =
                neighbour < 0 || cell < neighbour
                    ? way_of(cell, link)
                    : way_of(neighbour, topology_link_back(topology, r->graph, c, link));
            atomic_min_64(&r->passes[group], (uint64_t)rank << 32 | way);
            atomic_min_64(&r->passes[other], (uint64_t)rank << 32 | way);
            kept |= 1u << link;
        }
    }
    r->saddles[cell] = (uint8_t)kept;
}

KERNEL_INLINE void saddle_offer(const Routing *r, int cell) {
    if (r->topology == TOPOLOGY_PLANE) {
        passes_offer(r, TOPOLOGY_PLANE, cell);
    } else {
        passes_offer(r, TOPOLOGY_SPHERE, cell);
    }
}

#if defined(__CUDACC__)

KERNEL_INLINE void saddles_offer(const Routing *r, const Team *team) {
    EACH_ITEM (i, team->count) {
        if (r->saddles[i]) {
            saddle_offer(r, i);
        }
    }
}

#else

/* Saddles lie too far apart for a CPU to foresee, so it lists some, and sends for their memory. */
KERNEL_INLINE void saddles_offer(const Routing *r, const Team *team) {
    enum { MOST_LISTED = 64, WORD = sizeof(uint64_t) };
    const Stint stint = team_stint(team);
    const int width = r->graph.grid.width;
    int listed[MOST_LISTED + WORD] = {0};
    for (int i = stint.first; i < stint.end;) {
        int count = 0;
        while (i < stint.end && count < MOST_LISTED) {
            uint64_t word = 1;
            if (i + WORD <= stint.end) {
                memcpy(&word, r->saddles + i, WORD);
            }
            const int end = mini(i + WORD, stint.end);
            for (; word && i < end; i++) {
                listed[count] = i;
                count += r->saddles[i] != 0;
            }
            i = end;
        }
        for (int n = 0; n < count; n++) {
            __builtin_prefetch(r->height_m + listed[n]);
            __builtin_prefetch(r->basins + maxi(listed[n] - width, 0));
            __builtin_prefetch(r->basins + listed[n]);
            __builtin_prefetch(r->basins + mini(listed[n] + width, team->count - 1));
        }
        for (int n = 0; n < count; n++) {
            saddle_offer(r, listed[n]);
        }
    }
}

#endif

/* Of two groups that choose each other, one stays a root. A group that joins turns the exits
 * between its pass and its root around, so that all its basins drain to the pass. */
KERNEL_INLINE void group_join(const Routing *r, int group) {
    const uint64_t pass = r->passes[group];
    uint32_t way = (uint32_t)pass;
    if (group_of(r, way_from(way)) != group) {
        way = way_back(r, way);
    }
    const int other = group_of(r, way_to(r, way));
    const bool stays = other > group && r->passes[other] == pass;
    r->joins[group] = stays ? group : other;
    while (!stays && way != NO_WAY) {
        uint32_t *exit = &r->exits[basin_of(r, way_from(way))];
        const uint32_t former = *exit;
        *exit = way;
        way = former == NO_WAY ? NO_WAY : way_back(r, former);
    }
}

/* Follows the joins to a root, halving the path for those who come after. */
KERNEL_INLINE int group_root(const Routing *r, int group) {
    for (;;) {
        const int next = shared_load(r->joins[group]);
        const int after = shared_load(r->joins[next]);
        if (after == next) {
            return next;
        }
        shared_store(r->joins[group], after);
        group = after;
    }
}

KERNEL_INLINE void basins_span(const Routing *r, Team *team) {
    bool apart = r->basin_count > 1;
    while (apart) {
        saddles_offer(r, team);
        team_meet();
        EACH_ITEM (b, r->basin_count) {
            if (b > 0 && r->groups[b] == b) {
                group_join(r, b);
            }
        }
        team_meet();
        apart = false;
        EACH_ITEM (b, r->basin_count) {
            r->groups[b] = group_root(r, r->groups[b]);
            r->passes[b] = b > 0 ? NO_PASS : 0;
            apart |= r->groups[b] != 0;
        }
        apart = team_any(team, apart);
    }
}

/* Reverses the river from the basin's exit down to its pit. */
KERNEL_INLINE void basin_carve(const Routing *r, uint32_t exit) {
    int cell = way_from(exit);
    int to = way_to(r, exit);
    to = to == GRAPH_OUTSIDE ? cell : to;
    while (cell != RECEIVER_NONE) {
        const int next = r->receivers[cell];
        r->receivers[cell] = to;
        to = cell;
        cell = next;
    }
}

/* A basin fills to the highest pass on its way out. `passes` now pairs the highest so far with
 * the basin reached. */
KERNEL_INLINE void levels_find(const Routing *r, Team *team, float *level_m) {
    EACH_ITEM (b, r->basin_count) {
        if (b > 0) {
            const int to = way_to(r, r->exits[b]);
            r->passes[b] =
                (uint64_t)pass_rank(r, way_from(r->exits[b]), to) << 32 | (uint32_t)basin_of(r, to);
        }
    }
    team_meet();
    bool unfinished;
    do {
        unfinished = false;
        EACH_ITEM (b, r->basin_count) {
            const uint64_t here = shared_load(r->passes[b]);
            if ((uint32_t)here != 0) {
                const uint64_t there = shared_load(r->passes[(uint32_t)here]);
                shared_store(r->passes[b],
                             (here > there ? here : there) >> 32 << 32 | (uint32_t)there);
                unfinished |= (uint32_t)there != 0;
            }
        }
    } while (team_any(team, unfinished));
    EACH_ITEM (i, team->count) {
        const uint32_t ground = float_rank(r->height_m[i]);
        const uint32_t water = (uint32_t)(r->passes[basin_of(r, i)] >> 32);
        level_m[i] = float_from_rank(water > ground ? water : ground);
    }
}

TEAM_KERNEL(pits_route, 20, 24) {
    Routing r;
    r.graph = a->graph;
    r.topology = a->topology;
    r.height_m = a->height_m;
    r.receivers = a->receivers;
    r.passes = TEAM_ARRAY(team, uint64_t);
    r.basins = TEAM_ARRAY(team, int32_t);
    r.groups = TEAM_ARRAY(team, int32_t);
    r.joins = TEAM_ARRAY(team, int32_t);
    r.exits = TEAM_ARRAY(team, uint32_t);
    r.saddles = a->saddles;
    basins_number(&r, team);
    basins_spread(&r, team);
    basins_span(&r, team);
    EACH_ITEM (b, r.basin_count) {
        if (b > 0) {
            basin_carve(&r, r.exits[b]);
        }
    }
    if (a->level_m) {
        levels_find(&r, team, a->level_m);
    }
}
