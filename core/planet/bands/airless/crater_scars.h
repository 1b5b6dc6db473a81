/* What craters do to a span of sites. The rungs are dug from the largest down. A crater shows only
 * on a surface older than itself, and makes the surface under its ejecta as young as it is, so an
 * older one that comes later in the order is erased; one that came earlier is wiped. Only the
 * craters' kernel includes this. */
#pragma once
#include "planet/bands/airless/ball_search.h"
#include "planet/bands/airless/crater_form.h"
#include "planet/bands/airless/craters_kernel.h"

#define BRIGHT_WEAR 0.24      /* by which ejecta have weathered to the colour of the plain */
#define BEDROCK_RADIUS_M 15.0 /* a smaller crater turns up little but old soil */
#define SEEN_RADII 0.85       /* a crater's size, as it fades */
#define LAKE_CRATER_M 5000.0
#define FLOOR_RUGGED 0.22
#define FRESH_RUGGED 0.8 /* of walls and peaks */
#define WORN_RUGGED 0.3
/* Hills are scaled by age and ruggedness, so only a crater as wide as they are may change those. */
#define RENEWING_RADIUS_M 20e3

typedef struct {
    double vintage[SPAN];  /* the root of the surface's age */
    double sunk_m[SPAN];   /* this rung's bowls */
    double heaped_m[SPAN]; /* its rims, ejecta and peaks */
    double larger_m[SPAN]; /* the last rung's */
    double settled_m[SPAN];
    double oldest; /* no vintage is greater */
} Scars;

KERNEL_INLINE void scars_add(Scars *scars, int pack, const CraterForm *form, const Crater *crater,
                             const double *shown) {
    EACH_IN_PACK (k) {
        const int i = pack + k;
        const double buried = shown[k] * eased(fmad(form->apron[k], 1.5, -0.45));
        const double dug = shown[k] * form->wall[k] * (2 - form->wall[k]);
        scars->sunk_m[i] = fmad(shown[k], form->sunk_m[k], scars->sunk_m[i] * (1 - dug));
        scars->heaped_m[i] = fmad(shown[k], form->heaped_m[k], scars->heaped_m[i] * (1 - buried));
        scars->larger_m[i] *= fmad(-0.6, dug, 1);
        scars->vintage[i] =
            mixd(scars->vintage[i], mind(crater->vintage, scars->vintage[i]), buried);
    }
}

/* Ejecta are bright until they weather, and walls for longer, as their soil keeps sliding. */
KERNEL_INLINE void sites_brighten(const Sites *sites, int first, const CraterForm *form,
                                  const Crater *crater, const double *shown) {
    /* A wide blanket is mostly churned old soil: its brightness is in its rays. */
    const double fresh =
        maxd(1 - crater->wear * (1 / BRIGHT_WEAR), 0) * fmad(-0.5, crater->complexity, 1);
    const double deep = crater->radius_m / (crater->radius_m + BEDROCK_RADIUS_M);
    const double walls = 1 - crater->wear * (0.5 / BRIGHT_WEAR);
    EACH_IN_PACK (k) {
        const double wall = form->wall[k];
        const double splash = fmad(1.2, form->streaks[k], fmad(0.5, form->lumps[k], 1));
        const double halo = fresh * eased(form->apron[k] * splash) *
                            fmad(0.6, form->lobes[k], 0.8) * fmad(-0.4, wall, 1);
        const double bright =
            shown[k] * deep * saturated(fmad(walls * splash, wall * (1 - wall), halo));
        sites->cover[SITE_EJECTA][first + k] =
            mix(sites->cover[SITE_EJECTA][first + k], 1, (float)bright);
    }
}

