/* TEAM_KERNEL(name, ns, scratch): one launch in which every thread of the device runs the body,
 * sharing out loops and meeting between them. It suits an operation whose answer is exact but
 * whose number of rounds depends on the data, since the host need not ask after each round.
 *
 * The body sees `a` and a `Team *team`. Items of one loop may race through the shared_ functions,
 * so long as the final answer cannot depend on who wins; `scratch` bytes an item are there for
 * what does.
 *
 * On a GPU a long launch ends at a team_any or a team_rest, and another takes the work up. That one
 * runs the body from its start, with every shared loop skipped, as far as the same rest. So outside
 * those loops a body stores nothing, and steers only by tallies that no longer change, or by the
 * numbers that it gives team_rest to keep. */
#pragma once
#include "device/dialect.h"

typedef struct {
    int count;        /* items in the launch */
    bool alone;       /* it is one thread */
    int32_t *tallies; /* zeroed words, handed out in turn by team_tally */
    char *scratch;    /* handed out by TEAM_ARRAY, widest type first */
    int32_t *header;  /* the scratch's first words: where it has rested, and then the tallies */
    int rests;        /* so far in this launch; below 0 if none may end it */
} Team;

enum { TEAM_REST_WORDS = 32, TEAM_TALLIES = KERNEL_SCRATCH_HEADER / 4 - TEAM_REST_WORDS };

#define TEAM_BODY(k) KERNEL_INLINE void k##_body(const k##_args *a, Team *team)

/* EACH_ITEM(i, count) {...} shares a loop out, and team_meet() waits for all to finish theirs.
 * EACH_HEAVY_ITEM is for items that take about a microsecond.
 * team_rest(team, kept, count) is a meeting at which a launch may end, keeping up to four numbers.
 * TEAM_ROUND_ITEMS heavy items are few enough to go between two rests.
 * shared_claim_64(&place, value) stores the value if the place holds 0, and gives what it held. */
// clang-format off
#if defined(__CUDACC__)
#include <cooperative_groups.h>

#define TEAM_IS_GPU true
#define TEAM_ROUND_ITEMS ((int)gridDim.x * TEAM_BLOCK * 8)

static __shared__ bool team_replays;
static __shared__ int64_t team_deadline_ns;

#define EACH_ITEM(i, count)                                                                        \
    for (int i = team_replays ? (count) : blockIdx.x * TEAM_BLOCK + threadIdx.x; i < (count);      \
         i += gridDim.x * TEAM_BLOCK)
#define EACH_HEAVY_ITEM(i, count) EACH_ITEM (i, count)
#define shared_load(place) (*(volatile decltype(+(place)) *)&(place))
#define shared_store(place, value) (*(volatile decltype(+(place)) *)&(place) = (value))
#define shared_add_32(place, amount) atomicAdd(&(place), amount)
#define shared_add_64(place, amount) atomicAdd((unsigned long long *)&(place), amount)

KERNEL_INLINE uint64_t shared_claim_64(uint64_t *place, uint64_t value) {
    const uint64_t held = shared_load(*place);
    return held ? held : atomicCAS((unsigned long long *)place, 0, value);
}

KERNEL_INLINE void team_meet(void) {
    cooperative_groups::this_grid().sync();
}

/* One thread answers for its block, since stores to one word queue up. */
KERNEL_INLINE bool team_speaks(bool yes) {
    return __syncthreads_or(yes) && threadIdx.x == 0;
}

KERNEL_INLINE int64_t team_clock_ns(void) {
    int64_t ns;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns));
    return ns;
}

/* One thread reads the clock for all. It may reach the next rest while others still look at this
 * one's verdict, which therefore bears a number. */
KERNEL_INLINE void team_rest(Team *team, int *kept, int count) {
    Rest *rest = (Rest *)team->header;
    const int tallies = (int)(team->tallies - team->header);
    if (team->rests < 0) {
        team_meet();
    } else if (!team_replays) {
        team->rests++;
        if (blockIdx.x == 0 && threadIdx.x == 0 && team_clock_ns() >= team_deadline_ns) {
            for (int k = 0; k < count; k++) {
                rest->kept[k] = kept[k];
            }
            rest->tallies = tallies;
            shared_store(rest->number, team->rests);
        }
        team_meet();
        if (shared_load(rest->number) == team->rests) {
            asm volatile("exit;");
        }
    } else if (shared_load(rest->tallies) == tallies) {
        for (int k = 0; k < count; k++) {
            kept[k] = shared_load(rest->kept[k]);
        }
        team_meet();
        if (threadIdx.x == 0) {
            team_replays = false;
        }
        __syncthreads();
    }
}

