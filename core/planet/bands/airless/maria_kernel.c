/* A basin is a flat floor within rings, each √2 times as wide as the last (Hartmann and Kuiper
 * 1962), with a scarp that faces inwards and a long slope behind. Lava rises to a head that is
 * higher on one side of the body and under the basins, and drowns whatever lies lower. */
#define PACK_LEAST_BLOCKS 8
#include "planet/bands/airless/maria_kernel.h"

#include "planet/bands/airless/cheap_noise.h"
#include "planet/bands/airless/crater.h"
#include "planet/bands/points.h"

#define BASIN_REACH 1.9 /* in radii */
#define MASSIF_RUGGED 0.8
#define MARE_RUGGED 0.09

#define HIGHLAND_VINTAGE 0.72 /* the craters that are older than this were dug before the flood */
#define SHORE_SHARE 0.07      /* of the basins' depth: the height within which the shore frays */
#define WRINKLE_SHARE 0.04

typedef struct {
    double broad[PACK], lobes[PACK], massifs[PACK];
    double height_m[PACK], within[PACK], rings[PACK];
} Basins;

/* 1 at the crest, which is at t = 1. */
KERNEL_INLINE double ring_profile(double t, double scarp, double back) {
    const double behind = maxd(1 - maxd(t - 1, 0) * (1 / back), 0);
    return eased(fmad(t - 1, 1 / scarp, 1)) * behind * behind * fmad(-1.2, behind, 2.2);
}

KERNEL_INLINE void basin_dig(Basins *ground, const Basin *basin, const double *room) {
    const double reach2 = BASIN_REACH * BASIN_REACH * basin->radius * basin->radius;
    const double scarp = mixd(0.3, 0.1, basin->crisp);
    const double bend = mind(0.07 / basin->radius, 0.3);
    EACH_IN_PACK (k) {
        const double round = sqrt(reach2 - room[k]) * (1 / basin->radius);
        const double fade = room[k] > 0 ? eased((BASIN_REACH - round) * 2.5) : 0;
        const double t = fmad(bend * ground->lobes[k], mind(round, 1), round);
        const double broken = ground->massifs[k];
        const double rings =
            ring_profile(t, scarp, 0.8) *
                maxd(fmad(broken, 0.9, fmad(ground->broad[k], 0.6, 0.8)), 0) +
            ring_profile(t * 1.41, 1.3 * scarp, 0.3) * maxd(fmad(broken, -1.6, 0.3), 0) +
            ring_profile(t * 0.71, 0.7 * scarp, 0.25) * maxd(fmad(ground->lobes[k], 0.6, 0.2), 0);
        const double bowl = 0.55 * smoothstepd(1.03, 0.8, t) + 0.45 * smoothstepd(0.8, 0.4, t);
        const double wiped = fade * smoothstepd(1.3, 0.85, t);
        const double own_m = fade * basin->depth_m * fmad(0.62 * basin->crisp, rings, -bowl);
        ground->height_m[k] = fmad(ground->height_m[k], fmad(-0.85, wiped, 1), own_m);
        ground->rings[k] = fmad(ground->rings[k], 1 - wiped, fade * basin->crisp * rings);
        ground->within[k] = maxd(ground->within[k], fade * basin->crisp * basin->crisp);
    }
}

PACK_KERNEL(band_basins, 100) {
    const Sites *sites = &a->sites;
    const Magma *magma = &a->magma;
    Basins ground;
    Points points;
    double room[PACK];
    points_of_sites(sites, first, &points);
    points_octaves(sites, first, &points, octaves_from(magma->seed, magma->radius_m, 0.62, 2, 0.6),
                   ground.broad);
    points_octaves(sites, first, &points,
                   octaves_from(magma->seed + 1, magma->radius_m, 0.15, 2, 0.45), ground.lobes);
    points_octaves(sites, first, &points,
                   octaves_from(magma->seed + 2, magma->radius_m, 0.04, 1, 0.5), ground.massifs);
    EACH_IN_PACK (k) {
        ground.height_m[k] = ground.within[k] = ground.rings[k] = 0;
    }
    const double spread = points_spread(&points);
    for (const Basin *basin = a->basins; basin < a->basins + a->count; basin++) {
        if (!points_near(&points, spread, basin->centre, 1.001 * BASIN_REACH * basin->radius)) {
            continue;
        }
        const double reach2 = BASIN_REACH * BASIN_REACH * basin->radius * basin->radius;
        EACH_IN_PACK (k) {
            room[k] = reach2 - vec3d_chord2(point_at(&points, k), basin->centre);
        }
        basin_dig(&ground, basin, room);
    }
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double near = vec3d_dot(point_at(&points, k), a->near_side);
        const double swell = fmad(0.3, ground.lobes[k], fmad(-0.35, near, ground.broad[k]));
        const double rugged = sites->shape[SHAPE_RUGGED][i];
        sites->shape[SHAPE_HEIGHT][i] += fmad(a->swell_m, swell, ground.height_m[k]);
        sites->shape[SHAPE_RUGGED][i] =
            mixd(rugged, maxd(rugged, MASSIF_RUGGED), saturated(ground.rings[k]));
        magma->plain_m[i] = sites->shape[SHAPE_HEIGHT][i];
        magma->head_m[i] = magma->depth_m * (0.55 * near - 0.5 * ground.broad[k]);
        sites->shape[SHAPE_AGE][i] *= fmad(-0.88, ground.within[k], 1);
    }
}

