/* A(i) = area(i) + the sum of A over the cells that drain to i, in integers. */
#include "grid/drainage_kernel.h"

#include "device/team.h"

KERNEL_INLINE uint32_t own_units(const area_accumulate_args *a, int cell) {
    const float share = a->rain ? saturate(a->rain[cell]) : 1;
    return (uint32_t)(int32_t)(share * topology_area_m2(a->topology, a->graph, cell) / a->unit_m2 +
                               0.5f);
}

KERNEL_INLINE int32_t downstream(const area_accumulate_args *a, int cell) {
    return a->receivers[cell] == cell ? RECEIVER_NONE : a->receivers[cell];
}

/* For many threads. Before round k a cell holds the area within 2^k steps upstream, and posts it
 * to the cell 2^k steps downstream, which collects it in the next round. */
KERNEL_INLINE void accumulate_by_doubling(const area_accumulate_args *a, Team *team) {
    uint32_t *sums = TEAM_ARRAY(team, uint32_t);
    uint32_t *inbox = TEAM_ARRAY(team, uint32_t);
    uint32_t *outbox = TEAM_ARRAY(team, uint32_t);
    int32_t *targets = TEAM_ARRAY(team, int32_t);
    int32_t *next_targets = TEAM_ARRAY(team, int32_t);
    EACH_ITEM (i, team->count) {
        sums[i] = own_units(a, i);
        inbox[i] = 0;
        outbox[i] = 0;
        targets[i] = downstream(a, i);
    }
    team_meet();
    bool posted;
    do {
        posted = false;
        EACH_ITEM (i, team->count) {
            const int32_t target = targets[i];
            const uint32_t sum = sums[i] + inbox[i];
            if (inbox[i]) {
                sums[i] = sum;
                inbox[i] = 0;
            }
            if (target != RECEIVER_NONE) {
                shared_add_32(outbox[target], sum);
                posted = true;
            }
            next_targets[i] = target == RECEIVER_NONE ? RECEIVER_NONE : targets[target];
        }
        uint32_t *emptied = inbox;
        inbox = outbox;
        outbox = emptied;
        int32_t *spent = targets;
        targets = next_targets;
        next_targets = spent;
    } while (team_any(team, posted));
    EACH_ITEM (i, team->count) {
        a->area_m2[i] = (float)sums[i] * a->unit_m2;
    }
}

/* For few threads. A walk starts at each source, and at a confluence the last to arrive goes on.
 * One word a cell holds, from the top, its donors, those still awaited, and its sum. */
KERNEL_INLINE void accumulate_by_walks(const area_accumulate_args *a, Team *team) {
    const uint64_t donor = (uint64_t)1 << 48;
    const uint64_t awaited = (uint64_t)1 << 32;
    uint64_t *cells = TEAM_ARRAY(team, uint64_t);
    EACH_ITEM (i, team->count) {
        cells[i] = own_units(a, i);
    }
    team_meet();
    EACH_ITEM (i, team->count) {
        if (downstream(a, i) != RECEIVER_NONE) {
            team_add_64(team, &cells[a->receivers[i]], donor + awaited);
        }
    }
    team_meet();
    EACH_ITEM (i, team->count) {
        uint64_t word = shared_load(cells[i]);
        bool last = word < donor;
        for (int cell = i; last;) {
            const uint32_t sum = (uint32_t)word;
            a->area_m2[cell] = (float)sum * a->unit_m2;
            cell = downstream(a, cell);
            if (cell == RECEIVER_NONE) {
                break;
            }
            word = shared_load(cells[cell]);
            if (team->alone || word % donor >= 2 * awaited) {
                word = team_add_64(team, &cells[cell], sum - awaited);
            }
            last = word % donor < 2 * awaited;
            word += sum;
        }
    }
}

TEAM_KERNEL(area_accumulate, 15, 20) {
    if (TEAM_IS_GPU) {
        accumulate_by_doubling(a, team);
    } else {
        accumulate_by_walks(a, team);
    }
}
