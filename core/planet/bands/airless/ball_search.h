/* Finds the discs of a lattice that reach a pack's sites. Sites that have the same eight cells
 * round them form a party and share one search. Each site meets its discs in the order of their
 * cells, which is the same from everywhere. Only kernels include this. */
#pragma once
#include "planet/bands/airless/balls.h"
#include "planet/site_pack.h"

enum { BLOCK_BALLS = 8 * BALLS_IN_CELL };

/* gcc vectorises a short reduction only if it has not unrolled it first. */
#if defined(__CUDACC__)
#define ROLLED
#else
#define ROLLED _Pragma("GCC unroll 1")
#endif

typedef struct {
    Lattice lattice;
    int wider; /* blocks of eight cells to search, needlessly, on each side: for tests */
    int32_t cell[3][PACK], steps[3][PACK]; /* of each site, less half a cell */
    int32_t waiting[PACK], party[PACK];
    int leader, block;
    int32_t low[3], high[3]; /* the party's steps */
    int32_t corner[3];       /* the block's first cell */
    uint32_t balls;          /* a bit for each of the block's that is yet to be tried */
} BallSearch;

KERNEL_INLINE void search_axis(BallSearch *search, int axis, const double *along) {
    EACH_IN_PACK (k) {
        const double at = fmad(along[k], search->lattice.cells, -0.5);
        search->cell[axis][k] = (int32_t)floor(at);
        search->steps[axis][k] = (int32_t)((at - floor(at)) * BALL_STEPS);
    }
}

/* For the sites whose `wanted` is above 0. */
KERNEL_INLINE void search_begin(BallSearch *search, Lattice lattice, int wider, const Sites *sites,
                                int first, const double *wanted) {
    search->lattice = lattice;
    search->wider = wider;
    search->leader = 0;
    search->block = 0;
    search->balls = 0;
    search_axis(search, 0, sites->x + first);
    search_axis(search, 1, sites->y + first);
    search_axis(search, 2, sites->z + first);
    EACH_IN_PACK (k) {
        search->waiting[k] = wanted[k] > 0 ? -1 : 0;
    }
}

KERNEL_INLINE int lowest_bit(uint32_t bits) {
    return (int)(float_bits((float)(int32_t)(bits & (0 - bits))) >> 23) - 127;
}

/* Gathers the next party. False if every site has had its turn. */
KERNEL_INLINE bool search_gather(BallSearch *search) {
    uint32_t waiting = 0;
    ROLLED
    for (int k = 0; k < PACK; k++) {
        waiting |= (uint32_t)(search->waiting[k] & 1) << k;
    }
    if (!waiting) {
        return false;
    }
    search->leader = lowest_bit(waiting);
    const int32_t x = search->cell[0][search->leader];
    const int32_t y = search->cell[1][search->leader];
    const int32_t z = search->cell[2][search->leader];
    EACH_IN_PACK (k) {
        const int32_t apart =
            (search->cell[0][k] ^ x) | (search->cell[1][k] ^ y) | (search->cell[2][k] ^ z);
        search->party[k] = search->waiting[k] & (apart ? 0 : -1);
        search->waiting[k] &= ~search->party[k];
    }
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = BALL_STEPS;
        int32_t high = 0;
        ROLLED
        for (int k = 0; k < PACK; k++) {
            low = mini(low, search->steps[axis][k] | (~search->party[k] & BALL_STEPS));
            high = maxi(high, search->steps[axis][k] & search->party[k]);
        }
        search->low[axis] = low + BALL_STEPS / 2;
        search->high[axis] = high + BALL_STEPS / 2;
    }
    return true;
}

/* The square of the steps from the party's box to a ball's centre, along an axis. */
KERNEL_INLINE int32_t search_gap2(const BallSearch *search, int ball, uint32_t hash, int axis) {
    const int32_t at = (ball >> (axis + 1) & 1) * BALL_STEPS + ball_steps(hash, axis);
    const int32_t gap = maxi(maxi(search->low[axis] - at, at - search->high[axis]), 0);
    return gap * gap;
}

KERNEL_INLINE uint32_t search_hash(const BallSearch *search, int ball) {
    return ball_hash(&search->lattice, search->corner[0] + (ball >> 1 & 1),
                     search->corner[1] + (ball >> 2 & 1), search->corner[2] + (ball >> 3),
                     ball & 1);
}

/* Marks the balls of the next block that exist and come near the party. */
KERNEL_INLINE void search_block(BallSearch *search) {
    const int side = 2 * search->wider + 1;
    int block = --search->block;
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        search->corner[axis] = search->cell[axis][search->leader];
        if (search->wider) {
            search->corner[axis] += 2 * (block % side - search->wider);
            block /= side;
        }
    }
    const int32_t within = search->wider ? INT32_MAX : (BALL_STEPS / 2 + 2) * (BALL_STEPS / 2 + 2);
    uint32_t balls = 0;
    ROLLED
    for (int ball = 0; ball < BLOCK_BALLS; ball++) {
        const uint32_t hash = search_hash(search, ball);
        const int32_t gap2 = search_gap2(search, ball, hash, 0) +
                             search_gap2(search, ball, hash, 1) +
                             search_gap2(search, ball, hash, 2);
        balls |= (uint32_t)((gap2 < within) & ball_exists(&search->lattice, hash)) << ball;
    }
    search->balls = balls;
}

/* The next disc that reaches any site, and how far inside it each site is: its squared reach less
 * their squared distance, or 0 for a site that is outside or whose turn it is not. */
KERNEL_INLINE bool search_next(BallSearch *search, const Sites *sites, int first, Disc *found,
                               double *inside) {
    for (;;) {
        while (!search->balls) {
            if (!search->block) {
                if (!search_gather(search)) {
                    return false;
                }
                const int side = 2 * search->wider + 1;
                search->block = side * side * side;
            }
            search_block(search);
        }
        const int ball = lowest_bit(search->balls);
        search->balls &= search->balls - 1;
        const Disc disc = ball_disc(&search->lattice, search->corner[0] + (ball >> 1 & 1),
                                    search->corner[1] + (ball >> 2 & 1),
                                    search->corner[2] + (ball >> 3), search_hash(search, ball));
        EACH_IN_PACK (k) {
            const double room = disc.reach * disc.reach -
                                vec3d_chord2(site_direction(sites, first + k), disc.centre);
            inside[k] = search->party[k] ? maxd(room, 0) : 0;
        }
        if (pack_any(inside)) {
            *found = disc;
            return true;
        }
    }
}