#define TEAM_LAUNCHER(k)                                                                           \
    static __global__ void __launch_bounds__(TEAM_BLOCK)                                           \
    k##_team(const __grid_constant__ k##_args a, int count, void *scratch, Shift shift) {          \
        if (threadIdx.x == 0) {                                                                    \
            team_replays = shift.resumes;                                                          \
            team_deadline_ns = team_clock_ns() + shift.most_ns;                                    \
        }                                                                                          \
        __syncthreads();                                                                           \
        Team team = team_gather(count, false, scratch);                                            \
        team.rests = shift.most_ns < 0 ? -1 : 0;                                                   \
        k##_body(&a, &team);                                                                       \
    }                                                                                              \
    extern "C" void k##_cuda(const Launch *launch) {                                               \
        cuda_launch_team((const void *)k##_team, launch);                                          \
    }

#else

#define TEAM_IS_GPU false
#define TEAM_ROUND_ITEMS INT32_MAX

#define EACH_ITEM(i, count)                                                                        \
    _Pragma("omp for schedule(dynamic, 4096) nowait") for (int(i) = 0; (i) < (count); (i)++)
#define EACH_HEAVY_ITEM(i, count)                                                                  \
    _Pragma("omp for schedule(dynamic, 256) nowait") for (int(i) = 0; (i) < (count); (i)++)
#define shared_load(place) __atomic_load_n(&(place), __ATOMIC_RELAXED)
#define shared_store(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELAXED)
#define shared_add_32(place, amount) __atomic_fetch_add(&(place), amount, __ATOMIC_RELAXED)
#define shared_add_64(place, amount) __atomic_fetch_add(&(place), amount, __ATOMIC_RELAXED)

// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes there
KERNEL_INLINE uint64_t shared_claim_64(uint64_t *place, uint64_t value) {
    uint64_t held = shared_load(*place);
    if (!held) {
        __atomic_compare_exchange_n(place, &held, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    }
    return held;
}

KERNEL_INLINE void team_meet(void) {
    _Pragma("omp barrier")
}

KERNEL_INLINE bool team_speaks(bool yes) {
    return yes;
}

/* One thread's run of the launch's items, for work that a CPU does best in order. */
typedef struct {
    int first, end;
} Stint;

KERNEL_INLINE Stint team_stint(const Team *team) {
    const int64_t thread = omp_get_thread_num();
    const int threads = omp_get_num_threads();
    const Stint stint = {(int)(team->count * thread / threads),
                         (int)(team->count * (thread + 1) / threads)};
    return stint;
}

KERNEL_INLINE void team_rest(const Team *team, const int *kept, int count) {
    (void)team;
    (void)kept;
    (void)count;
    team_meet();
}

#define TEAM_LAUNCHER(k)                                                                           \
    SCALAR_LAUNCHER(k) {                                                                           \
        const int count = launch->width * launch->height;                                          \
        _Pragma("omp parallel if (count > PARALLEL_ITEMS)") {                                      \
            const k##_args a = *(const k##_args *)launch->args;                                    \
            Team team = team_gather(count, atomic_is_needless(), launch->scratch);                 \
            k##_body(&a, &team);                                                                   \
        }                                                                                          \
    }

#endif
// clang-format on

#define TEAM_KERNEL(k, ns, scratch)                                                                \
    TEAM_BODY(k);                                                                                  \
    TEAM_LAUNCHER(k) KERNEL_RECORD(k, .cost_ns = (ns), .scratch_bytes = (scratch)) TEAM_BODY(k)

KERNEL_INLINE Team team_gather(int count, bool alone, void *scratch) {
    int32_t *header = (int32_t *)scratch;
    const Team team = {
        count,  alone, header + TEAM_REST_WORDS, (char *)scratch + KERNEL_SCRATCH_HEADER,
        header, -1};
    EACH_ITEM (i, TEAM_TALLIES) {
        team.tallies[i] = 0;
    }
    team_meet();
    return team;
}

/* A fresh zero that the whole team shares. Every thread must ask at the same point. */
KERNEL_INLINE int32_t *team_tally(Team *team) {
    return team->tallies++;
}

/* Meets, and tells every thread whether any of them said yes. */
KERNEL_INLINE bool team_any(Team *team, bool yes) {
    int32_t *tally = team_tally(team);
    if (team_speaks(yes)) {
        shared_store(*tally, 1);
    }
    team_rest(team, NULL, 0);
    return shared_load(*tally) != 0;
}

/* Returns what was there. One thread alone need not pay for a lock. */
KERNEL_INLINE uint64_t team_add_64(const Team *team, uint64_t *place, uint64_t amount) {
    return team->alone ? (*place += amount) - amount : shared_add_64(*place, amount);
}

KERNEL_INLINE void *team_take(Team *team, size_t bytes) {
    team->scratch += bytes;
    return team->scratch - bytes;
}

#define TEAM_ARRAY(team, type) ((type *)team_take(team, sizeof(type) * (size_t)(team)->count))
