/* A tree of boxes, each split at the median of its longest side, is built afresh and each ball is
 * looked up in it. A large ball swells only the boxes above it, so sizes may be mixed freely. */
#include "orbit/collide/broad.h"

#include "base/memory.h"
#include "math/hash.h"
#include "orbit/unfused.h"

enum { LEAF_SIZE = 8, MOST_WITHOUT_TREE = 48 };

typedef struct {
    Vec3d low, high;
} Crate;

/* Node n holds a run of `order`, whose halves are nodes 2n and 2n + 1. */
typedef struct {
    const Envelope *envelopes;
    int *order;
    Crate *crates;
    List *pairs;
} CrateTree;

static Crate crate_round(Vec3d at, double radius) {
    return (Crate){{at.x - radius, at.y - radius, at.z - radius},
                   {at.x + radius, at.y + radius, at.z + radius}};
}

/* A NaN in `more` leaves it as it was. */
static void crate_grow(Crate *crate, Crate more) {
    crate->low = vec3d(mind(more.low.x, crate->low.x), mind(more.low.y, crate->low.y),
                       mind(more.low.z, crate->low.z));
    crate->high = vec3d(maxd(more.high.x, crate->high.x), maxd(more.high.y, crate->high.y),
                        maxd(more.high.z, crate->high.z));
}

static bool crates_meet(const Crate *a, const Crate *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

static double place_along(const CrateTree *tree, int slot, int axis) {
    const Vec3d at = tree->envelopes[tree->order[slot]].at;
    return axis == 0 ? at.x : axis == 1 ? at.y : at.z;
}

/* Hoare's selection (1961), with pivots from a hash so that no layout is slow. */
static void median_find(CrateTree *tree, int first, int last, int middle, int axis) {
    while (first < last) {
        const uint32_t pick = hash2(0, first, last) % (uint32_t)(last - first + 1);
        const double pivot = place_along(tree, first + (int)pick, axis);
        int up = first;
        int down = last;
        while (up <= down) {
            while (place_along(tree, up, axis) < pivot) {
                up++;
            }
            while (place_along(tree, down, axis) > pivot) {
                down--;
            }
            if (up <= down) {
                const int kept = tree->order[up];
                tree->order[up++] = tree->order[down];
                tree->order[down--] = kept;
            }
        }
        first = down < middle ? up : first;
        last = middle < up ? down : last;
    }
}

static void node_build(CrateTree *tree, int node, int first, int count) {
    Crate centers = crate_round(vec3d(0, 0, 0), -(double)INFINITY);
    tree->crates[node] = centers;
    for (int i = first; i < first + count; i++) {
        const Envelope *envelope = &tree->envelopes[tree->order[i]];
        crate_grow(&centers, crate_round(envelope->at, 0));
        crate_grow(&tree->crates[node], crate_round(envelope->at, envelope->radius));
    }
    if (count > LEAF_SIZE) {
        const Vec3d size = vec3d_sub(centers.high, centers.low);
        const int axis = size.x >= maxd(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        median_find(tree, first, first + count - 1, first + count / 2, axis);
        node_build(tree, 2 * node, first, count / 2);
        node_build(tree, 2 * node + 1, first + count / 2, count - count / 2);
    }
}

static void pair_try(const Envelope *envelopes, int first, int second, List *pairs) {
    const Vec3d apart = vec3d_sub(envelopes[first].at, envelopes[second].at);
    const double reach = envelopes[first].radius + envelopes[second].radius;
    if (unfused_dot(apart, apart) <= reach * reach) {
        LIST_ADD(pairs, EnvelopePair) = (EnvelopePair){first, second};
    }
}

static void node_search(const CrateTree *tree, int node, int first, int count, int seeker,
                        const Crate *crate) {
    if (!crates_meet(crate, &tree->crates[node])) {
        return;
    }
    if (count > LEAF_SIZE) {
        node_search(tree, 2 * node, first, count / 2, seeker, crate);
        node_search(tree, 2 * node + 1, first + count / 2, count - count / 2, seeker, crate);
        return;
    }
    for (int i = first; i < first + count; i++) {
        if (tree->order[i] > seeker) {
            pair_try(tree->envelopes, seeker, tree->order[i], tree->pairs);
        }
    }
}

static int pair_order(const void *a, const void *b) {
    return ((const EnvelopePair *)a)->second - ((const EnvelopePair *)b)->second;
}

void envelopes_pair(const Envelope *envelopes, int count, List *pairs) {
    pairs->count = 0;
    if (count <= MOST_WITHOUT_TREE) {
        for (int first = 0; first < count; first++) {
            for (int second = first + 1; second < count; second++) {
                pair_try(envelopes, first, second, pairs);
            }
        }
        return;
    }
    CrateTree tree = {.envelopes = envelopes,
                      .order = memory_new((size_t)count, sizeof(int)),
                      .crates = memory_new(4 * ((size_t)count / LEAF_SIZE + 1), sizeof(Crate)),
                      .pairs = pairs};
    for (int i = 0; i < count; i++) {
        tree.order[i] = i;
    }
    node_build(&tree, 1, 0, count);
    for (int i = 0; i < count; i++) {
        const size_t before = pairs->count;
        const Crate crate = crate_round(envelopes[i].at, envelopes[i].radius);
        node_search(&tree, 1, 0, count, i, &crate);
        if (pairs->count > before + 1) {
            qsort((EnvelopePair *)pairs->items + before, pairs->count - before,
                  sizeof(EnvelopePair), pair_order);
        }
    }
    free(tree.order);
    free(tree.crates);
}
