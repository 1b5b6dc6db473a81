/* How a GPU digs craters. A warp's sites lie close together, so its threads share out the search of
 * all the rungs, then measure a crater each, and only then dig those in turn. Each site meets its
 * craters in the same order as on a CPU. Only the craters' kernel includes this. */
#pragma once
#include "math/brisk.h"
#include "planet/bands/airless/crater_scars.h"

enum { WARP = 32, WARPS_A_BLOCK = PACK_BLOCK / WARP };

/* In blurs: sites within this of the first are searched together, and any others afterwards. */
#define PARTY_REACH 12.0

typedef struct {
    int lane, lanes;
    unsigned mask;
} Warp;

typedef struct {
    Vec3d centre; /* of unit length */
    float radius; /* as a chord */
    float finest_m;
    double oldest; /* no vintage is greater */
} Party;

/* The cells of a rung that may hold a party's craters. Lengths are in cells. */
typedef struct {
    Lattice lattice;
    double oldest;
    int32_t low[3];
    int columns, rows;
    int first, end; /* its balls, counted on from those of the rungs before */
    Vec3 back;      /* from the party's centre to the low corner, less one */
    float radius;   /* the party's */
    float depth;    /* balls that lie deeper have faded */
} RungBox;

typedef struct {
    CraterPlan plan;
    double per_reach2;
    int rung; /* below 0 if it is no crater after all */
} Listed;

/* In the block's own memory. */
typedef struct {
    RungBox boxes[MOST_RUNGS];
    int queue[2 * WARP]; /* balls that have passed the sieve */
    Listed listed[WARP];
} WarpDesk;

KERNEL_INLINE float warp_most(Warp warp, float value) {
    for (int apart = warp.lanes / 2; apart > 0; apart /= 2) {
        value = fmaxf(value, __shfl_xor_sync(warp.mask, value, apart));
    }
    return value;
}

KERNEL_INLINE float warp_middle(Warp warp, float value) {
    return 0.5f * (warp_most(warp, value) - warp_most(warp, -value));
}

/* Gathers those that still wait round the first of them, and tells whether this site is one. */
KERNEL_INLINE bool party_join(Party *party, Warp warp, unsigned waiting, const Span *span,
                              const Scars *scars, double radius_m) {
    const int leader = lowest_bit(waiting);
    const Vec3d from = vec3d(__shfl_sync(warp.mask, span->direction.x, leader),
                             __shfl_sync(warp.mask, span->direction.y, leader),
                             __shfl_sync(warp.mask, span->direction.z, leader));
    const float blur_m = __shfl_sync(warp.mask, (float)span->blur_m, leader);
    const Vec3 offset = vec3d_narrowed(vec3d_sub(span->direction, from));
    const bool is_near = vec3_length(offset) * (float)radius_m < (float)PARTY_REACH * blur_m &&
                         (float)span->blur_m > 0.5f * blur_m;
    const bool joins = warp.lane == leader || (waiting >> warp.lane & 1 && is_near);
    const Vec3 middle =
        vec3(warp_middle(warp, joins ? offset.x : 0), warp_middle(warp, joins ? offset.y : 0),
             warp_middle(warp, joins ? offset.z : 0));
    party->centre = vec3d_unit(vec3d_add(from, vec3_widened(middle)));
    const float apart = vec3_length(vec3d_narrowed(vec3d_sub(span->direction, party->centre)));
    party->radius = 1.001f * warp_most(warp, joins ? apart : 0);
    party->finest_m = -warp_most(warp, joins ? -(float)span->blur_m : -blur_m);
    party->oldest = (double)(1.001f * warp_most(warp, joins ? (float)scars->oldest : 0));
    return joins;
}

/* False if the rung has faded out. */
KERNEL_INLINE bool box_lay(RungBox *box, const Ladder *ladder, int rung, const Party *party) {
    const Lattice lattice = rung_lattice(ladder, rung);
    const double coarsest_m = ladder_fading_m(ladder) * lattice_reach(&lattice);
    const Vec3d at = vec3d_scale(party->centre, lattice.cells);
    const double radius = mind((double)party->radius * lattice.cells, 100);
    const Vec3d low = {floor(at.x - 0.5 - radius), floor(at.y - 0.5 - radius),
                       floor(at.z - 0.5 - radius)};
    Lattice narrowed = lattice;
    lattice_narrow(&narrowed, (double)party->finest_m / ladder_fading_m(ladder));
    box->lattice = lattice;
    box->oldest = rung_oldest(ladder, coarsest_m);
    box->low[0] = (int32_t)low.x;
    box->low[1] = (int32_t)low.y;
    box->low[2] = (int32_t)low.z;
    box->columns = (int)(at.x + 1.5 + radius - low.x);
    box->rows = (int)(at.y + 1.5 + radius - low.y);
    box->end = BALLS_IN_CELL * box->columns * box->rows * (int)(at.z + 1.5 + radius - low.z);
    box->back = vec3_sub(vec3d_narrowed(vec3d_sub(low, at)), vec3_all(1));
    box->radius = (float)radius;
    box->depth = (float)narrowed.depth;
    return (double)party->finest_m < coarsest_m;
}

