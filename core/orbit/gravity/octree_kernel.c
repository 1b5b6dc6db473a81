/* Builds the tree from sorted keys. A cell is a run of them, which each item finds by searching, so
 * no pass waits for a level above or below, and the passes are as few for a deep tree as for a
 * shallow one.
 *
 * A cell of side l pulls as a point from l / θ + δ on, where δ is how far its centre of mass is
 * from its middle (Barnes, 1994). */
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

SCATTER_KERNEL(octree_link, 40) {
    if (i == a->count) {
        a->nodes[a->starts[i]].first = i;
        return;
    }
    const Orbiter *body = &a->bodies[morton_body(a->keys[i])];
    int node = a->starts[i + 1] - 1;
    const OctreeNode leaf = {{body->at, a->G * body->mass}, 0, node + 1, i};
    a->nodes[node] = leaf;
    for (int end = i + 1; node-- > a->starts[i];) {
        end = parent_end(a->keys, a->count, i, end);
        a->nodes[node].skip = a->starts[end];
        a->nodes[node].first = i;
    }
}

KERNEL_INLINE PointMass leaf_mass(const OctreeFrame *frame, int source) {
    return frame->nodes[frame->starts[source + 1] - 1].mass;
}

/* Moments are about the first, so that they keep their precision far from the origin. */
KERNEL_INLINE PointMass run_weigh(const OctreeFrame *frame, int first, int end, int top) {
    const Vec3d origin = leaf_mass(frame, first).at;
    Vec3d moment = vec3d(0, 0, 0);
    double gm = 0;
    while (first < end) {
        const int tier = tier_from(first, end, top);
        const PointMass part =
            tier ? frame->tiers[tier_place(frame->count, tier, first)] : leaf_mass(frame, first);
        moment = vec3d_step(moment, vec3d_sub(part.at, origin), part.gm);
        gm += part.gm;
        first += tier_run(tier);
    }
    const double divisor = gm > 0 ? gm : 1;
    const Vec3d offset = vec3d(moment.x / divisor, moment.y / divisor, moment.z / divisor);
    const PointMass whole = {vec3d_add(origin, offset), gm};
    return whole;
}

SCATTER_KERNEL(octree_tier, 20) {
    const int first = i * tier_run(a->tier);
    a->frame.tiers[tier_place(a->frame.count, a->tier, first)] =
        run_weigh(&a->frame, first, first + tier_run(a->tier), a->tier - 1);
}

KERNEL_INLINE bool run_is_at(const OctreeFrame *frame, int first, int end, Vec3d at) {
    while (first < end && vec3d_chord2(leaf_mass(frame, first).at, at) == 0) {
        first++;
    }
    return first == end;
}

/* From the middle of the cell that holds `member`. */
KERNEL_INLINE double off_middle(double at, double member, double side) {
    return fabs(at) - (floor(fabs(member) / side) + 0.5) * side;
}

SCATTER_KERNEL(octree_weigh, 20) {
    const OctreeFrame *frame = &a->frame;
    OctreeNode *node = &frame->nodes[i];
    if (i >= frame->starts[frame->count] || node->skip == i + 1) {
        return;
    }
    const int first = node->first;
    const int end = frame->nodes[node->skip].first;
    const PointMass mass = run_weigh(frame, first, end, TIERS_TOP);
    const int level = morton_level(frame->keys[first], frame->keys[end - 1]);
    const bool is_finest = level == morton_finest(frame->keys[first]);
    double reach = HUGE_VAL;
    if (mass.gm == 0 || (is_finest && run_is_at(frame, first, end, mass.at))) {
        reach = 0;
    } else if (level != MORTON_ROOT) {
        const double side = ldexp(1.0, level);
        const Vec3d member = leaf_mass(frame, first).at;
        reach = side * a->reach + vec3d_length(vec3d(off_middle(mass.at.x, member.x, side),
                                                     off_middle(mass.at.y, member.y, side),
                                                     off_middle(mass.at.z, member.z, side)));
    }
    node->mass = mass;
    node->reach2 = reach * reach;
}
