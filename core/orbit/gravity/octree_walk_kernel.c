/* Each body decides for itself which cells to open, and sums what it takes in the array's order.
 * Neighbours in Morton order decide much alike, so a pack, or a GPU's warp, walks together: it
 * opens a cell if any of them must, and those that took the cell whole add zeros until it is past.
 * So no sum depends on who shares the walk. */
#include "orbit/gravity/octree_kernel.h"
#include "orbit/gravity/pull_pack.h"

KERNEL_INLINE bool convoy_any(bool wish) {
#if defined(__CUDACC__)
    return __any_sync(UINT32_MAX, wish);
#else
    return wish;
#endif
}

/* 1 / √x to 4e-11, by Newton's steps from a guess that halves and negates the exponent. It needs
 * only the multipliers, and so is quicker than a root and a division on every target. */
KERNEL_INLINE double newton_inverse_root(double x) {
    union {
        double value;
        uint64_t bits;
    } guess = {x};
    guess.bits = 0x5fe6eb50c7b537a9u - (guess.bits >> 1);
    const double half = -0.5 * x;
    double y = guess.value;
    UNROLL
    for (int step = 0; step < 3; step++) {
        y *= fmad(half * y, y, 1.5);
    }
    return y;
}

/* As wide as a double where they share vectors. */
#if defined(__CUDACC__)
typedef int NodeIndex;
#else
typedef int64_t NodeIndex;
#endif

PACK_KERNEL(octree_walk, 20) {
    const double softening2 = a->softening * a->softening;
    PullPack pack;
    NodeIndex resumes[PACK];
    for (int k = 0; k < PACK; k++) {
        const int body = morton_body(a->keys[mini(first + k, a->count - 1)]);
        pull_pack_begin(&pack, k, a->bodies[body].at);
        resumes[k] = 0;
    }
    for (int n = 0, end = a->nodes[0].skip; n < end;) {
        const OctreeNode node = a->nodes[n];
        NodeIndex opens = 0;
        for (int k = 0; k < PACK; k++) {
            const double x = node.mass.at.x - pack.x[k];
            const double y = node.mass.at.y - pack.y[k];
            const double z = node.mass.at.z - pack.z[k];
            const double square = fmad(z, z, fmad(y, y, x * x));
            const NodeIndex attends = -(NodeIndex)(resumes[k] <= n);
            const NodeIndex takes = square >= node.reach2 ? attends : 0;
            opens |= attends ^ takes;
            resumes[k] = takes ? node.skip : resumes[k];
            pull_pack_add(&pack, k, takes ? node.mass.gm : 0, x, y, z, square,
                          newton_inverse_root(square + softening2));
        }
        n = convoy_any(opens) ? n + 1 : node.skip;
    }
    for (int k = 0; k < PACK && first + k < a->count; k++) {
        const int body = morton_body(a->keys[first + k]);
        a->pulls[body] = pull_pack_end(&pack, k, a->G * a->bodies[body].mass, a->softening);
    }
}
