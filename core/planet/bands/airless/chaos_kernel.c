/* Where noise passes a level the crust has foundered, as in Europa's Conamara. Rafts of the old
 * surface, each turned and tilted with its grooves, stand in a lower, darker matrix of rubble. */
#include "planet/bands/airless/ball_search.h"
#include "planet/bands/airless/block.h"
#include "planet/bands/airless/cheap_noise.h"
#include "planet/bands/airless/ice_kernel.h"
#include "planet/bands/points.h"

#define FREEBOARD 0.018 /* of the largest raft's width */
#define RAFT_MEAN 0.3   /* of a rung's height, in freeboards, which stays when it fades */
#define RUBBLE_RUGGED 0.6
#define MATRIX_DARK 0.7f

/* Of a rung's width. It is under any raft's radius, so a rung fades before a search drops one. */
#define LEAST_RAFT 0.22

enum { RAFT_RUNGS = 5 };

KERNEL_INLINE void raft_float(const Sites *sites, int first, const Block *block, uint32_t luck,
                              double radius_m, const double *out2, double *top) {
    const Vec3d deck = {0.25 * hash_signed(luck), 0.25 * hash_signed(luck << 10),
                        fmad(0.2, hash_signed(luck << 20), 0.7)};
    EACH_IN_PACK (k) {
        const Vec3d place = block_place(block, site_direction(sites, first + k));
        const double fine = site_keeps(sites, first + k, 0.12 * radius_m);
        const double bites = fine * flat_noise(~luck, 4.3 * place.x, 4.3 * place.y);
        const double grooves =
            fine * rounded_abs(flat_noise(luck, 0.6 * place.x, 7 * place.y), 0.05);
        const double inside = mind(fmad(0.11, bites, block_height(block, place)), 1 - out2[k]);
        const double edge = (double)sites->blur_m[first + k] * (1 / radius_m) + 0.08;
        const double height = eased(inside / edge) * fmad(0.5, grooves, vec3d_dot(deck, place));
        top[k] = maxd(top[k], height);
    }
}

KERNEL_INLINE void rafts_float(const band_chaos_args *a, const Span *span, int rung, double *tops) {
    const double cells = a->radius_m / a->raft_m * (1 << rung);
    BallSearch search;
    Disc disc = ZEROED;
    if (!search_begin(&search, span, lattice_of_balls(hash1(a->seed, rung), cells, 0.6),
                      a->radius_m, 0)) {
        return;
    }
    while (search_next(&search, &disc)) {
        const Block block = block_of_disc(&disc, 1, 1);
        for (int run = search.from; run < search.to; run++) {
            double out2[PACK];
            if (run_within(&search, run, &a->sites, &disc, out2)) {
                const int pack = pack_of(span->from[run]);
                raft_float(&a->sites, span->first + pack, &block, disc.luck,
                           disc.reach * a->radius_m, out2, tops + pack);
            }
        }
    }
}

/* Adds a rung to how high each site floats, from 0 in the matrix to about 1. */
KERNEL_INLINE void rung_float(const band_chaos_args *a, const Span *span, int rung,
                              double *afloat) {
    const double width_m = a->raft_m / (1 << rung);
    double tops[SPAN] = ZEROED;
    rafts_float(a, span, rung, tops);
    for (int i = 0; i < span->count; i++) {
        const double top =
            mixd(RAFT_MEAN, tops[i], site_keeps(&a->sites, span->first + i, LEAST_RAFT * width_m));
        afloat[i] = fmad(top / (1 + 0.8 * rung), saturated(1 - 1.5 * afloat[i]), afloat[i]);
    }
}

PACK_KERNEL(band_chaos, 120) {
    const Sites *sites = &a->sites;
    Span span;
    if (!span_begin(&span, sites, first)) {
        return;
    }
    first = span.first;
    double broken[SPAN] = ZEROED;
    double afloat[SPAN] = ZEROED;
    bool is_broken = false;
    for (int pack = 0; pack < span.count; pack += PACK) {
        Points points;
        points_of_sites(sites, first + pack, &points);
        points_octaves(sites, first + pack, &points,
                       octaves_from(~a->seed, a->radius_m, 0.3, 6, 0.6), broken + pack);
        EACH_IN_PACK (k) {
            broken[pack + k] -= a->level;
        }
        is_broken |= pack_any(broken + pack);
    }
    if (!is_broken) {
        return;
    }
    span_cut(&span, sites, a->radius_m, a->raft_m);
    for (int rung = 0; rung < RAFT_RUNGS; rung++) {
        rung_float(a, &span, rung, afloat);
    }
    for (int n = 0; n < span.count; n++) {
        const int i = first + n;
        const double sunk = eased(25 * broken[n]) * (1 - afloat[n]);
        const double young = eased(4 * broken[n]);
        sites->shape[SHAPE_HEIGHT][i] -= FREEBOARD * a->raft_m * sunk;
        sites->shape[SHAPE_AGE][i] *= fmad(-0.99, young, 1);
        sites->shape[SHAPE_RUGGED][i] = mixd(sites->shape[SHAPE_RUGGED][i], RUBBLE_RUGGED, young);
        sites->cover[SITE_MARE][i] =
            mix(sites->cover[SITE_MARE][i], 1, MATRIX_DARK * (float)saturated(sunk));
    }
}
