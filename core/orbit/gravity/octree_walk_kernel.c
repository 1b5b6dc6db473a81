/* Each body decides for itself which cells to open, and sums what it takes in the array's order.
 * Neighbours in Morton order decide much alike, so a pack, or a GPU's warp, walks together: it
 * opens a cell if any of them must, and those that took the cell whole add zeros until it is past.
 * So no sum depends on who shares the walk. */
#define PACK_LEAST_BLOCKS 8
#include "orbit/gravity/octree_kernel.h"
#include "orbit/gravity/pull_pack.h"

KERNEL_INLINE bool convoy_any(bool wish) {
#if defined(__CUDACC__)
    return __any_sync(UINT32_MAX, wish);
#else
    return wish;
#endif
}

/* As wide as a double where they share vectors. */
#if defined(__CUDACC__)
typedef int NodeIndex;
#else
typedef int64_t NodeIndex;
#endif

/* A node as each of a pack sees it. */
typedef struct {
    double x[PACK], y[PACK], z[PACK], square[PACK];
    double inverse[PACK]; /* 1 / √(square + ε²) */
} NodeView;

KERNEL_INLINE void view_begin(NodeView *view, const PullPack *pack, Vec3d at) {
    EACH_IN_PACK (k) {
        view->x[k] = at.x - pack->x[k];
        view->y[k] = at.y - pack->y[k];
        view->z[k] = at.z - pack->z[k];
        view->square[k] =
            fmad(view->z[k], view->z[k], fmad(view->y[k], view->y[k], view->x[k] * view->x[k]));
    }
}

/* Newton's steps from a guess that halves and negates the exponent: two give 6e-7, which is enough
 * for a cell, and three 1e-12. They need only the multipliers, and so are quicker than a root and a
 * division. Each is taken for the whole pack before the next, since a CPU cannot look far enough
 * ahead to overlap them by itself. */
KERNEL_INLINE void view_invert(NodeView *view, const WalkNumbers *numbers, double softening2,
                               int steps) {
    double half[PACK];
    EACH_IN_PACK (k) {
        const double square = view->square[k] + softening2;
        half[k] = -0.5 * square;
        view->inverse[k] = double_from_bits(0x5fe6eb50c7b537a9u - (double_bits(square) >> 1));
    }
    UNROLL
    for (int step = 0; step < steps; step++) {
        const double addend = numbers->three_halves[step];
        EACH_IN_PACK (k) {
            view->inverse[k] *= fmad(half[k] * view->inverse[k], view->inverse[k], addend);
        }
    }
}

/* With d the offset, w = 1 / (d² + ε²), M the node's moments and p = w² d·Md, to second order
 *
 *   U = gm √w (1 + p / 2 - w tr M / 6)        a = gm √w³ (d (1 + 5 p / 2 - w tr M / 2) - w Md) */
KERNEL_INLINE void cell_add(PullPack *pack, const NodeView *view, const OctreeNode *node,
                            const WalkNumbers *numbers, const NodeIndex takes[PACK]) {
    const double xx = half_double_value(node->moments[MOMENT_XX]);
    const double yy = half_double_value(node->moments[MOMENT_YY]);
    const double zz = half_double_value(node->moments[MOMENT_ZZ]);
    const double xy = half_double_value(node->moments[MOMENT_XY]);
    const double xz = half_double_value(node->moments[MOMENT_XZ]);
    const double yz = half_double_value(node->moments[MOMENT_YZ]);
    const double trace = xx + yy + zz;
    const double gm = node->mass.gm;
    EACH_IN_PACK (k) {
        const double inverse = takes[k] ? view->inverse[k] : 0;
        const double w = inverse * inverse;
        const double x = w * view->x[k];
        const double y = w * view->y[k];
        const double z = w * view->z[k];
        const double mx = fmad(xz, z, fmad(xy, y, xx * x));
        const double my = fmad(yz, z, fmad(yy, y, xy * x));
        const double mz = fmad(zz, z, fmad(yz, y, xz * x));
        const double p = fmad(mz, z, fmad(my, y, mx * x));
        const double spread = w * trace;
        const double along = fmad(p, 2.5, fmad(spread, numbers->less_half, 1));
        const double potential = gm * inverse;
        const double strength = potential * w;
        pack->ax[k] = fmad(strength, fmad(along, view->x[k], -mx), pack->ax[k]);
        pack->ay[k] = fmad(strength, fmad(along, view->y[k], -my), pack->ay[k]);
        pack->az[k] = fmad(strength, fmad(along, view->z[k], -mz), pack->az[k]);
        pack->potential[k] =
            fmad(potential, fmad(p, 0.5, fmad(spread, numbers->less_sixth, 1)), pack->potential[k]);
    }
}

