/* Craters of like size, as a displacement of the surface. Valid as C and as CUDA. */
#pragma once
#include "math/smooth.h"
#include "volume/shapes/simplex.h"
#include "volume/shapes/strewn.h"

/* In radii of the rim: how far a crater changes anything. */
#define CRATER_REACH 2.0f

/* A crater's trait runs from 0, for one that is worn flat, to 1. The piece's size_m.x is the depth
 * of a fresh one in radii. A parabolic bowl meets an apron that falls to the plain, and wear makes
 * both lower and the crest between them rounder. */
INLINE float crater_rise_m(const Strewn *crater, Vec3 from_m, float depth) {
    const float radius_m = crater->reach_m / CRATER_REACH;
    const Vec3 off = vec3_scale(from_m, 1 / radius_m);
    const float far2 = vec3_dot(off, off);
    const float over = vec3_dot(off, crater->up);
    const float out2 = far2 - over * over;
    const float fresh = crater->trait;
    const float window = saturate((CRATER_REACH * CRATER_REACH - far2) * (1 / 3.4f));
    const float profile = smooth_min(out2 - 0.8f, 0.06f + 0.2f * fresh, 1.1f - 0.85f * fresh);
    return radius_m * depth * (0.25f + 0.75f * fresh) * maxf(profile, -0.85f + 0.25f * out2) *
           window * window * (3 - 2 * window);
}

OUTLINE float craters_distance_m(const Piece *piece, const Strewing *strewing, Vec3 at_m,
                                 float distance_m, float blur_m) {
    const Strewn *craters = strewn_things(strewing);
    const float kept = blur_keeps(1 / piece->size_m.y, blur_m);
    if (kept == 0) {
        return distance_m;
    }
    float rise_m = 0;
    for (StrewnList list = strewn_near(strewing, at_m); list.next < list.end; list.next++) {
        const Strewn *crater = &craters[*list.next];
        const Vec3 from_m = vec3_sub(at_m, crater->at_m);
        if (vec3_dot(from_m, from_m) < crater->reach_m * crater->reach_m) {
            rise_m += crater_rise_m(crater, from_m, piece->size_m.x);
        }
    }
    return distance_m - kept * minf(rise_m, strewing->top_m);
}

/* From 0 to 1: how much fresh craters have brightened the ground. */
INLINE float craters_freshness(const Strewing *strewing, Vec3 at_m) {
    float freshness = 0;
    for (StrewnList list = strewn_near(strewing, at_m); list.next < list.end; list.next++) {
        const Strewn *crater = &strewn_things(strewing)[*list.next];
        const float out =
            CRATER_REACH * vec3_length(vec3_sub(at_m, crater->at_m)) / crater->reach_m;
        freshness =
            maxf(freshness, smoothstep(0.55f, 1, crater->trait) *
                                smoothstep(CRATER_REACH, 0.8f, out) * mix(0.4f, 1, saturate(out)));
    }
    return freshness;
}
