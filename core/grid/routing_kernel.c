/* Routing through depressions. A basin is the cells that drain to one pit; all that drain to an
 * outlet, with the outside, are basin 0. Two basins are joined where their cells touch, by a pass
 * as high as the higher cell. Water leaves each basin along the minimum spanning tree of these
 * passes, found by Boruvka's method: every group of basins joins the neighbour behind its lowest
 * pass, which at least halves the groups. Passes of one height rank by their link's number, so the
 * tree is unique, however the threads number the basins. */
#include "grid/drainage_kernel.h"

#include "device/team.h"

/* A way is a link in one direction, numbered cell × GRAPH_LINKS + link. */
#define NO_WAY UINT32_MAX
#define NO_PASS UINT64_MAX

/* Basin b >= 1 has its values at [b - 1] of the arrays that are by basin. */
typedef struct {
    Graph graph;
    const float *height_m;
    int32_t *receivers;
    int basin_count;
    int32_t *basins;    /* by cell */
    uint8_t *on_divide; /* by cell: it may touch another group */
    uint64_t *passes; /* by basin, for a group's root: the rank of its lowest pass, then its way */
    int32_t *groups;  /* by basin: its group's root */
    int32_t *joins;   /* by basin, for a root: the group that it has joined, or itself */
    uint32_t *exits;  /* by basin: its way out, towards the root */
} Routing;

KERNEL_INLINE int way_from(uint32_t way) {
    return (int)(way / GRAPH_LINKS);
}

KERNEL_INLINE int way_to(const Routing *r, uint32_t way) {
    return graph_neighbour(r->graph, graph_cell(r->graph, way_from(way)), (int)(way % GRAPH_LINKS));
}

KERNEL_INLINE uint32_t way_of(int cell, int link) {
    return (uint32_t)cell * GRAPH_LINKS + (uint32_t)link;
}

KERNEL_INLINE uint32_t way_back(const Routing *r, uint32_t way) {
    return way_of(way_to(r, way), graph_link_back((int)(way % GRAPH_LINKS)));
}

KERNEL_INLINE int basin_of(const Routing *r, int cell) {
    return cell == GRAPH_OUTSIDE ? 0 : ~r->basins[cell];
}

KERNEL_INLINE int group_of(const Routing *r, int basin) {
    return basin == 0 ? 0 : r->groups[basin - 1];
}

KERNEL_INLINE uint32_t pass_rank(const Routing *r, int cell, int neighbour) {
    return float_rank(maxf(r->height_m[cell], r->height_m[neighbour < 0 ? cell : neighbour]));
}

/* An entry of `basins` is a cell further downstream until it is known, and then ~basin. */
KERNEL_INLINE void basins_number(Routing *r, Team *team) {
    int32_t *count = team_tally(team);
    EACH_ITEM (i, team->count) {
        int32_t next = r->receivers[i];
        if (next == RECEIVER_NONE) {
            const int basin = shared_add_32(*count, 1) + 1;
            r->passes[basin - 1] = NO_PASS;
            r->groups[basin - 1] = basin;
            r->exits[basin - 1] = NO_WAY;
            next = ~basin;
        }
        r->basins[i] = next == i ? ~0 : next;
        r->on_divide[i] = true;
    }
    team_meet();
    r->basin_count = shared_load(*count);
}

/* Many threads do best to jump in step, each profiting from the others' jumps. */
KERNEL_INLINE void basins_spread_by_jumps(const Routing *r, Team *team) {
    enum { JUMPS = 8 };
    bool unknown;
    do {
        unknown = false;
        EACH_ITEM (i, team->count) {
            int32_t next = shared_load(r->basins[i]);
            for (int jump = 0; jump < JUMPS && next >= 0; jump++) {
                next = shared_load(r->basins[next]);
                shared_store(r->basins[i], next);
            }
            unknown |= next >= 0;
        }
    } while (team_any(team, unknown));
}

/* A few do best to walk down to a known cell, and then again to tell the cells on the way. */
KERNEL_INLINE void basins_spread_by_walks(const Routing *r, const Team *team) {
    EACH_ITEM (i, team->count) {
        int32_t known = i;
        while (known >= 0) {
            known = shared_load(r->basins[known]);
        }
        for (int32_t cell = i; cell >= 0;) {
            const int32_t next = shared_load(r->basins[cell]);
            if (next >= 0) {
                shared_store(r->basins[cell], known);
            }
            cell = next;
        }
    }
    team_meet();
}

