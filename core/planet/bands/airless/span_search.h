/* The CPU's ball search. A span is many packs, which share the work of finding and measuring each
 * disc. */
#pragma once
#include "planet/bands/airless/balls.h"
#include "planet/site_pack.h"

enum { SPAN = PACK * PACK };

#define RUN_JUMP 2.5       /* in blurs: a longer step between two sites starts a new run */
#define CELLS_FOR_A_RUN 48 /* a party's box may hold so many for each of its runs */

/* A run is a row of neighbours within one pack. Sites are counted from the span's first. */
typedef struct {
    int first, count, runs;
    int from[SPAN], to[SPAN];
    double low[3][SPAN], high[3][SPAN]; /* the corners of each run's box */
    double blur_m[SPAN];                /* its least */
    double finest_m;                    /* the span's */
    Vec3d least, most;                  /* the corners of its box */
} Span;

INLINE Vec3d corner_least(Vec3d a, Vec3d b) {
    return vec3d(mind(a.x, b.x), mind(a.y, b.y), mind(a.z, b.z));
}

INLINE Vec3d corner_most(Vec3d a, Vec3d b) {
    return vec3d(maxd(a.x, b.x), maxd(a.y, b.y), maxd(a.z, b.z));
}

INLINE Vec3d run_least(const Span *span, int run) {
    return vec3d(span->low[0][run], span->low[1][run], span->low[2][run]);
}

INLINE Vec3d run_most(const Span *span, int run) {
    return vec3d(span->high[0][run], span->high[1][run], span->high[2][run]);
}

INLINE int pack_of(int site) {
    return site - site % PACK;
}

KERNEL_INLINE void run_measure(Span *span, const double *along, int axis, int run) {
    double low = along[span->from[run]];
    double high = low;
    for (int i = span->from[run] + 1; i < span->to[run]; i++) {
        low = mind(low, along[i]);
        high = maxd(high, along[i]);
    }
    span->low[axis][run] = low;
    span->high[axis][run] = high;
}

/* In a PACK_KERNEL. False for all but a span's first pack, which does the work of the others. */
KERNEL_INLINE bool span_begin(Span *span, const Sites *sites, int first) {
    span->first = first;
    span->count = mini(SPAN, sites->count - first);
    return first % SPAN == 0;
}

/* Cuts it into runs, leaving out the sites whose blur is `coarsest_m` or more. */
KERNEL_INLINE void span_cut(Span *span, const Sites *sites, double radius_m, double coarsest_m) {
    const int first = span->first;
    const double jump = RUN_JUMP / radius_m;
    int run = -1;
    span->finest_m = coarsest_m;
    for (int i = 0; i < span->count; i++) {
        const double blur_m = (double)sites->blur_m[first + i];
        if (blur_m >= coarsest_m) {
            continue;
        }
        if (run < 0 || i % PACK == 0 || span->to[run] < i || blur_m < 0.5 * span->blur_m[run] ||
            vec3d_chord2(site_direction(sites, first + i), site_direction(sites, first + i - 1)) >
                jump * jump * span->blur_m[run] * span->blur_m[run]) {
            run++;
            span->from[run] = i;
            span->blur_m[run] = blur_m;
        }
        span->to[run] = i + 1;
        span->blur_m[run] = mind(span->blur_m[run], blur_m);
        span->finest_m = mind(span->finest_m, blur_m);
    }
    span->runs = run + 1;
    span->least = vec3d(1, 1, 1);
    span->most = vec3d(-1, -1, -1);
    for (run = 0; run < span->runs; run++) {
        run_measure(span, sites->x + first, 0, run);
        run_measure(span, sites->y + first, 1, run);
        run_measure(span, sites->z + first, 2, run);
        span->least = corner_least(span->least, run_least(span, run));
        span->most = corner_most(span->most, run_most(span, run));
    }
}

/* A party is as many runs as lie in a small box of cells. They are searched together. */
typedef struct {
    const Span *span;
    Lattice lattice;
    double coarsest_m; /* runs with this blur or more are passed over */
    int wider;         /* cells to search, needlessly, on each side: for tests */
    double shrink;     /* scales each disc; 1 unless the caller changes it */
    int from, to;      /* the party's runs */
    int32_t low[3], high[3], cell[3];
    Vec3d least, most; /* the corners of the party's box on the unit sphere */
    int which;         /* the cell's next ball */
    double per_reach2; /* of the last disc */
    double room[SPAN]; /* above 0 for each of the party's runs that the last disc may reach */
} BallSearch;

/* For things that fade out at a blur of `size_m` times their disc's reach. False if all have. */
KERNEL_INLINE bool search_begin(BallSearch *search, const Span *span, Lattice lattice,
                                double size_m, int wider) {
    search->span = span;
    search->lattice = lattice;
    search->coarsest_m = size_m * lattice_reach(&lattice);
    search->wider = wider;
    search->shrink = search->per_reach2 = 1;
    lattice_narrow(&search->lattice, span->finest_m / size_m);
    search->from = search->to = search->which = 0;
    search->least = search->most = vec3d(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        search->low[axis] = search->cell[axis] = 0;
        search->high[axis] = -1;
    }
    return span->finest_m < search->coarsest_m;
}

