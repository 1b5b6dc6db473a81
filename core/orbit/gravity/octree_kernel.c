/* Builds the tree from sorted keys. A cell is a run of them, which each item finds by searching, so
 * no pass waits for a level above or below, and the passes are as few for a deep tree as for a
 * shallow one.
 *
 * A cell is taken whole from l / θ on. Where Barnes and Hut take its side for l, this takes twice
 * the root mean square of its sources' offsets, which is the same if it is evenly filled; but at
 * least the way from its centre of mass to the furthest corner of the box round them. */
#include "orbit/gravity/octree_kernel.h"

#include "device/dialect.h"
#include "orbit/gravity/tiers.h"

SCATTER_KERNEL(morton_keys, 25) {
    const int body = a->order[i];
    a->keys[i] = morton_key(a->bodies[body].at, body);
}

/* Given where one node from source `first` ends, where its parent does. 0 if that begins earlier,
 * or there is none. */
KERNEL_INLINE int parent_end(const WideKey *keys, int count, int first, int end) {
    if (end == count) {
        return 0;
    }
    const WideKey key = keys[first];
    const int level = morton_level(key, keys[end]);
    if (first > 0 && morton_level(keys[first - 1], key) <= level) {
        return 0;
    }
    int last = end;
    int stride = 1;
    while (last + stride < count && morton_level(key, keys[last + stride]) <= level) {
        last += stride;
        stride *= 2;
    }
    for (stride /= 2; stride > 0; stride /= 2) {
        if (last + stride < count && morton_level(key, keys[last + stride]) <= level) {
            last += stride;
        }
    }
    return last + 1;
}

SCATTER_KERNEL(octree_count, 30) {
    int nodes = 0;
    for (int end = i < a->count ? i + 1 : 0; end; end = parent_end(a->keys, a->count, i, end)) {
        nodes++;
    }
    a->counts[i] = nodes;
}

SCATTER_KERNEL(octree_link, 60) {
    const OctreeFrame *frame = &a->frame;
    if (i == frame->count) {
        frame->firsts[frame->starts[i]] = i;
        return;
    }
    const Orbiter *body = &a->bodies[morton_body(frame->keys[i])];
    int node = frame->starts[i + 1] - 1;
    const OctreeNode leaf = {{body->at, a->G * body->mass}, 0, node + 1, {0}};
    frame->nodes[node] = leaf;
    frame->firsts[node] = i;
    for (int end = i + 1; node-- > frame->starts[i];) {
        end = parent_end(frame->keys, frame->count, i, end);
        frame->nodes[node].skip = frame->starts[end];
        frame->firsts[node] = i;
    }
}

KERNEL_INLINE Bulk bulk_of_run(const OctreeFrame *frame, int tier, int first) {
    if (tier > 0) {
        return frame->tiers[tier_place(frame->count, tier, first)];
    }
    const PointMass mass = frame->nodes[frame->starts[first + 1] - 1].mass;
    const Bulk leaf = {mass, {0}, mass.at, mass.at};
    return leaf;
}

/* Means are moved by shares, so no mass multiplies a length, and coincident sources stay a point.
 */
KERNEL_INLINE void bulk_add(Bulk *whole, const Bulk *part) {
    const Vec3d apart = vec3d_sub(part->mass.at, whole->mass.at);
    const double products[MOMENTS] = {apart.x * apart.x, apart.y * apart.y, apart.z * apart.z,
                                      apart.x * apart.y, apart.x * apart.z, apart.y * apart.z};
    whole->mass.gm += part->mass.gm;
    const double share = part->mass.gm / whole->mass.gm;
    whole->mass.at = vec3d_step(whole->mass.at, apart, share);
    UNROLL
    for (int m = 0; m < MOMENTS; m++) {
        const double theirs = part->moments[m] + (1 - share) * products[m];
        whole->moments[m] += share * (theirs - whole->moments[m]);
    }
    whole->low = vec3d_least(whole->low, part->low);
    whole->high = vec3d_greatest(whole->high, part->high);
}

KERNEL_INLINE Bulk bulk_of(const OctreeFrame *frame, int first, int end, int top) {
    Bulk whole = ZEROED;
    while (first < end) {
        const int tier = tier_from(first, end, top);
        const Bulk part = bulk_of_run(frame, tier, first);
        if (whole.mass.gm == 0) {
            whole = part;
        } else if (part.mass.gm > 0) {
            bulk_add(&whole, &part);
        }
        first += tier_run(tier);
    }
    return whole;
}

SCATTER_KERNEL(octree_tier, 40) {
    const int first = i * tier_run(a->tier);
    a->frame.tiers[tier_place(a->frame.count, a->tier, first)] =
        bulk_of(&a->frame, first, first + tier_run(a->tier), a->tier - 1);
}

SCATTER_KERNEL(octree_weigh, 20) {
    const OctreeFrame *frame = &a->frame;
    OctreeNode *node = &frame->nodes[i];
    if (i >= frame->starts[frame->count] || node->skip == i + 1) {
        return;
    }
    const Bulk bulk = bulk_of(frame, frame->firsts[i], frame->firsts[node->skip], TIERS_TOP);
    const Vec3d corner =
        vec3d_greatest(vec3d_sub(bulk.mass.at, bulk.low), vec3d_sub(bulk.high, bulk.mass.at));
    const double spread2 =
        bulk.moments[MOMENT_XX] + bulk.moments[MOMENT_YY] + bulk.moments[MOMENT_ZZ];
    const double size2 = maxd(4 * spread2, vec3d_dot(corner, corner));
    node->mass = bulk.mass;
    node->reach2 = size2 > PULL_LEAST_SQUARE ? half_double_of(size2 * a->reach2) : 0;
    UNROLL
    for (int m = 0; m < MOMENTS; m++) {
        node->moments[m] = half_double_of(3 * bulk.moments[m]);
    }
}
