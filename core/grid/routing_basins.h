/* The first stage of routing: numbers the pits, and gives every cell the number of the one that it
 * drains to, by pointer jumping. Only the kernel includes this. */
#pragma once
#include "grid/routing.h"

/* An entry of `basins` is a cell further downstream until it is known, and then ~basin. */
KERNEL_INLINE void basins_number(Routing *r, Team *team) {
    int32_t *count = team_tally(team);
    EACH_ITEM (i, team->count) {
        int32_t next = r->receivers[i];
        if (next == RECEIVER_NONE) {
            const int basin = shared_add_32(*count, 1) + 1;
            r->passes[basin] = NO_PASS;
            r->groups[basin] = basin;
            r->exits[basin] = NO_WAY;
            next = ~basin;
        }
        r->basins[i] = next == i ? ~0 : next;
    }
    EACH_ITEM (i, 1) {
        r->groups[i] = 0;
        r->joins[i] = 0;
        r->passes[i] = 0; /* so low that no offer is written */
    }
    team_meet();
    r->basin_count = 1 + shared_load(*count);
}

/* In place, so that each cell profits from the others' jumps. A known cell reads itself, which
 * spares the CPU a branch that it could not predict. */
KERNEL_INLINE int32_t basin_jump(const Routing *r, int cell, int32_t next) {
    next = shared_load(r->basins[next < 0 ? cell : next]);
    shared_store(r->basins[cell], next);
    return next;
}

#if defined(__CUDACC__)

KERNEL_INLINE void basins_spread(const Routing *r, Team *team) {
    const int jumps = 8;
    int32_t all;
    do {
        all = ~0;
        EACH_ITEM (i, team->count) {
            int32_t next = shared_load(r->basins[i]);
            for (int jump = 0; jump < jumps && next >= 0; jump++) {
                next = basin_jump(r, i, next);
            }
            all &= next;
        }
    } while (team_any(team, all >= 0));
}

#else

/* A pass in either order jumps the whole of each stretch that runs against it. Few paths are then
 * left to follow, and each is cut short for the cells that share it. */
KERNEL_INLINE void basins_spread(const Routing *r, const Team *team) {
    const Stint stint = team_stint(team);
    for (int i = stint.first; i < stint.end; i++) {
        basin_jump(r, i, shared_load(r->basins[i]));
    }
    for (int i = stint.end - 1; i >= stint.first; i--) {
        basin_jump(r, i, shared_load(r->basins[i]));
    }
    for (int i = stint.first; i < stint.end; i++) {
        const int32_t first = shared_load(r->basins[i]);
        int32_t basin = basin_jump(r, i, first);
        if (basin >= 0) {
            while (basin >= 0) {
                basin = basin_jump(r, i, basin);
            }
            for (int32_t cell = first; cell >= 0;) {
                const int32_t next = shared_load(r->basins[cell]);
                shared_store(r->basins[cell], basin);
                cell = next;
            }
        }
    }
    team_meet();
}

#endif
