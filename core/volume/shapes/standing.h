/* Boulders and trees: many small solids that stand on the ground. Valid as C and as CUDA. */
#pragma once
#include "math/smooth.h"
#include "volume/shapes/simplex.h"
#include "volume/shapes/strewn.h"

enum { BOULDER_CUTS = 7 };

/* The most that the distance to a tree changes in a metre. */
#define TREE_STEEPNESS 1.6f

/* A ball with pairs of faces knocked off it. */
INLINE float boulder_distance_m(const Strewn *boulder, uint32_t luck, Vec3 from_m) {
    const float radius_m = boulder->reach_m;
    float distance_m = vec3_length(from_m) - 0.85f * radius_m;
    for (int k = 0; k < BOULDER_CUTS; k++) {
        luck = hash_mix(luck + 1);
        const Vec3 face = {(float)(int32_t)luck, (float)(int32_t)(luck << 8),
                           (float)(int32_t)(luck << 16)};
        const float along_m = vec3_dot(from_m, vec3_unit(face));
        const float cut_m = radius_m * (0.45f + 0.28f * hash_unit(luck << 24));
        distance_m = smooth_max(distance_m, maxf(along_m - cut_m, -along_m - 0.7f * radius_m),
                                0.13f * radius_m);
    }
    return distance_m;
}

/* In units of its reach, from its middle. Its foot is 0.85 below that. */
typedef struct {
    float trunk, crown;
    float height, out;
} TreeParts;

/* A trait over 0.5 makes a conifer. */
INLINE TreeParts tree_parts(const Strewn *tree, uint32_t luck, Vec3 from_m, float blur_m) {
    const Vec3 at = vec3_scale(from_m, 1 / tree->reach_m);
    const float height = vec3_dot(at, tree->up);
    const Vec3 aside = vec3_step(at, tree->up, -height);
    const float out = vec3_length(aside);
    const bool is_conifer = tree->trait > 0.5f;
    const float flare = maxf(-0.6f - height, 0);
    const float trunk = maxf(out - 0.045f + 0.02f * height - 0.4f * flare * flare, height - 0.3f);
    const float tiers = 5 * height + hash_unit(luck);
    const float tier = tiers - floorf(tiers);
    const float skirt = minf(6 * tier, 1.2f * (1 - tier)) - 0.6f;
    const float cone =
        smooth_max(0.95f * out + 0.3f * height - 0.27f, -0.42f - height + 0.2f * out, 0.1f);
    const float ball = length2(out, 1.25f * (height - 0.25f)) * 0.8f - 0.47f;
    const float hull = is_conifer ? cone : ball;
    /* Its boughs and leaves are steep, so their distance is scaled down, and is taken only where
     * that of the hull round them would be less. */
    const float ease = 0.36f;
    const float rough = is_conifer ? 0.1f : 0.22f;
    float crown = hull - rough;
    if (crown < ease * (hull + rough)) {
        const float boughs = is_conifer ? 0.07f * skirt : 0.17f * simplex_at(luck, at, 2.6f);
        const float kept =
            blur_keeps(11 / tree->reach_m, blur_m) * saturate(3 - 20 * fabsf(hull - boughs));
        const float leaves = kept > 0 ? 0.05f * kept * simplex_at(luck + 1, at, 11) : 0;
        crown = maxf(crown, ease * (hull - boughs - leaves));
    }
    const TreeParts parts = {trunk, crown, height, out};
    return parts;
}

typedef struct {
    float distance_m;
    int number; /* -1 if none is near */
} Nearest;

/* Those that a bin does not list are at least the margin away, and all are as far as the point is
 * above their tops. What is further than `wanted_m` is not looked for. A beam that is wider than
 * the margin must not take that for a surface. */
OUTLINE Nearest standing_nearest(const Piece *piece, const Strewing *strewing, Vec3 at_m,
                                 float ground_m, float wanted_m, float blur_m) {
    const float above_m = ground_m - strewing->top_m;
    Nearest nearest = {maxf(maxf(strewing->margin_m, strewn_beyond_m(strewing, at_m)), blur_m), -1};
    if (above_m < nearest.distance_m) {
        for (StrewnList list = strewn_near(strewing, at_m); list.next < list.end; list.next++) {
            const Strewn *thing = &strewn_things(strewing)[*list.next];
            const Vec3 from_m = vec3_sub(at_m, thing->at_m);
            const float within_m = maxf(thing->reach_m + minf(nearest.distance_m, wanted_m), 0);
            if (vec3_dot(from_m, from_m) >= within_m * within_m) {
                continue;
            }
            const uint32_t luck = hash1(piece->seed, *list.next);
            float own_m;
            if (piece->form == FORM_TREES) {
                const TreeParts parts = tree_parts(thing, luck, from_m, blur_m);
                own_m = thing->reach_m * minf(parts.trunk, parts.crown);
            } else {
                own_m = boulder_distance_m(thing, luck, from_m);
            }
            own_m = maxf(own_m, vec3_length(from_m) - thing->reach_m);
            nearest.number = own_m < nearest.distance_m ? *list.next : nearest.number;
            nearest.distance_m = minf(own_m, nearest.distance_m);
        }
    }
    nearest.distance_m = maxf(nearest.distance_m, above_m);
    return nearest;
}
