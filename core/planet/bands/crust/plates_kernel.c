/* Continents gather round cratons. Plates that part open an ocean between matching coasts; where
 * they meet, a continent runs up to the trench, or two are welded. Noise frays the outline. */
#include "planet/bands/crust/plates_kernel.h"

#include "planet/bands/crust/margin_pack.h"

KERNEL_INLINE void cratons_add(const plates_gather_args *a, const Points *points, double spread,
                               double *land) {
    for (int n = 0; n < a->craton_count; n++) {
        const Craton craton = a->cratons[n];
        if (points_near(points, spread, craton.middle, craton.reach)) {
            const double pace = 1 / (craton.reach * craton.reach);
            EACH_IN_PACK (k) {
                const double rest =
                    maxd(1 - pace * vec3d_chord2(point_at(points, k), craton.middle), 0);
                land[k] = fmad(0.8 * rest * rest, 1 - land[k], land[k]);
            }
        }
    }
}

KERNEL_INLINE void margins_add(const Margins *margins, const Points *points, double spread,
                               double *land) {
    for (int n = 0; n < margins->count; n++) {
        const Margin margin = margins->list[n];
        if (!points_near(points, spread, margin.axes.z, margin.reach)) {
            continue;
        }
        const double welded = margin.continents == 2 ? 0.55 : 0;
        const double overriding = margin.continents == 1 ? 0.55 : 0;
        const double sinking = margin.continents == 2 ? 0 : 0.7;
        EACH_IN_PACK (k) {
            const MarginPlace place = margin_place(&margin, point_at(points, k));
            const double side = smoothstepd(-0.01, 0.045, place.across);
            const double met =
                hump(place.across * (1 / 0.26)) * (welded + mixd(-sinking, overriding, side));
            const double opened = 0.75 * hump(place.across * (1 / 0.3));
            land[k] = fmad(place.weight, place.meeting * met - place.parting * opened, land[k]);
        }
    }
}

PACK_KERNEL(plates_gather, 250) {
    const Sites *sites = &a->sites;
    Points points;
    double land[PACK];
    double broad[PACK];
    double frayed[PACK];
    double fraying[PACK];
    points_on_plates(sites, first, a->margins.warp_seed, &points);
    const double spread = points_spread(&points);
    EACH_IN_PACK (k) {
        land[k] = vec3d_dot(a->dichotomy, point_at(&points, k));
    }
    cratons_add(a, &points, spread, land);
    margins_add(&a->margins, &points, spread, land);
    points_octaves(sites, first, &points, octaves_from(a->seed, a->radius_m, 0.55, 3, 0.62), broad);
    points_of_sites(sites, first, &points);
    points_noise(&points, a->seed + 1, 2.2, fraying);
    points_octaves(sites, first, &points, octaves_from(a->seed + 2, a->radius_m, 0.075, 5, 0.56),
                   frayed);
    EACH_IN_PACK (k) {
        const double fray = mixd(0.07, 0.27, smoothstepd(-0.2, 0.35, fraying[k]));
        sites->shape[SHAPE_CRUST][first + k] = land[k] + 0.62 * broad[k] + fray * frayed[k];
    }
}

/* Outwards from a continent's edge come a steep slope, a gentle rise and the abyss. Inwards the
 * ground climbs slowly, through basins and plateaus that a sea may flood. */
PACK_KERNEL(plates_lift, 100) {
    const Sites *sites = &a->sites;
    const double per_slope = a->is_stagnant ? 1 / 0.42 : 1 / 0.1;
    const double inland_rise = a->is_stagnant ? 0.3 : 0.21;
    const double floor_age = a->is_stagnant ? a->lowland_age : 0.02;
    const double land_age = a->is_stagnant ? 1 : 0.2;
    Points points;
    double swell[PACK];
    double hills[PACK];
    points_of_sites(sites, first, &points);
    points_octaves(sites, first, &points, octaves_from(a->seed, a->radius_m, 0.24, 7, 0.55), swell);
    points_octaves(sites, first, &points, octaves_from(a->seed + 1, a->radius_m, 0.1, 2, 0.6),
                   hills);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double land = sites->shape[SHAPE_CRUST][i] - a->edge;
        const double crust = eased(fmad(land, per_slope, 1));
        const double sunk =
            1 - 0.72 * crust * crust - 0.28 * eased(fmad(land, 0.25 * per_slope, 1));
        const double within = smooth_maxd(land, 0, 0.05);
        const double inland = within / (within + 0.33);
        const double hilly = smoothstepd(-0.15, 0.6, hills[k]);
        const double upland = smoothstepd(0, 0.6, swell[k]);
        const double swelling = mixd(0.6, fmad(1.0, inland, 0.25), crust);
        sites->shape[SHAPE_HEIGHT][i] += a->offset_m + a->step_m * (inland_rise * inland - sunk) +
                                         a->swell_m * swelling * fmad(1.2, upland, 0.62 * swell[k]);
        sites->shape[SHAPE_CRUST][i] = crust;
        sites->shape[SHAPE_AGE][i] *= mixd(floor_age, land_age, crust);
        sites->shape[SHAPE_RUGGED][i] =
            a->is_stagnant ? mixd(0.06, 0.24, crust) + 0.16 * hilly
                           : fmad(0.4 * upland, inland + 0.15, 0.04) + 0.2 * hilly * crust;
    }
}
