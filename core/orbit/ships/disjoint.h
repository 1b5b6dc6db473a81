/* Disjoint sets of numbers. Each has an earlier one of its set for its parent, or else itself, so a
 * set's root is its least. */
#pragma once
#include "math/scalar.h"

static inline int disjoint_root(int *parents, int item) {
    while (parents[item] != item) {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    return item;
}

static inline void disjoint_join(int *parents, int one, int other) {
    one = disjoint_root(parents, one);
    other = disjoint_root(parents, other);
    parents[maxi(one, other)] = mini(one, other);
}
