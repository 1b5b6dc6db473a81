/* Takes each span down the ladder: on a CPU by rungs, and on a GPU as crater_warp.h says. */
#include "planet/bands/airless/craters_kernel.h"

#include "planet/bands/airless/crater_scars.h"

#if defined(__CUDACC__)
#include "planet/bands/airless/crater_warp.h"
#else

/* False if it has faded out. */
KERNEL_INLINE bool rung_dig(Scars *scars, const band_craters_args *a, const Span *span, int rung) {
    BallSearch search;
    Disc disc = ZEROED;
    if (!search_begin(&search, span, rung_lattice(&a->ladder, rung), ladder_fading_m(&a->ladder),
                      a->wider)) {
        return false;
    }
    rung_open(scars, a, span, rung, rung_oldest(&a->ladder, search.coarsest_m));
    while (search_next(&search, &disc)) {
        const Crater crater = crater_of_disc(&a->ladder, &disc);
        if (crater_shows(crater.vintage, 1.001 * scars->oldest) <= 0) {
            continue;
        }
        const CraterPlan plan = crater_plan(&a->ladder, &disc, crater);
        for (int run = search.from; run < search.to; run++) {
            double out2[PACK];
            if (run_within(&search, run, &a->sites, &disc, out2)) {
                const int pack = pack_of(span->from[run]);
                crater_dig(scars, &a->sites, span->first + pack, pack, &plan, out2);
            }
        }
    }
    return true;
}

KERNEL_INLINE void ladder_dig(const band_craters_args *a, Span *span, int first) {
    span_cut(span, &a->sites, a->ladder.radius_m, a->ladder.largest_m);
    double *height_m = a->sites.shape[SHAPE_HEIGHT] + first;
    Scars scars = ZEROED;
    scars_begin(&scars, &a->sites, span);
    for (int rung = 0; rung < a->ladder.rungs && rung_dig(&scars, a, span, rung); rung++) {
        rung_close(&scars, height_m, span->count);
    }
    scars_end(&scars, height_m, span->count);
}

#endif

PACK_KERNEL(band_craters, 300) {
    Span span;
    if (span_begin(&span, &a->sites, first)) {
        ladder_dig(a, &span, first);
    }
}
