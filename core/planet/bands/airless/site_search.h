/* The GPU's ball search, in which a span is one site; span_search.h says what each function does.
 * All the balls of its eight cells are first sifted in floats, with no branch, so that a warp's
 * threads stay in step and then measure their few discs together. */
#pragma once
#include "math/bits.h"
#include "planet/bands/airless/balls.h"
#include "planet/site_pack.h"

enum { SPAN = 1, SEARCH_CELLS = 8, PATCH_ROWS = 4 };

/* In cells: far more than the floats can be out by. */
#define SIFT_SLACK 1e-3f

typedef struct {
    int first, count;
    int from[SPAN];
    Vec3d direction;
    double blur_m;
} Span;

typedef struct {
    const Span *span;
    Lattice lattice;
    double coarsest_m, shrink;
    int from, to;
    bool is_sifted;
    int32_t low[3];
    uint32_t balls; /* a bit for each that is still to be tried */
    double out2;    /* of the last disc */
} BallSearch;

INLINE int pack_of(int site) {
    return site;
}

/* Threads take a few rows by columns, so that a warp has a patch of sites and not a line. */
KERNEL_INLINE int site_of_item(const Sites *sites, int item) {
    const int band = PATCH_ROWS * maxi(sites->row, 1);
    const int within = item % band;
    const int start = item - within;
    return start + band > sites->count
               ? item
               : start + within % PATCH_ROWS * (band / PATCH_ROWS) + within / PATCH_ROWS;
}

KERNEL_INLINE bool span_begin(Span *span, const Sites *sites, int item) {
    const int first = site_of_item(sites, item);
    span->first = first;
    span->count = 1;
    span->from[0] = 0;
    span->direction = site_direction(sites, first);
    span->blur_m = (double)sites->blur_m[first];
    return true;
}

KERNEL_INLINE void span_cut(Span *, const Sites *, double, double) {
}

/* Only a CPU widens its search, so the last argument is ignored. */
KERNEL_INLINE bool search_begin(BallSearch *search, const Span *span, Lattice lattice,
                                double size_m, int) {
    search->span = span;
    search->lattice = lattice;
    search->coarsest_m = size_m * lattice_reach(&lattice);
    search->shrink = 1;
    search->from = 0;
    search->to = 1;
    search->is_sifted = false;
    lattice_narrow(&search->lattice, span->blur_m / size_m);
    return span->blur_m < search->coarsest_m;
}

/* From 1 up to 2, by ten bits of a hash. */
KERNEL_INLINE float sift_fraction(uint32_t hash, int lowest) {
    return float_from_bits(0x3f801000u | (hash >> lowest & 1023) << 13);
}

/* A ball is kept if the site is within it and, where the lattice is fine enough for the ground to
 * be flat, within its disc. */
KERNEL_INLINE void search_sift(BallSearch *search) {
    const Lattice *lattice = &search->lattice;
    const Vec3d at = vec3d_scale(search->span->direction, lattice->cells);
    const Vec3d low = {floor(at.x - 0.5), floor(at.y - 0.5), floor(at.z - 0.5)};
    const Vec3 back = vec3_sub(vec3d_narrowed(vec3d_sub(low, at)), vec3_all(1));
    const Vec3 up = vec3d_narrowed(search->span->direction);
    const float slack = fmaf(0.5f, (float)lattice->side, SIFT_SLACK);
    const float depth = (float)lattice->depth + slack;
    const float reach2 = fmaf(0.25f, (float)(search->shrink * search->shrink), 2 * slack);
    search->low[0] = (int32_t)low.x;
    search->low[1] = (int32_t)low.y;
    search->low[2] = (int32_t)low.z;
    search->balls = 0;
    UNROLL
    for (int n = 0; n < SEARCH_CELLS * BALLS_IN_CELL; n++) {
        const int corner = n / BALLS_IN_CELL;
        const int32_t cell[3] = {search->low[0] + (corner & 1), search->low[1] + (corner >> 1 & 1),
                                 search->low[2] + (corner >> 2)};
        const uint32_t hash = ball_hash(lattice, cell, n % BALLS_IN_CELL);
        const float x = sift_fraction(hash, 0) + (back.x + (float)(corner & 1));
        const float y = sift_fraction(hash, 10) + (back.y + (float)(corner >> 1 & 1));
        const float z = sift_fraction(hash, 20) + (back.z + (float)(corner >> 2));
        const float out = fabsf(fmaf(x, up.x, fmaf(y, up.y, z * up.z)));
        const float apart2 = fmaf(x, x, fmaf(y, y, z * z));
        const bool may_reach =
            (ball_rarity(hash) < lattice->bar) & (out < depth) & (apart2 < 0.25f + SIFT_SLACK) &
            (fmaf(-out, out, apart2) * fmaf(out, (float)(3 / BALL_DEPTH), 1) < reach2);
        search->balls |= may_reach ? 1u << n : 0;
    }
    search->is_sifted = true;
}

/* A disc that does not reach the site after all is left for run_within to turn down. */
KERNEL_INLINE bool search_next(BallSearch *search, Disc *disc) {
    if (!search->is_sifted) {
        search_sift(search);
    }
    const bool has_more = search->balls != 0;
    if (has_more) {
        const int n = lowest_bit(search->balls);
        const int corner = n / BALLS_IN_CELL;
        const int32_t cell[3] = {search->low[0] + (corner & 1), search->low[1] + (corner >> 1 & 1),
                                 search->low[2] + (corner >> 2)};
        const uint32_t hash = ball_hash(&search->lattice, cell, n % BALLS_IN_CELL);
        search->balls &= search->balls - 1;
        *disc = ball_disc(&search->lattice, ball_centre(cell, hash), hash);
        disc->reach *= search->shrink;
        const double share =
            1 / (disc->reach * disc->reach) * vec3d_chord2(search->span->direction, disc->centre);
        search->out2 = ball_is_cut(&search->lattice, cell, hash) ? mind(share, 1) : 1;
    }
    return has_more;
}

KERNEL_INLINE bool run_within(const BallSearch *search, int, const Sites *, const Disc *,
                              double *out2) {
    out2[0] = search->out2;
    return search->out2 < 1;
}