LIST_KERNEL(maria_sound) {
    a->freeboard_m[i] = (float)(a->height_m[i] - a->head_m[i]);
}

/* Wrinkle ridges are broad arches with a narrow, wandering crest, along the zeros of noise. Flows
 * are the steps of the same noise, each with its own share of titanium. */
KERNEL_INLINE void lava_mark(const band_maria_args *a, int first, const Points *points,
                             const double *depth_m) {
    const Sites *sites = &a->sites;
    const Magma *magma = &a->magma;
    const Solid provinces = solid_new(magma->seed + 6, 3.1);
    double course[PACK], wander[PACK];
    points_noise(points, magma->seed + 4, 9, course);
    points_octaves(sites, first, points,
                   octaves_from(magma->seed + 5, magma->radius_m, 0.03, 4, 0.55), wander);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const float province = solid_tint(&provinces, point_at(points, k));
        const double across = fmad(0.13, wander[k], course[k]);
        const double arch = site_keeps(sites, i, 0.008 * magma->radius_m) * hump(across * 13) *
                            eased(fmad(across, 32, 1));
        const double crest = site_keeps(sites, i, 0.002 * magma->radius_m) *
                             hump(fmad(0.05, wander[k], across) * 110);
        const double height_m = mind(WRINKLE_SHARE * magma->depth_m, 0.5 * maxd(depth_m[k], 0));
        sites->shape[SHAPE_HEIGHT][i] +=
            height_m * eased(fmad(wander[k], 1.1, 0.55)) * fmad(0.3, crest, arch);
        const float stair = fmaf(2.4f, province, (float)fmad(0.3, wander[k], 0.9 * course[k]));
        const float edge = minf(0.05f + sites->blur_m[i] * (20 / (float)magma->radius_m), 1);
        const float flow = floorf(stair) + saturate((stair - floorf(stair)) / edge);
        const float mineral = saturate(fmaf(0.17f, flow, fmaf(0.2f, province, 0.4f)));
        const float share = (float)eased(depth_m[k] / (SHORE_SHARE * magma->depth_m));
        sites->cover[SITE_MINERAL][i] = mix(sites->cover[SITE_MINERAL][i], mineral, share);
    }
}

PACK_KERNEL(band_maria, 60) {
    const Sites *sites = &a->sites;
    const Magma *magma = &a->magma;
    const double shore_m = SHORE_SHARE * magma->depth_m;
    Points points;
    double depth_m[PACK], shore[PACK], fray[PACK];
    points_of_sites(sites, first, &points);
    EACH_IN_PACK (k) {
        const int i = first + k;
        depth_m[k] = a->level_m + magma->head_m[i] - sites->shape[SHAPE_HEIGHT][i];
        shore[k] = hump(depth_m[k] * (0.4 / shore_m));
        fray[k] = 0;
    }
    if (pack_any(shore)) {
        points_octaves(sites, first, &points,
                       octaves_from(magma->seed + 3, magma->radius_m, 0.012, 5, 0.45), fray);
    }
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double raised_m = 1.8 * shore_m * shore[k] * fray[k];
        const double near = eased(fmad(depth_m[k], 0.33 / shore_m, 0.85));
        /* The age changes slowly, or the large craters that come later would be cut off at the
         * shore. */
        const double low_m = a->level_m + magma->head_m[i] - magma->plain_m[i];
        const double vintage =
            mixd(HIGHLAND_VINTAGE, MARE_VINTAGE, eased(fmad(low_m, 0.25 / shore_m, 0.7)));
        const double rugged = sites->shape[SHAPE_RUGGED][i];
        depth_m[k] -= raised_m;
        sites->shape[SHAPE_HEIGHT][i] += raised_m + smooth_maxd(depth_m[k], 0, 0.1 * shore_m);
        sites->shape[SHAPE_RUGGED][i] = mixd(rugged, mind(rugged, MARE_RUGGED), near);
        sites->shape[SHAPE_AGE][i] = mind(sites->shape[SHAPE_AGE][i], vintage * vintage);
        /* Impacts mix the highland's soil into thin lava. */
        const float edge_m = fmaf(0.03f, sites->blur_m[i], 0.1f * (float)shore_m);
        const float deep = (float)eased(depth_m[k] * (0.25 / shore_m));
        const float lava =
            tint_ease(saturate((float)depth_m[k] / edge_m + 0.5f)) * fmaf(0.45f, deep, 0.55f);
        sites->cover[SITE_MARE][i] = mix(sites->cover[SITE_MARE][i], 1, lava);
        sites->cover[SITE_EJECTA][i] *= 1 - lava;
    }
    if (pack_any(depth_m)) {
        lava_mark(a, first, &points, depth_m);
    }
}
