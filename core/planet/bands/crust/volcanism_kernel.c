/* A volcano is a profile about its summit, with a lobed outline, flows and ravines that run down
 * its flanks, and nested pits at its top. Below, places are in units of its reach. */
#include "planet/bands/crust/volcanism_kernel.h"

#include "planet/bands/airless/cheap_noise.h"
#include "planet/bands/points.h"

#define FOOT 0.8 /* where its flanks end and its apron begins */
#define NEW_AGE 0.1

enum { LOBE_OCTAVES = 7, FLOW_OCTAVES = 7, PITS = 4 };

typedef struct {
    double x[PACK], y[PACK], out[PACK];
    double lobes[PACK], flows[PACK]; /* about -1 to 1 */
    double scallops[PACK];           /* the finer lobes */
} Flank;

/* Flows are noise on a map that is squeezed towards the summit. */
KERNEL_INLINE void flank_roughen(const Sites *sites, int first, const Volcano *volcano,
                                 double reach_m, Flank *flank) {
    double kept[PACK];
    double cells = 1.7;
    double share = 1;
    for (int n = 0; n < LOBE_OCTAVES && pack_keeps(sites, first, reach_m / cells, kept); n++) {
        const double fine = n > 1 ? 1 : 0;
        EACH_IN_PACK (k) {
            const double lobe = share * kept[k] *
                                flat_noise(volcano->seed + (uint32_t)n,
                                           cells * fmad(0.3 * n, flank->y[k], flank->x[k]) + 0.4,
                                           cells * fmad(-0.3 * n, flank->x[k], flank->y[k]) + 0.3);
            flank->lobes[k] = fmad(1 - fine, lobe, flank->lobes[k]);
            flank->scallops[k] = fmad(fine, lobe, flank->scallops[k]);
        }
        cells *= 2.1;
        share *= 0.47;
    }
    cells = 3;
    share = 1;
    for (int n = 0; n < FLOW_OCTAVES && pack_keeps(sites, first, 0.4 * reach_m / cells, kept);
         n++) {
        EACH_IN_PACK (k) {
            const double pace = cells * fmad(0.6, flank->out[k], 0.7) / (flank->out[k] + 0.04);
            const double bend =
                0.1 * flank->out[k] * fmad(1.5, flank->scallops[k], flank->lobes[k]);
            const double noise = flat_noise(~volcano->seed + (uint32_t)n,
                                            pace * fmad(bend, flank->y[k], flank->x[k]),
                                            pace * fmad(-bend, flank->x[k], flank->y[k]));
            flank->flows[k] =
                fmad(share * kept[k], 2.4 * rounded_abs(noise, 0.03) - 0.6, flank->flows[k]);
        }
        cells *= 2.2;
        share *= 0.58;
    }
}

/* From 0 outside to about 1 on the deepest floor. The first pit is the widest. */
KERNEL_INLINE double pits_depth(const Volcano *volcano, double x, double y, double ragged,
                                double blur) {
    double depth = 0;
    UNROLL
    for (int n = 0; n < PITS; n++) {
        const uint32_t luck = hash1(volcano->seed, n);
        const double astray = (n ? 0.75 : 0) * (1 - 0.8 * volcano->steep);
        const double east = fmad(astray, hash_signed(luck), x);
        const double north = fmad(astray, hash_signed(luck << 12), y);
        const double inside =
            (n ? 0.58 - 0.07 * n : 0.85) + ragged - sqrt(east * east + north * north + 1e-6);
        const double wall = eased(inside / (mixd(0.12, 0.7, volcano->steep) + blur));
        depth = fmad(wall * (n ? 0.6 - 0.08 * n : 0.5), 1.1 - depth, depth);
    }
    return depth;
}

