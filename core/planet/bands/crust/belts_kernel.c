/* Each margin lays a cross-section along itself. Heights are shares of a great range's, and widths
 * are in radii, in the proportions of the Earth's. */
#include "planet/bands/crust/belts_kernel.h"

#include "planet/bands/crust/margin_pack.h"

typedef struct {
    Points points;
    double width[PACK], vigour[PACK]; /* vary along the belts, about 1 */
    double land[PACK], floor[PACK];   /* the rise of continental and of oceanic crust */
    double rugged[PACK];
} Belts;

/* Ridges that run along a margin: noise on a map that is stretched across it. From 0 to 1. */
KERNEL_INLINE void folds_find(const belts_fold_args *a, int first, const Margin *margin,
                              const Belts *belts, const double *across, double *folds) {
    Points stretched;
    double kept[PACK];
    double noise[PACK];
    EACH_IN_PACK (k) {
        point_put(&stretched, k,
                  vec3d_step(point_at(&belts->points, k), margin->axes.y, 2.6 * across[k]));
        folds[k] = 0.5;
    }
    double size = 0.11;
    double share = 0.62;
    for (int n = 0; n < 3 && pack_keeps(&a->sites, first, 0.2 * size * a->radius_m, kept); n++) {
        points_noise(&stretched, hash1(margin->seed, n), 1 / size, noise);
        EACH_IN_PACK (k) {
            folds[k] = fmad(share * kept[k], 0.62 - 2.5 * rounded_abs(noise[k], 0.05), folds[k]);
        }
        size *= 0.45;
        share *= 0.55;
    }
}

/* A range rises steeply from the front and sinks slowly behind, with a plateau where it is wide.
 * Out at sea the same margin makes a trench and an island arc. */
KERNEL_INLINE void meeting_add(const belts_fold_args *a, int first, const Margin *margin,
                               Belts *belts) {
    const double breadth = margin->continents == 2 ? 0.14 : 0.08;
    const double front = margin->continents == 2 ? -0.03 : 0.012;
    double across[PACK];
    double force[PACK];
    double folds[PACK];
    EACH_IN_PACK (k) {
        const MarginPlace place = margin_place(margin, point_at(&belts->points, k));
        across[k] = place.across;
        force[k] = place.weight * place.meeting * eased(4 - 18 * fabs(place.across - 0.13));
    }
    if (!pack_any(force)) {
        return;
    }
    folds_find(a, first, margin, belts, across, folds);
    EACH_IN_PACK (k) {
        const double depth = across[k] - front;
        const double width = breadth * belts->width[k];
        const double back = depth / width;
        const double body = eased(depth * (1 / 0.028)) * eased(1.9 - 1.45 * back);
        const double skirt = eased(fmad(depth, 1 / 0.05, 0.7)) * eased(1.2 - 0.33 * back);
        const double plateau = smoothstepd(0.07, 0.13, width) * hump(2.6 * back - 1.5);
        const double crest = mixd(fmad(0.85, folds[k], 0.32), fmad(0.2, folds[k], 0.72), plateau);
        const double strength = force[k] * belts->vigour[k];
        const double narrow = site_keeps(&a->sites, first + k, 0.03 * a->radius_m);
        const double trench =
            mixd(0.5 * hump(across[k] * (1 / 0.032)), hump(across[k] * (1 / 0.016)), narrow);
        const double arc = hump((across[k] - 0.038) * (1 / 0.032));
        belts->land[k] += strength * (0.85 * body * crest +
                                      0.22 * skirt * skirt * (0.3 + 1.4 * folds[k] * folds[k]));
        belts->floor[k] +=
            arc * force[k] * fmad(0.55, folds[k], fmad(0.35, belts->vigour[k], 0.68)) -
            0.95 * force[k] * trench;
        belts->rugged[k] += strength * (body * (1 - 0.75 * plateau) * fmad(0.7, folds[k], 0.6) +
                                        0.6 * skirt * folds[k] * folds[k]);
    }
}

/* The sea's floor sinks as it leaves a ridge, which faults break into offset lengths. On land the
 * same margin makes a rift between raised shoulders. */
