/* Frost lies where the year's mean, made patchy by noise, is under a limit. A cap is a dome, cut by
 * troughs that spiral out from the pole and bare its dusty layers, as on Mars. */
#include "planet/bands/airless/frost_kernel.h"

#include "planet/bands/airless/cheap_noise.h"
#include "planet/bands/airless/color.h"
#include "planet/bands/points.h"

#define PATCHY_SHARE 0.035f /* of the contrast from pole to equator: the most that noise adds */
#define SPIRAL_ARMS 5
#define SPIRAL_TURNS 8.0 /* troughs from the pole to the edge */
#define FINEST_PATCH_M 4.0
#define PATCH_STEP 2.6

KERNEL_INLINE void patches_sum(const band_frost_args *a, int first, float *patches) {
    double size_m = 0.13 * a->radius_m;
    double kept[PACK];
    float height = 0.8f;
    for (int n = 0; size_m > FINEST_PATCH_M && pack_keeps(&a->sites, first, size_m, kept); n++) {
        const Solid solid = solid_new(hash1(a->seed, n), a->radius_m / size_m);
        EACH_IN_PACK (k) {
            patches[k] = fmaf(height * (float)kept[k],
                              solid_tint(&solid, site_direction(&a->sites, first + k)), patches[k]);
        }
        height *= 0.62f;
        size_m *= 1 / PATCH_STEP;
    }
}

KERNEL_INLINE void cap_heap(const band_frost_args *a, int first, const double *room, float *bared) {
    const Sites *sites = &a->sites;
    const double trough_m = 0.5 * a->cap_reach * a->radius_m / SPIRAL_TURNS;
    Points points;
    double bends[PACK], breaks[PACK];
    points_of_sites(sites, first, &points);
    points_octaves(sites, first, &points,
                   octaves_from(~a->seed, a->radius_m, 0.55 * a->cap_reach, 4, 0.42), bends);
    points_noise(&points, a->seed + 1, 5 / a->cap_reach, breaks);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double out = sqrt(1 - saturated(room[k]));
        const double turn = precise_atan2(points.y[k], points.x[k]) * (0.5 / PRECISE_PI);
        const double phase = fmad(out, SPIRAL_TURNS, fmad(turn, SPIRAL_ARMS, 1.3 * bends[k]));
        const double cut =
            mixd(0.25, hump(4.3 * (phase - floor(phase) - 0.5)), site_keeps(sites, i, trough_m));
        const double trough = cut * smoothstepd(0.08, 0.35, out) * eased(fmad(breaks[k], 2, 0.75));
        const double dome = eased(saturated(room[k]) * fmad(0.8, bends[k], 1));
        sites->shape[SHAPE_HEIGHT][i] += a->cap_m * dome * fmad(-0.25, trough, 1);
        bared[k] = (float)(trough * eased(6 * room[k]));
    }
}

PACK_KERNEL(band_frost, 20) {
    const Sites *sites = &a->sites;
    const float patchy_k = fmaf(PATCHY_SHARE, a->warmth.contrast_k, 0.1f);
    double room[PACK], near[PACK];
    float cold[PACK], patches[PACK], bared[PACK];
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double out2 = fmad(sites->x[i], sites->x[i], sites->y[i] * sites->y[i]);
        room[k] = 1 - out2 / (a->cap_reach * a->cap_reach);
        cold[k] = (a->below_k - site_warmth_k(sites, i, a->warmth)) / patchy_k;
        near[k] = (double)cold[k] + 2;
        patches[k] = bared[k] = 0;
    }
    if (a->cap_m > 0 && pack_any(room)) {
        cap_heap(a, first, room, bared);
    }
    if (!pack_any(near)) {
        return;
    }
    patches_sum(a, first, patches);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const float edge = minf(0.01f + 3 * sqrtf(sites->blur_m[i] / (float)a->radius_m), 0.9f);
        const float lying = cold[k] + clampf(patches[k], -1, 1);
        const float thick = 0.8f * smoothstep(-edge, edge, lying) + 0.2f * smoothstep(-1, 1, lying);
        const float ice = near[k] > 0 ? thick * fmaf(-0.8f, bared[k], 1) : 0;
        const Vec3 frost = color_bounded(vec3_scale(a->color, fmaf(0.06f, patches[k], 1)));
        site_paint(sites, SITE_SOIL, i, vec3_mix(site_color(sites, SITE_SOIL, i), frost, ice));
        site_paint(sites, SITE_STONE, i,
                   vec3_mix(site_color(sites, SITE_STONE, i), frost, 0.4f * ice));
        sites->cover[SITE_ICE][i] = mix(sites->cover[SITE_ICE][i], 1, ice);
    }
}