KERNEL_INLINE void volcano_raise(const band_volcanism_args *a, int first, const Volcano *volcano) {
    const Sites *sites = &a->sites;
    const double reach_m = volcano->reach * a->radius_m;
    const double per_reach = 1 / volcano->reach;
    const double per_caldera = 1 / volcano->caldera;
    Flank flank;
    EACH_IN_PACK (k) {
        const Vec3d place =
            vec3d_scale(basis_into(&volcano->axes,
                                   vec3d_sub(site_direction(sites, first + k), volcano->axes.z)),
                        per_reach);
        flank.x[k] = clampd(place.x, -1, 1);
        flank.y[k] = clampd(place.y, -1, 1);
        flank.out[k] = mind(vec3d_length(place), 1);
        flank.lobes[k] = flank.flows[k] = flank.scallops[k] = 0;
    }
    flank_roughen(sites, first, volcano, reach_m, &flank);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double blur = (double)sites->blur_m[i] / reach_m;
        const double within = eased(6 * (1 - flank.out[k])) * site_keeps(sites, i, 1.5 * reach_m);
        const double out = flank.out[k] * fmad(0.24, flank.lobes[k], 1.05);
        const double up =
            saturated(1 - smooth_maxd(out, volcano->caldera, volcano->caldera) * (1 / FOOT));
        const double shield = mixd(up, eased(up), 0.6) * smoothstepd(-0.1, 0.1, up);
        const double cone = up * up * fmad(0.62, up * up * up * up, 0.48);
        const double cliff =
            eased(0.5 + (0.93 * FOOT - out - 0.2 * flank.scallops[k] + 0.012 * flank.flows[k]) /
                            (mixd(0.045, 0.3, smoothstepd(0, -0.45, flank.lobes[k])) + 2 * blur));
        const double ribs = flank.flows[k] * mixd(0.011, 0.035, volcano->steep) * eased(4 * up) *
                            eased(3 * (out - volcano->caldera));
        const double pits = pits_depth(volcano, flank.x[k] * per_caldera, flank.y[k] * per_caldera,
                                       0.6 * flank.scallops[k], blur * per_caldera) *
                            site_keeps(sites, i, 2 * volcano->caldera * reach_m);
        const double form = mixd(mixd(shield, cone, volcano->steep), cliff, volcano->scarp) + ribs +
                            0.03 * flank.scallops[k] * up - mixd(0.14, 0.09, volcano->steep) * pits;
        const double height_m =
            volcano->height_m * mixd(1, volcano->on_land, sites->shape[SHAPE_CRUST][i]);
        const double buried = within * eased(6 * up + 0.3);
        const float bare =
            volcano->lava *
            (float)(within * eased(fmad(0.5, flank.flows[k], 2.2 * up - 1.1)) * eased(4 * up));
        sites->shape[SHAPE_HEIGHT][i] += height_m * within * form;
        sites->shape[SHAPE_AGE][i] *= mixd(1, NEW_AGE, buried);
        sites->shape[SHAPE_RUGGED][i] =
            mixd(sites->shape[SHAPE_RUGGED][i], volcano->scarp > 0 ? 0.22 : 0.32,
                 buried * eased(2.5 * up + volcano->scarp));
        sites->cover[SITE_MARE][i] = mix(sites->cover[SITE_MARE][i], 1, bare);
    }
}

/* Lava has flooded the rise, and left it smooth and young. */
KERNEL_INLINE void province_raise(const band_volcanism_args *a, int first, const Points *points) {
    const Sites *sites = &a->sites;
    double ragged[PACK];
    points_octaves(sites, first, points, octaves_from(a->seed, a->radius_m, 0.35, 4, 0.5), ragged);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double out =
            sqrt(vec3d_chord2(point_at(points, k), a->province)) * (1 / PROVINCE_REACH);
        const double rise = hump(out) * fmad(0.7 * out, ragged[k], 1);
        const double flooded = smoothstepd(0.05, 0.3, rise);
        sites->shape[SHAPE_HEIGHT][i] += a->rise_m * rise;
        sites->shape[SHAPE_AGE][i] *= mixd(1, 0.07, flooded);
        sites->shape[SHAPE_RUGGED][i] *= mixd(1, 0.6, flooded);
    }
}

PACK_KERNEL(band_volcanism, 30) {
    Points points;
    points_of_sites(&a->sites, first, &points);
    const double spread = points_spread(&points);
    if (a->rise_m > 0 && points_near(&points, spread, a->province, PROVINCE_REACH)) {
        province_raise(a, first, &points);
    }
    for (int g = 0; g < a->group_count; g++) {
        const Volcanoes *group = &a->groups[g];
        if (!points_near(&points, spread, group->middle, group->reach)) {
            continue;
        }
        for (int n = group->first; n < group->end; n++) {
            double near[PACK];
            const Volcano volcano = a->list[n];
            EACH_IN_PACK (k) {
                near[k] =
                    mind(volcano.reach * volcano.reach -
                             vec3d_chord2(point_at(&points, k), volcano.axes.z),
                         site_keeps(&a->sites, first + k, 1.5 * (volcano.reach * a->radius_m)));
            }
            if (pack_any(near)) {
                volcano_raise(a, first, &volcano);
            }
        }
    }
}
