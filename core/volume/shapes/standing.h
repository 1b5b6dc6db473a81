/* Boulders and trees: many small solids that stand on the ground. Valid as C and as CUDA. */
#pragma once
#include "math/smooth.h"
#include "volume/shapes/simplex.h"
#include "volume/shapes/strewn.h"

enum { BOULDER_CUTS = 7 };

/* The most that the distance to a tree changes in a metre. */
#define TREE_STEEPNESS 1.6f

/* Further than a camera's ray ever takes matter to be met. */
#define UNLISTED_BLURS 3.2f

/* Wavelengths in a tree's reach, and the leaves' height in reaches. */
#define BOUGHS_PER_REACH 2.6f
#define LEAVES_PER_REACH 11.0f
#define LEAVES_HEIGHT 0.05f

/* What a safe distance keeps of that to a crown, and how many times their height from the hull its
 * boughs have faded from a likely one. */
#define CROWN_EASE 0.36f
#define CROWN_FADED 1.8f

/* A ball with pairs of faces knocked off it. */
OUTLINE float boulder_distance_m(float radius_m, uint32_t luck, Vec3 from_m) {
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

/* How far boughs and leaves stand out of the hull round a crown, or into it. One noise is in the
 * code for both, to keep a ray's loop small. */
INLINE float crown_relief(Vec3 at, uint32_t luck, float hull, float relief, int first, float kept) {
    float per_size = first ? LEAVES_PER_REACH : BOUGHS_PER_REACH;
    float height = first ? LEAVES_HEIGHT * kept * saturate(3 - 20 * fabsf(hull - relief)) : 0.17f;
    ROLLED
    for (int k = first; height > 0; k++) {
        const Vec3 place = vec3_scale(at, per_size);
        relief = fmaf(height, simplex_wobble(luck + (uint32_t)k, place.x, place.y, place.z).value,
                      relief);
        per_size = LEAVES_PER_REACH;
        height = k ? 0 : LEAVES_HEIGHT * kept * saturate(3 - 20 * fabsf(hull - relief));
    }
    return relief;
}

/* A trait over 0.5 makes a conifer. */
INLINE TreeParts tree_parts(const Strewn *tree, uint32_t luck, Vec3 from_m, Ruler ruler) {
    const float per_m = brisk_inverse(tree->reach_m);
    const Vec3 at = vec3_scale(from_m, per_m);
    const float height = brisk_dot(at, tree->up);
    const float out = brisk_length(brisk_step(at, tree->up, -height));
    const bool is_conifer = tree->trait > 0.5f;
    const float flare = maxf(-0.6f - height, 0);
    const float trunk =
        maxf(fmaf(-0.4f * flare, flare, fmaf(0.02f, height, out - 0.045f)), height - 0.3f);
    float hull;
    float skirt = 0;
    if (is_conifer) {
        const float tiers = 5 * height + hash_unit(luck);
        const float tier = tiers - floorf(tiers);
        skirt = 0.07f * (minf(6 * tier, 1.2f * (1 - tier)) - 0.6f);
        hull = smooth_max(0.95f * out + 0.3f * height - 0.27f, -0.42f - height + 0.2f * out, 0.1f);
    } else {
        const float over = height - 0.25f;
        hull = brisk_root(fmaf(0.64f * out, out, over * over)) - 0.47f;
    }
    /* Boughs and leaves are steep, so a safe distance scales theirs down, and takes it only where
     * that of the hull round them would be less. A likely one lets them fade out instead. */
    const float rough = is_conifer ? 0.1f : 0.22f;
    const float shown = saturate(fmaf(hull, is_conifer ? -1 / 0.1f : -1 / 0.22f, CROWN_FADED));
    float crown = ruler.is_likely ? hull : hull - rough;
    if (ruler.is_likely ? shown > 0 : crown < CROWN_EASE * (hull + rough)) {
        const float relief = crown_relief(at, luck, hull, skirt, is_conifer,
                                          blur_keeps(LEAVES_PER_REACH * per_m, ruler.blur_m));
        crown = ruler.is_likely ? fmaf(-shown, relief, hull)
                                : maxf(crown, CROWN_EASE * (hull - relief));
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
CPU_OUTLINE Nearest standing_nearest(const Piece *piece, const Strewing *strewing, Vec3 at_m,
                                     float ground_m, float wanted_m, Ruler ruler) {
    const float above_m = ground_m - strewing->top_m;
    const float unlisted_m =
        maxf(strewing->margin_m, (ruler.is_likely ? UNLISTED_BLURS : 1) * ruler.blur_m);
    Nearest nearest = {maxf(unlisted_m, strewn_beyond_m(strewing, at_m)), -1};
    if (above_m < minf(nearest.distance_m, wanted_m)) {
        ROLLED
        for (StrewnList list = strewn_near(strewing, at_m); list.next < list.end; list.next++) {
            const Strewn thing = strewn_things(strewing)[*list.next];
            const float reach_m = thing.reach_m;
            const Vec3 from_m = vec3_sub(at_m, thing.at_m);
            const float from_m2 = brisk_dot(from_m, from_m);
            const float within_m = maxf(reach_m + minf(nearest.distance_m, wanted_m), 0);
            if (from_m2 >= within_m * within_m) {
                continue;
            }
            const uint32_t luck = hash1(piece->seed, *list.next);
            float own_m;
            if (piece->form == FORM_TREES) {
                const TreeParts parts = tree_parts(&thing, luck, from_m, ruler);
                own_m = reach_m * minf(parts.trunk, parts.crown);
            } else {
                own_m = boulder_distance_m(reach_m, luck, from_m);
            }
            own_m = maxf(own_m, brisk_root(from_m2) - reach_m);
            nearest.number = own_m < nearest.distance_m ? *list.next : nearest.number;
            nearest.distance_m = minf(own_m, nearest.distance_m);
        }
    }
    nearest.distance_m = maxf(nearest.distance_m, above_m);
    return nearest;
}