KERNEL_INLINE void parting_add(const belts_fold_args *a, int first, const Margin *margin,
                               Belts *belts) {
    EACH_IN_PACK (k) {
        const MarginPlace place = margin_place(margin, point_at(&belts->points, k));
        const double force = place.weight * place.parting;
        const double length = floor(place.along * 14);
        const double offset = mixd(hash_signed(hash1(margin->seed, (int32_t)length)),
                                   hash_signed(hash1(margin->seed, (int32_t)length + 1)),
                                   eased(fmad(place.along * 14 - length, 6, -2.5)));
        const double flank =
            maxd(1 - rounded_abs(fmad(0.018, offset, place.across), 0.004) * (1 / 0.28), 0);
        const double narrow = site_keeps(&a->sites, first + k, 0.016 * a->radius_m);
        const double valley = narrow * eased(2 - fabs(place.across) * (1 / 0.004));
        const double shoulder = hump(place.across * (1 / 0.03));
        belts->floor[k] += force * 0.55 * flank * flank * flank;
        belts->land[k] += force * belts->vigour[k] *
                          (0.14 * hump(place.across * (1 / 0.1)) + 0.14 * shoulder - 0.3 * valley);
        belts->rugged[k] += force * 0.4 * shoulder * (1 - valley);
    }
}

/* The scars of vanished margins follow stretches of a noise's zero line, in parallel ridges. */
KERNEL_INLINE void old_ranges_add(const belts_fold_args *a, int first, Belts *belts) {
    double line[PACK];
    double stretch[PACK];
    points_noise(&belts->points, a->seed + 2, 2.3, line);
    points_noise(&belts->points, a->seed + 3, 3.1, stretch);
    EACH_IN_PACK (k) {
        const double across = line[k] / (0.11 * belts->width[k]);
        const double range =
            a->old * hump(across) * smoothstepd(-0.1, 0.3, stretch[k]) * belts->vigour[k];
        const double phase = fmad(1.6, across, 3 * belts->vigour[k]);
        const double ridges = site_keeps(&a->sites, first + k, 0.012 * a->radius_m) *
                              (eased(2 * fabs(phase - floor(phase) - 0.5)) - 0.5);
        belts->land[k] += range * fmad(0.35, ridges, 0.85);
        belts->rugged[k] += range * fmad(0.6, ridges, 1.35);
    }
}

PACK_KERNEL(belts_fold, 220) {
    const Sites *sites = &a->sites;
    Belts belts;
    points_of_sites(sites, first, &belts.points);
    points_noise(&belts.points, a->seed, 4.5, belts.width);
    points_octaves(sites, first, &belts.points, octaves_from(a->seed + 1, a->radius_m, 0.1, 3, 0.6),
                   belts.vigour);
    EACH_IN_PACK (k) {
        belts.width[k] = mixd(0.55, 1.3, smoothstepd(-0.5, 0.5, belts.width[k]));
        belts.vigour[k] = mixd(0.45, 1.25, smoothstepd(-0.8, 0.6, belts.vigour[k]));
        belts.land[k] = 0;
        belts.floor[k] = 0;
        belts.rugged[k] = 0;
    }
    points_on_plates(sites, first, a->margins.warp_seed, &belts.points);
    const double spread = points_spread(&belts.points);
    for (int n = 0; n < a->margins.count; n++) {
        const Margin margin = a->margins.list[n];
        if (points_near(&belts.points, spread, margin.axes.z, margin.reach)) {
            meeting_add(a, first, &margin, &belts);
            parting_add(a, first, &margin, &belts);
        }
    }
    old_ranges_add(a, first, &belts);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double crust = sites->shape[SHAPE_CRUST][i];
        const double rise = mixd(belts.floor[k], belts.land[k], crust * crust);
        const double rugged =
            mixd(0.5 * smoothstepd(0.3, 1, belts.floor[k]), belts.rugged[k], crust);
        sites->shape[SHAPE_HEIGHT][i] += a->height_m * smooth_mind(rise, 1.2, 0.5);
        sites->shape[SHAPE_RUGGED][i] =
            mixd(sites->shape[SHAPE_RUGGED][i], 1, smooth_mind(rugged, 1, 0.3));
    }
}