/* Returns how many rungs show. */
KERNEL_INLINE int boxes_lay(RungBox *boxes, Warp warp, const Ladder *ladder, const Party *party) {
    int rungs = 0;
    int balls = 0;
    for (int first = 0; first < ladder->rungs; first += warp.lanes) {
        const int rung = first + warp.lane;
        const bool shows = rung < ladder->rungs && box_lay(&boxes[rung], ladder, rung, party);
        const int own = shows ? boxes[rung].end : 0;
        int end = own;
        for (int apart = 1; apart < warp.lanes; apart *= 2) {
            const int before = __shfl_up_sync(warp.mask, end, apart);
            end += warp.lane >= apart ? before : 0;
        }
        if (shows) {
            boxes[rung].first = balls + end - own;
            boxes[rung].end = balls + end;
        }
        balls += __shfl_sync(warp.mask, end, warp.lanes - 1);
        rungs += count_bits(__ballot_sync(warp.mask, shows));
    }
    __syncwarp(warp.mask);
    return rungs;
}

typedef struct {
    int32_t cell[3];
    uint32_t hash;
} BoxedBall;

/* Exact for numbers as small as these. */
KERNEL_INLINE int small_quotient(int number, int divisor) {
    return (int)__fdividef((float)number + 0.5f, (float)divisor);
}

KERNEL_INLINE BoxedBall box_ball(const RungBox *box, int ball) {
    const int cell = (ball - box->first) / BALLS_IN_CELL;
    const int row = small_quotient(cell, box->columns);
    const int layer = small_quotient(row, box->rows);
    BoxedBall found = {{box->low[0] + cell - row * box->columns,
                        box->low[1] + row - layer * box->rows, box->low[2] + layer},
                       0};
    found.hash = ball_hash(&box->lattice, found.cell, (ball - box->first) % BALLS_IN_CELL);
    return found;
}

/* Whether its disc may reach the party. Each `bend` bounds what the surface's curve can do to the
 * ball's depth, to the disc's size and to its place. */
KERNEL_INLINE bool ball_may_reach(const RungBox *box, BoxedBall ball, Vec3 up) {
    const float half_side = 0.5f * (float)box->lattice.side;
    const float bend = 1 + half_side;
    const Vec3 at =
        vec3(sift_fraction(ball.hash, 0) + (box->back.x + (float)(ball.cell[0] - box->low[0])),
             sift_fraction(ball.hash, 10) + (box->back.y + (float)(ball.cell[1] - box->low[1])),
             sift_fraction(ball.hash, 20) + (box->back.z + (float)(ball.cell[2] - box->low[2])));
    const float apart2 = brisk_dot(at, at);
    const float out = fabsf(fmaf(apart2, half_side, brisk_dot(at, up)));
    const float least_out = maxf(fmaf(out, 1 - half_side, -SIFT_SLACK), 0);
    const float most_out = fmaf(out, bend, SIFT_SLACK);
    const float reach =
        fmaf(0.5f * bend, rsqrtf(fmaf(least_out, (float)(3 / BALL_DEPTH), 1)), box->radius);
    return (ball_rarity(ball.hash) < box->lattice.bar) & (least_out < box->depth) &
           (fmaf(-most_out, most_out, apart2) < fmaf(reach * reach, bend, SIFT_SLACK));
}

KERNEL_INLINE int rung_of_ball(const RungBox *boxes, int from, int ball) {
    while (ball >= boxes[from].end) {
        from++;
    }
    return from;
}