/* Melt levels a complex crater's floor, and it digs through a mare to the crust below. */
KERNEL_INLINE void sites_excavate(const Sites *sites, int first, const CraterForm *form,
                                  const Crater *crater, const double *shown) {
    const double crags = mixd(FRESH_RUGGED, WORN_RUGGED, crater->wear);
    const double renewing =
        crater->complexity * smoothstepd(0.25, 1, crater->radius_m / RENEWING_RADIUS_M);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double share = shown[k] * eased(form->apron[k]);
        const double age = sites->shape[SHAPE_AGE][i];
        const double rugged = sites->shape[SHAPE_RUGGED][i];
        const double level = eased(form->wall[k]) * (1 - eased(2 * form->peak[k]));
        const double own =
            mixd(maxd(rugged, crags), FLOOR_RUGGED * (1 - 0.6 * crater->wear), level);
        sites->shape[SHAPE_RUGGED][i] = mixd(rugged, own, renewing * share);
        sites->shape[SHAPE_AGE][i] =
            mixd(age, mind(age, crater->vintage * crater->vintage), renewing * share);
        sites->cover[SITE_MARE][i] *= (float)fmad(-0.7 * crater->complexity, share, 1);
    }
}

KERNEL_INLINE void crater_dig(Scars *scars, const Sites *sites, int first, int pack,
                              const CraterPlan *plan, const double *out2) {
    const Crater *crater = &plan->crater;
    double shown[PACK];
    CraterForm form;
    EACH_IN_PACK (k) {
        const double share = site_keeps(sites, first + k, SEEN_RADII * crater->radius_m) *
                             crater_shows(crater->vintage, scars->vintage[pack + k]);
        shown[k] = out2[k] < 1 ? share : 0;
    }
    if (!pack_any(shown)) {
        return;
    }
    crater_form(&form, plan, sites, first, out2);
    scars_add(scars, pack, &form, crater, shown);
    if (crater->wear < 2 * BRIGHT_WEAR) {
        sites_brighten(sites, first, &form, crater, shown);
    }
    if (crater->complexity > 0) {
        sites_excavate(sites, first, &form, crater, shown);
    }
}

/* Even a small lake of lava has few small craters, though the age shows only its region's. */
KERNEL_INLINE void scars_flood(Scars *scars, const Sites *sites, const Span *span) {
    for (int i = 0; i < span->count; i++) {
        const double lava = saturated(1.8 * (double)sites->cover[SITE_MARE][span->first + i]);
        scars->vintage[i] = mixd(scars->vintage[i], mind(scars->vintage[i], MARE_VINTAGE), lava);
    }
}

/* A crater fades out at a blur of this times its disc's reach. */
KERNEL_INLINE double ladder_fading_m(const Ladder *ladder) {
    return ladder->radius_m * (SEEN_RADII / CRATER_REACH);
}

/* To a rung all older surfaces are alike. From this vintage, a burial's edge is softest. */
KERNEL_INLINE double rung_oldest(const Ladder *ladder, double coarsest_m) {
    return sqrt(crater_life(ladder, coarsest_m / SEEN_RADII));
}

KERNEL_INLINE void rung_open(Scars *scars, const band_craters_args *a, const Span *span, int rung,
                             double oldest) {
    const double lake_m = LAKE_CRATER_M * (double)(1 << rung);
    if (a->ladder.largest_m <= lake_m && 2 * a->ladder.largest_m > lake_m) {
        scars_flood(scars, &a->sites, span);
    }
    for (int i = 0; i < span->count; i++) {
        scars->vintage[i] = mind(scars->vintage[i], oldest);
    }
}

KERNEL_INLINE void rung_close(Scars *scars, double *height_m, int count) {
    for (int i = 0; i < count; i++) {
        height_m[i] += scars->sunk_m[i];
        scars->settled_m[i] += scars->larger_m[i];
        scars->larger_m[i] = scars->heaped_m[i];
        scars->sunk_m[i] = scars->heaped_m[i] = 0;
    }
}

/* The scars must be all zero. */
KERNEL_INLINE void scars_begin(Scars *scars, const Sites *sites, const Span *span) {
    const double *age = sites->shape[SHAPE_AGE] + span->first;
    for (int i = 0; i < span->count; i++) {
        scars->oldest = maxd(scars->oldest, age[i]);
    }
    scars->oldest = sqrt(scars->oldest);
    for (int i = 0; i < span->count; i++) {
        scars->vintage[i] = sqrt(saturated(age[i]));
    }
}

KERNEL_INLINE void scars_end(const Scars *scars, double *height_m, int count) {
    for (int i = 0; i < count; i++) {
        height_m[i] += scars->settled_m[i] + scars->larger_m[i];
    }
}
