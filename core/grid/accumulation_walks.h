/* Accumulation on a CPU. A walk starts at each source, and at a confluence the last to arrive goes
 * on. Each thread first does what it can within its own stint, without a lock. Only the kernel
 * includes this. */
#pragma once
#include "grid/accumulation.h"

#include <string.h>

/* A cell's byte holds its donors in the upper half, and those still awaited in the lower. */
enum { DONOR = 0x11, AWAITED = 0x0f, FEED_CELLS = 256, MOST_WALKS = 4 * FEED_CELLS };

typedef struct {
    const int32_t *receivers;
    uint32_t *sums;
    uint8_t *donors;
    Stint stint;
    int32_t *leavers; /* cells of the stint that drain to another thread's */
    int leaver_count;
} Walks;

/* Lists a leaver. */
KERNEL_INLINE bool walk_stays(Walks *w, int cell, int32_t next) {
    const bool is_own =
        (uint32_t)(next - w->stint.first) < (uint32_t)(w->stint.end - w->stint.first);
    if (__builtin_expect(!is_own && next != RECEIVER_NONE, 0)) {
        w->leavers[w->leaver_count++] = cell;
    }
    return is_own && next != cell;
}

KERNEL_INLINE void donors_count(const area_accumulate_args *a, Walks *w) {
    const Stint stint = w->stint;
    const bool is_even = !a->rain && a->topology == TOPOLOGY_PLANE;
    const uint32_t even_units = own_units(a, 0);
    memset(w->donors + stint.first, 0, (size_t)(stint.end - stint.first));
    for (int i = stint.first; i < stint.end && is_even; i++) {
        w->sums[i] = even_units;
    }
    for (int i = stint.first; i < stint.end && !is_even; i++) {
        w->sums[i] = own_units(a, i);
    }
    for (int i = stint.first; i < stint.end; i++) {
        const int32_t next = w->receivers[i];
        if (walk_stays(w, i, next)) {
            w->donors[next] += DONOR;
        }
    }
    team_meet();
    for (; w->leaver_count > 0; w->leaver_count--) {
        shared_add_32(w->donors[w->receivers[w->leavers[w->leaver_count - 1]]], DONOR);
    }
    team_meet();
}

/* Hundreds of walks take a step each in turn, so that none waits for its memory, and no branch
 * depends on where one ends. */
KERNEL_INLINE void walks_within(Walks *w) {
    int32_t heads[MOST_WALKS + FEED_CELLS] = {0};
    int count = 0;
    for (int fed = w->stint.first; fed < w->stint.end || count > 0;) {
        const int end = count < MOST_WALKS ? mini(fed + FEED_CELLS, w->stint.end) : fed;
        for (; fed < end; fed++) {
            heads[count] = fed;
            count += w->donors[fed] == 0;
        }
        uint8_t awaited[MOST_WALKS + FEED_CELLS];
        for (int k = 0; k < count; k++) {
            const int32_t cell = heads[k];
            const int32_t next = w->receivers[cell];
            heads[k] = next;
            awaited[k] = AWAITED;
            if (walk_stays(w, cell, next)) {
                awaited[k] = --w->donors[next];
                w->sums[next] += w->sums[cell];
            }
        }
        int going = 0;
        for (int k = 0; k < count; k++) {
            heads[going] = heads[k];
            going += (awaited[k] & AWAITED) == 0;
        }
        count = going;
    }
}

/* What is left are the rivers downstream of where they cross between stints. */
KERNEL_INLINE void walks_across(const area_accumulate_args *a, const Walks *w) {
    for (int k = 0; k < w->leaver_count; k++) {
        int cell = w->leavers[k];
        for (int next = downstream(a, cell); next != RECEIVER_NONE; next = downstream(a, cell)) {
            shared_add_32(w->sums[next], shared_load(w->sums[cell]));
            if (__atomic_sub_fetch(&w->donors[next], 1, __ATOMIC_ACQ_REL) & AWAITED) {
                break;
            }
            cell = next;
        }
    }
}

KERNEL_INLINE void area_sum(const area_accumulate_args *a, Team *team) {
    Walks w = {.receivers = a->receivers, .sums = (void *)a->area_m2, .stint = team_stint(team)};
    w.leavers = TEAM_ARRAY(team, int32_t) + w.stint.first;
    w.donors = TEAM_ARRAY(team, uint8_t);
    donors_count(a, &w);
    walks_within(&w);
    team_meet();
    walks_across(a, &w);
    team_meet();
    for (int i = w.stint.first; i < w.stint.end; i++) {
        a->area_m2[i] = (float)w.sums[i] * a->unit_m2;
    }
}
