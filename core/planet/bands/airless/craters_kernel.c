/* The rungs are dug from the largest down. A crater shows only on a surface older than itself, and
 * makes the surface under its ejecta as young as it is, so an older one that comes later in the
 * order is erased; one that came earlier is wiped. */
#include "planet/bands/airless/craters_kernel.h"

#include "planet/bands/airless/ball_search.h"
#include "planet/bands/airless/crater_form.h"

#define BRIGHT_WEAR 0.26 /* by which ejecta have weathered to the colour of the plain */
#define FLOOR_RUGGED 0.1
#define RIM_RUGGED 0.45

typedef struct {
    double vintage[PACK];  /* the root of the surface's age */
    double sunk_m[PACK];   /* this rung's bowls */
    double heaped_m[PACK]; /* its rims, ejecta and peaks */
    double larger_m[PACK]; /* the last rung's */
    double settled_m[PACK];
    double bright[PACK];
} Field;

KERNEL_INLINE void field_strike(Field *field, const CraterForm *form, const Crater *crater,
                                const double *shown) {
    const double fresh = maxd(1 - crater->wear * (1 / BRIGHT_WEAR), 0);
    const double walls = 0.3 * (1 - crater->wear) * (1 - crater->wear);
    EACH_IN_PACK (k) {
        const double wall = form->wall[k];
        const double apron = form->apron[k];
        const double buried = shown[k] * eased(fmad(apron, 1.5, -0.45));
        const double dug = shown[k] * wall * (2 - wall);
        field->sunk_m[k] = fmad(shown[k], form->sunk_m[k], field->sunk_m[k] * (1 - dug));
        field->heaped_m[k] = fmad(shown[k], form->heaped_m[k], field->heaped_m[k] * (1 - buried));
        field->larger_m[k] *= fmad(-0.6, dug, 1);
        field->vintage[k] =
            mixd(field->vintage[k], mind(crater->vintage, field->vintage[k]), buried);
        const double splash = fmad(0.8, form->streaks[k], fmad(0.6, form->lumps[k], 1));
        const double halo = fresh * eased(apron * splash) * fmad(-0.3, wall, 1);
        const double bright = shown[k] * mind(fmad(4 * walls, wall * (1 - wall), halo), 1);
        field->bright[k] = mixd(field->bright[k], 1, bright);
    }
}

/* Melt levels a complex crater's floor, and it digs through a mare to the crust below. */
KERNEL_INLINE void sites_excavate(const Sites *sites, int first, const CraterForm *form,
                                  const Crater *crater, const double *shown) {
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double share = shown[k] * crater->complexity * eased(form->apron[k]);
        const double rugged = sites->shape[SHAPE_RUGGED][i];
        const double own = mixd(maxd(rugged, RIM_RUGGED), FLOOR_RUGGED, eased(form->wall[k]));
        sites->shape[SHAPE_RUGGED][i] = mixd(rugged, own, share);
        sites->cover[SITE_MARE][i] *= (float)fmad(-0.7, share, 1);
    }
}

KERNEL_INLINE void rung_dig(Field *field, const band_craters_args *a, int first, int rung,
                            const double *wanted) {
    const Sites *sites = &a->sites;
    BallSearch search;
    Disc disc = ZEROED;
    double inside[PACK];
    search_begin(&search, rung_lattice(&a->ladder, rung), a->wider, sites, first, wanted);
    while (search_next(&search, sites, first, &disc, inside)) {
        const Crater crater = crater_of_disc(&a->ladder, &disc);
        double shown[PACK];
        EACH_IN_PACK (k) {
            const double share = site_keeps(sites, first + k, crater.radius_m) *
                                 crater_shows(crater.vintage, field->vintage[k]);
            shown[k] = inside[k] > 0 ? share : 0;
        }
        if (pack_any(shown)) {
            CraterForm form;
            crater_form(&form, &crater, &disc, &a->ladder, sites, first, inside);
            field_strike(field, &form, &crater, shown);
            if (crater.complexity > 0) {
                sites_excavate(sites, first, &form, &crater, shown);
            }
        }
    }
}