/* Offers the cell's lowest pass out of its group. False if it has none, now or ever again. */
KERNEL_INLINE bool pass_offer(const Routing *r, int cell) {
    const int basin = basin_of(r, cell);
    const int group = group_of(r, basin);
    if (group == 0) {
        return false;
    }
    const Cell c = graph_cell(r->graph, cell);
    uint64_t lowest = NO_PASS;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int neighbour = graph_neighbour(r->graph, c, link);
        const int other = neighbour == GRAPH_WALL ? basin : basin_of(r, neighbour);
        if (other != basin && group_of(r, other) != group) {
            const uint32_t way = neighbour < 0 || cell < neighbour
                                     ? way_of(cell, link)
                                     : way_of(neighbour, graph_link_back(link));
            const uint64_t pass = (uint64_t)pass_rank(r, cell, neighbour) << 32 | way;
            lowest = pass < lowest ? pass : lowest;
        }
    }
    if (lowest != NO_PASS) {
        atomic_min_64(&r->passes[group - 1], lowest);
    }
    return lowest != NO_PASS;
}

/* Of two groups that choose each other, one stays a root. A group that joins turns the exits
 * between its pass and its root around, so that all its basins drain to the pass. */
KERNEL_INLINE void group_join(const Routing *r, int group) {
    const uint64_t pass = r->passes[group - 1];
    uint32_t way = (uint32_t)pass;
    if (group_of(r, basin_of(r, way_from(way))) != group) {
        way = way_back(r, way);
    }
    const int other = group_of(r, basin_of(r, way_to(r, way)));
    const bool stays = other > group && r->passes[other - 1] == pass;
    r->joins[group - 1] = stays ? group : other;
    while (!stays && way != NO_WAY) {
        uint32_t *exit = &r->exits[basin_of(r, way_from(way)) - 1];
        const uint32_t former = *exit;
        *exit = way;
        way = former == NO_WAY ? NO_WAY : way_back(r, former);
    }
}

/* Follows the joins to a root, halving the path for those who come after. */
KERNEL_INLINE int group_root(const Routing *r, int group) {
    while (group != 0) {
        const int next = shared_load(r->joins[group - 1]);
        const int after = next == 0 ? 0 : shared_load(r->joins[next - 1]);
        if (after == next) {
            return next;
        }
        shared_store(r->joins[group - 1], after);
        group = after;
    }
    return 0;
}

KERNEL_INLINE void basins_span(const Routing *r, Team *team) {
    bool apart = r->basin_count > 0;
    while (apart) {
        EACH_ITEM (i, team->count) {
            if (r->on_divide[i] && !pass_offer(r, i)) {
                r->on_divide[i] = false;
            }
        }
        team_meet();
        EACH_ITEM (b, r->basin_count) {
            if (r->groups[b] == b + 1) {
                group_join(r, b + 1);
            }
        }
        team_meet();
        apart = false;
        EACH_ITEM (b, r->basin_count) {
            r->groups[b] = group_root(r, r->groups[b]);
            r->passes[b] = NO_PASS;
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
        const int to = way_to(r, r->exits[b]);
        r->passes[b] =
            (uint64_t)pass_rank(r, way_from(r->exits[b]), to) << 32 | (uint32_t)basin_of(r, to);
    }
    team_meet();
    bool unfinished;
    do {
        unfinished = false;
        EACH_ITEM (b, r->basin_count) {
            const uint64_t here = shared_load(r->passes[b]);
            if ((uint32_t)here != 0) {
                const uint64_t there = shared_load(r->passes[(uint32_t)here - 1]);
                shared_store(r->passes[b],
                             (here > there ? here : there) >> 32 << 32 | (uint32_t)there);
                unfinished |= (uint32_t)there != 0;
            }
        }
    } while (team_any(team, unfinished));
    EACH_ITEM (i, team->count) {
        const int basin = basin_of(r, i);
        const float ground_m = r->height_m[i];
        level_m[i] = basin == 0
                         ? ground_m
                         : maxf(float_from_rank((uint32_t)(r->passes[basin - 1] >> 32)), ground_m);
    }
}

TEAM_KERNEL(pits_route, 20, 25) {
    Routing r;
    r.graph = a->graph;
    r.height_m = a->height_m;
    r.receivers = a->receivers;
    r.passes = TEAM_ARRAY(team, uint64_t);
    r.basins = TEAM_ARRAY(team, int32_t);
    r.groups = TEAM_ARRAY(team, int32_t);
    r.joins = TEAM_ARRAY(team, int32_t);
    r.exits = TEAM_ARRAY(team, uint32_t);
    r.on_divide = TEAM_ARRAY(team, uint8_t);
    basins_number(&r, team);
    if (TEAM_IS_GPU) {
        basins_spread_by_jumps(&r, team);
    } else {
        basins_spread_by_walks(&r, team);
    }
    basins_span(&r, team);
    EACH_ITEM (b, r.basin_count) {
        basin_carve(&r, r.exits[b]);
    }
    if (a->level_m) {
        levels_find(&r, team, a->level_m);
    }
}
