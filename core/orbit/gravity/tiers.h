/* Summaries of a list's aligned runs of 4, 16, 64... items, so that any run of it is a few of them
 * end to end, whatever the depth of a tree over it. Tier 0 is the list itself. Valid as C and as
 * CUDA. */
#pragma once
#include "math/precise.h"

enum { TIERS_TOP = 12 }; /* 4^12 is the most bodies */

INLINE int tier_run(int tier) {
    return 1 << 2 * tier;
}

/* How many whole runs a tier has. */
INLINE int tier_count(int count, int tier) {
    return count >> 2 * tier;
}

/* How many summaries to allocate. */
INLINE int tiers_room(int count) {
    return count / 3;
}

/* Where the summary of the run from item `first` is kept, for a tier above 0. */
INLINE int tier_place(int count, int tier, int first) {
    return tier_count(count, tier) / 3 + tier_count(first, tier);
}

/* The highest tier, up to `top`, that has a run from `first` which stops by `end`. */
INLINE int tier_from(int first, int end, int top) {
    int tier = 0;
    while (tier < top && (first & (tier_run(tier + 1) - 1)) == 0 &&
           first + tier_run(tier + 1) <= end) {
        tier++;
    }
    return tier;
}

/* For the corners of the boxes that summaries hold. */
INLINE Vec3d vec3d_least(Vec3d a, Vec3d b) {
    return vec3d(mind(a.x, b.x), mind(a.y, b.y), mind(a.z, b.z));
}

INLINE Vec3d vec3d_greatest(Vec3d a, Vec3d b) {
    return vec3d(maxd(a.x, b.x), maxd(a.y, b.y), maxd(a.z, b.z));
}