KERNEL_INLINE void ball_list(Listed *listed, const RungBox *boxes, int rung, int ball,
                             const Ladder *ladder, const Party *party) {
    const Lattice *lattice = &boxes[rung].lattice;
    const BoxedBall found = box_ball(&boxes[rung], ball);
    listed->rung = -1;
    if (ball_is_cut(lattice, found.cell, found.hash)) {
        const Disc disc = ball_disc(lattice, ball_centre(found.cell, found.hash), found.hash);
        const Crater crater = crater_of_disc(ladder, &disc);
        if (crater_shows(crater.vintage, 1.001 * party->oldest) > 0) {
            listed->plan = crater_plan(ladder, &disc, crater);
            listed->per_reach2 = 1 / (disc.reach * disc.reach);
            listed->rung = rung;
        }
    }
}

/* A site's way down the rungs. */
typedef struct {
    Scars scars;
    double height_m;
    int rung; /* the one that is open */
} Digging;

KERNEL_INLINE void digging_reach(Digging *digging, const band_craters_args *a, const Span *span,
                                 const RungBox *boxes, int rung) {
    while (digging->rung < rung) {
        if (digging->rung >= 0) {
            rung_close(&digging->scars, &digging->height_m, 1);
        }
        digging->rung++;
        rung_open(&digging->scars, a, span, digging->rung, boxes[digging->rung].oldest);
    }
}

KERNEL_INLINE void party_dig(Digging *digging, const band_craters_args *a, const Span *span,
                             Warp warp, WarpDesk *desk, const Party *party, bool is_member) {
    const int rungs = boxes_lay(desk->boxes, warp, &a->ladder, party);
    const int balls = rungs > 0 ? desk->boxes[rungs - 1].end : 0;
    const Vec3 up = vec3d_narrowed(party->centre);
    int sifted = 0, sifted_rung = 0, listed_rung = 0, queued = 0;
    while (sifted < balls || queued > 0) {
        for (; sifted < balls && queued < warp.lanes; sifted += warp.lanes) {
            const int ball = mini(sifted + warp.lane, balls - 1);
            sifted_rung = rung_of_ball(desk->boxes, sifted_rung, ball);
            const RungBox *box = &desk->boxes[sifted_rung];
            const bool passes =
                ball_may_reach(box, box_ball(box, ball), up) & (sifted + warp.lane < balls);
            const unsigned passed = __ballot_sync(warp.mask, passes);
            if (passes) {
                desk->queue[queued + count_bits(passed & ((1u << warp.lane) - 1))] = ball;
            }
            queued += count_bits(passed);
        }
        __syncwarp(warp.mask);
        const int count = mini(queued, warp.lanes);
        if (warp.lane < count) {
            const int ball = desk->queue[warp.lane];
            listed_rung = rung_of_ball(desk->boxes, listed_rung, ball);
            ball_list(&desk->listed[warp.lane], desk->boxes, listed_rung, ball, &a->ladder, party);
        }
        queued -= count;
        if (warp.lane < queued) {
            desk->queue[warp.lane] = desk->queue[count + warp.lane];
        }
        __syncwarp(warp.mask);
        for (const Listed *listed = desk->listed; listed < desk->listed + count; listed++) {
            if (is_member && listed->rung >= 0) {
                digging_reach(digging, a, span, desk->boxes, listed->rung);
                const double out2 =
                    listed->per_reach2 * vec3d_chord2(span->direction, listed->plan.centre);
                if (out2 < 1) {
                    crater_dig(&digging->scars, &a->sites, span->first, 0, &listed->plan, &out2);
                }
            }
            __syncwarp(warp.mask);
        }
    }
    if (is_member && rungs > 0) {
        digging_reach(digging, a, span, desk->boxes, rungs - 1);
        rung_close(&digging->scars, &digging->height_m, 1);
    }
    __syncwarp(warp.mask);
}

/* A list's length is a multiple of half a warp. */
KERNEL_INLINE void ladder_dig(const band_craters_args *a, Span *span, int item) {
    __shared__ WarpDesk desks[WARPS_A_BLOCK];
    const int lanes = mini(a->sites.count - (item & -WARP), WARP);
    const Warp warp = {item % WARP, lanes, UINT32_MAX >> (WARP - lanes)};
    double *height_m = a->sites.shape[SHAPE_HEIGHT] + span->first;
    Digging digging = {ZEROED, *height_m, -1};
    scars_begin(&digging.scars, &a->sites, span);
    for (unsigned waiting = warp.mask; waiting;) {
        Party party;
        const bool is_member =
            party_join(&party, warp, waiting, span, &digging.scars, a->ladder.radius_m);
        party_dig(&digging, a, span, warp, &desks[threadIdx.x / WARP], &party, is_member);
        waiting &= ~__ballot_sync(warp.mask, is_member);
    }
    scars_end(&digging.scars, &digging.height_m, 1);
    *height_m = digging.height_m;
}