/* Above 0 if a ball may reach into a box. A widened search takes that for granted. */
KERNEL_INLINE double search_room(const BallSearch *search, Vec3d centre, double radius, Vec3d least,
                                 Vec3d most) {
    return (search->wider ? 100 : 1.001 * radius * radius) -
           vec3d_chord2(centre, corner_least(corner_most(centre, least), most));
}

/* Takes the next runs, which lie in that box, into the party. False if its own box would then be
 * too large. */
KERNEL_INLINE bool party_admits(BallSearch *search, Vec3d least, Vec3d most, int runs) {
    const int size = search->to - search->from + runs;
    least = size > runs ? corner_least(least, search->least) : least;
    most = size > runs ? corner_most(most, search->most) : most;
    const Vec3d sides = vec3d_step(vec3d(2, 2, 2), vec3d_sub(most, least), search->lattice.cells);
    if (size > 1 && sides.x * sides.y * sides.z > CELLS_FOR_A_RUN * size) {
        return false;
    }
    search->least = least;
    search->most = most;
    search->to += runs;
    return true;
}

KERNEL_INLINE void party_bound(BallSearch *search, int axis, double least, double most) {
    const double margin = 0.5 + search->wider;
    search->low[axis] = search->cell[axis] =
        (int32_t)floor(fmad(least, search->lattice.cells, -margin));
    search->high[axis] = (int32_t)floor(fmad(most, search->lattice.cells, margin));
}

/* Most often the whole span is one party. False if every run has had its turn. */
KERNEL_INLINE bool party_gather(BallSearch *search) {
    const Span *span = search->span;
    while (search->to < span->runs && span->blur_m[search->to] >= search->coarsest_m) {
        search->to++;
    }
    search->from = search->to;
    if (search->to == span->runs) {
        return false;
    }
    bool has_room = search->to > 0 || !party_admits(search, span->least, span->most, span->runs);
    while (has_room && search->to < span->runs && span->blur_m[search->to] < search->coarsest_m) {
        has_room = party_admits(search, run_least(span, search->to), run_most(span, search->to), 1);
    }
    party_bound(search, 0, search->least.x, search->most.x);
    party_bound(search, 1, search->least.y, search->most.y);
    party_bound(search, 2, search->least.z, search->most.z);
    return true;
}

KERNEL_INLINE bool party_touches(BallSearch *search, const Disc *disc) {
    const Span *span = search->span;
    int64_t touched = 0;
    for (int run = search->from; run < search->to; run++) {
        search->room[run] = search_room(search, disc->centre, disc->reach, run_least(span, run),
                                        run_most(span, run));
        touched |= search->room[run] > 0 ? 1 : 0;
    }
    return touched;
}

KERNEL_INLINE void search_advance(BallSearch *search) {
    search->which = 0;
    if (++search->cell[0] > search->high[0]) {
        search->cell[0] = search->low[0];
        if (++search->cell[1] > search->high[1]) {
            search->cell[1] = search->low[1];
            search->cell[2]++;
        }
    }
}

/* Tries the cell's next ball. */
KERNEL_INLINE bool search_try(BallSearch *search, Disc *disc) {
    const Lattice *lattice = &search->lattice;
    const uint32_t hash = ball_hash(lattice, search->cell, search->which++);
    if (!ball_is_cut(lattice, search->cell, hash)) {
        return false;
    }
    const Vec3d centre = ball_centre(search->cell, hash);
    if (search_room(search, vec3d_scale(centre, lattice->side), 0.5 * lattice->side, search->least,
                    search->most) <= 0) {
        return false;
    }
    *disc = ball_disc(lattice, centre, hash);
    disc->reach *= search->shrink;
    search->per_reach2 = 1 / (disc->reach * disc->reach);
    return party_touches(search, disc);
}

/* The next disc that may reach a run of the party. False when there are no more. */
KERNEL_INLINE bool search_next(BallSearch *search, Disc *disc) {
    while (search->cell[2] <= search->high[2] || party_gather(search)) {
        if (cell_is_near(&search->lattice, search->cell)) {
            while (search->which < BALLS_IN_CELL) {
                if (search_try(search, disc)) {
                    return true;
                }
            }
        }
        search_advance(search);
    }
    return false;
}

/* Fills in the squared chord from the disc's centre to each site in the pack of one of the party's
 * runs, over that to its edge: 1 for a site that is outside it or the run. False if all are. */
KERNEL_INLINE bool run_within(const BallSearch *search, int run, const Sites *sites,
                              const Disc *disc, double *out2) {
    const Span *span = search->span;
    if (search->room[run] <= 0) {
        return false;
    }
    const int pack = pack_of(span->from[run]);
    const int from = span->from[run] - pack;
    const int to = span->to[run] - pack;
    const double scale = search->per_reach2;
    EACH_IN_PACK (k) {
        const double share =
            scale * vec3d_chord2(site_direction(sites, span->first + pack + k), disc->centre);
        out2[k] = ((k >= from) & (k < to)) ? mind(share, 1) : 1;
    }
    int64_t any = 0;
    for (int k = 0; k < PACK; k++) {
        any |= out2[k] < 1 ? 1 : 0;
    }
    return any;
}