PACK_KERNEL(band_craters, 250) {
    const Sites *sites = &a->sites;
    double *height_m = sites->shape[SHAPE_HEIGHT] + first;
    Field field;
    double wanted[PACK];
    EACH_IN_PACK (k) {
        field.vintage[k] = sqrt(saturated(sites->shape[SHAPE_AGE][first + k]));
        field.bright[k] = (double)sites->cover[SITE_EJECTA][first + k];
        field.sunk_m[k] = field.heaped_m[k] = field.larger_m[k] = field.settled_m[k] = 0;
    }
    for (int rung = 0; rung < a->ladder.rungs &&
                       pack_keeps(sites, first, 0.51 * rung_top_m(&a->ladder, rung), wanted);
         rung++) {
        rung_dig(&field, a, first, rung, wanted);
        EACH_IN_PACK (k) {
            height_m[k] += field.sunk_m[k];
            field.settled_m[k] += field.larger_m[k];
            field.larger_m[k] = field.heaped_m[k];
            field.sunk_m[k] = field.heaped_m[k] = 0;
        }
    }
    EACH_IN_PACK (k) {
        height_m[k] += field.settled_m[k] + field.larger_m[k];
        sites->shape[SHAPE_AGE][first + k] = field.vintage[k] * field.vintage[k];
        sites->cover[SITE_EJECTA][first + k] = (float)field.bright[k];
    }
}

/* Noise of the bearing alone would give even spokes. Each octave here also drifts with distance, so
 * that rays break and resume, and the finer ones count for more further out, so that rays keep
 * their width. They are cut at a level that rises with distance, and so end at different lengths.
 */
KERNEL_INLINE void rays_paint(const Sites *sites, int first, const RayedCrater *crater,
                              double radius_m, const double *t) {
    const double per_m = 1 / (crater->radius * radius_m);
    double x[PACK], y[PACK], blur[PACK], streaks[PACK], clumps[PACK];
    EACH_IN_PACK (k) {
        const Vec3d at = basis_into(&crater->axes, site_direction(sites, first + k));
        const double scale = 1 / sqrt(fmad(at.x, at.x, fmad(at.y, at.y, 1e-18)));
        x[k] = at.x * scale;
        y[k] = at.y * scale;
        blur[k] = (double)sites->blur_m[first + k] * per_m;
        streaks[k] = clumps[k] = 0;
    }
    double cells = 0.9;
    for (uint32_t n = 0; n < 3; n++, cells *= 2.9) {
        EACH_IN_PACK (k) {
            clumps[k] += form_keeps(1 / cells, blur[k]) *
                         flat_noise(~crater->luck + n, x[k] * t[k] * cells, y[k] * t[k] * cells);
        }
    }
    cells = 1.6;
    for (uint32_t n = 0; n < 4; n++, cells *= 2.7) {
        EACH_IN_PACK (k) {
            const double width = t[k] / cells;
            const double ring = cells * fmad(t[k], 0.004, 1) + 0.05 * t[k];
            const double weight = width / fmad(width, fmad(width, 0.12, 0.7), 0.15);
            streaks[k] += weight * form_keeps(maxd(width, 1e-9), blur[k]) *
                          flat_noise(crater->luck + n, x[k] * ring, y[k] * ring);
        }
    }
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double far = t[k] / crater->length;
        const double cut = fmad(0.85, sqrt(far), -0.25);
        const double ray = saturated(1.3 * (fmad(0.22, clumps[k], streaks[k]) - cut));
        const double nimbus = fmad(0.4, clumps[k], 1) / fmad(t[k] * t[k], 0.09, 1);
        const double shown =
            crater_shows(crater->vintage, sqrt(saturated(sites->shape[SHAPE_AGE][i])));
        const double bright = crater->brightness * shown * eased(2 - 2 * far) *
                              saturated(fmad(ray, fmad(0.3, clumps[k], 0.7), 0.6 * nimbus));
        sites->cover[SITE_EJECTA][i] = mix(sites->cover[SITE_EJECTA][i], 1, (float)bright);
    }
}

PACK_KERNEL(band_rays, 40) {
    for (const RayedCrater *crater = a->craters; crater < a->craters + a->count; crater++) {
        const double reach = crater->radius * crater->length;
        double t[PACK];
        EACH_IN_PACK (k) {
            t[k] =
                reach * reach - vec3d_chord2(site_direction(&a->sites, first + k), crater->axes.z);
        }
        if (pack_any(t)) {
            EACH_IN_PACK (k) {
                const double along = sqrt(reach * reach - t[k]) / crater->radius;
                t[k] = t[k] > 0 ? along : crater->length;
            }
            rays_paint(&a->sites, first, crater, a->radius_m, t);
        }
    }
}