/* Halts, before this node, those that have no visits to spare: they resume past the end, by one
 * more than its number. Each counts only the nodes that it attends. True if any waits for one
 * within it. */
KERNEL_INLINE bool leg_visit(int spare[PACK], NodeIndex resumes[PACK], int n, int skip, int end) {
    bool waits = false;
    for (int k = 0; k < PACK; k++) {
        if (resumes[k] <= n && spare[k]-- == 0) {
            resumes[k] = end + 1 + n;
        }
        waits |= resumes[k] > n && resumes[k] < skip;
    }
    return waits;
}

KERNEL_INLINE void pack_walk(const octree_walk_args *a, int first, bool in_legs) {
    const int end = a->nodes[0].skip;
    int spare[PACK];
    const double softening2 = a->softening * a->softening;
    PullPack pack;
    NodeIndex resumes[PACK];
    for (int k = 0; k < PACK; k++) {
        const int body = morton_body(a->keys[mini(first + k, a->count - 1)]);
        pull_pack_begin(&pack, k, a->bodies[body].at);
        resumes[k] = 0;
        if (in_legs) {
            pull_pack_resume(&pack, k, &a->carries[first + k]);
            resumes[k] = (NodeIndex)a->carries[first + k].next;
            spare[k] = a->most_visits;
        }
    }
    for (int n = 0; n < end;) {
        const OctreeNode node = a->nodes[n];
        const bool waits = in_legs && leg_visit(spare, resumes, n, node.skip, end);
        NodeView view;
        view_begin(&view, &pack, node.mass.at);
        if (node.reach2 == 0) {
            view_invert(&view, &a->numbers, softening2, POINT_STEPS);
            EACH_IN_PACK (k) {
                pull_pack_add(&pack, k, resumes[k] > n ? 0 : node.mass.gm, view.x[k], view.y[k],
                              view.z[k], view.square[k], view.inverse[k]);
            }
            n = node.skip;
            continue;
        }
        const NodeIndex reach2 = (NodeIndex)node.reach2;
        NodeIndex takes[PACK];
        NodeIndex any_takes = 0;
        NodeIndex any_opens = 0;
        for (int k = 0; k < PACK; k++) {
            const NodeIndex attends = resumes[k] > n ? 0 : -1;
            takes[k] = (NodeIndex)(double_bits(view.square[k]) << 1 >> 33) >= reach2 ? attends : 0;
            resumes[k] = takes[k] ? node.skip : resumes[k];
            any_takes |= takes[k];
            any_opens |= attends ^ takes[k];
        }
        n = convoy_any(any_opens || waits) ? n + 1 : node.skip;
        if (convoy_any(any_takes)) {
            view_invert(&view, &a->numbers, softening2, CELL_STEPS);
            cell_add(&pack, &view, &node, &a->numbers, takes);
        }
    }
    for (int k = 0; k < PACK && in_legs; k++) {
        const bool has_halted = resumes[k] > end;
        a->carries[first + k] = pull_pack_carry(&pack, k, has_halted ? resumes[k] - end - 1 : end);
        if (has_halted) {
            atomic_add_32(a->halted, 1);
        }
    }
    for (int k = 0; k < PACK && first + k < a->count; k++) {
        const int body = morton_body(a->keys[first + k]);
        a->pulls[body] = pull_pack_end(&pack, k, a->G * a->bodies[body].mass, a->softening);
    }
}

PACK_KERNEL(octree_walk, 20) {
    if (a->carries) {
        pack_walk(a, first, true);
    } else {
        pack_walk(a, first, false);
    }
}
