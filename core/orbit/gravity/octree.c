/* Sorts the bodies, lays the cells out depth first, weighs them, and walks them. */
#include "orbit/gravity/octree.h"

#include "grid/ordering.h"
#include "orbit/gravity/octree_kernel.h"
#include "orbit/gravity/tiers.h"

/* Just over half a cube's diagonal, so that no body takes its own cell for a point. */
static const double LEAST_REACH = 0.87;

/* Roughly, on one core: a body visits so many nodes for each doubling of the sources, at θ = 1. */
static const double VISITS_A_DOUBLING = 14, VISIT_NS = 1.2;

const WideKey *octree_keys(const Gravitation *gravitation, const Orbiter *bodies, int count) {
    Device *device = gravitation->device;
    const int sources = gravitation->source_count;
    WideKey *keys = DEVICE_NEW(device, WideKey, count);
    const int mark = device_mark(device);
    WideKey *spare = DEVICE_NEW(device, WideKey, maxi(sources, count - sources));
    RUN_LIST(device, morton_keys, count, .keys = keys, .bodies = bodies,
             .order = gravitation->order);
    keys_sort(device, keys, spare, sources);
    keys_sort(device, keys + sources, spare, count - sources);
    device_release(device, mark);
    return keys;
}

/* Each has two children or more, so there are fewer cells than sources. */
static const OctreeNode *nodes_new(const Gravitation *gravitation, const Orbiter *bodies,
                                   const WideKey *keys) {
    Device *device = gravitation->device;
    const int count = gravitation->source_count;
    const double theta = gravitation->laws.theta;
    OctreeNode *nodes = DEVICE_NEW(device, OctreeNode, 2 * count);
    const int mark = device_mark(device);
    int *starts = DEVICE_NEW(device, int, count + 1);
    PointMass *tiers = DEVICE_NEW(device, PointMass, tiers_room(count));
    RUN_LIST(device, octree_count, count + 1, .counts = starts, .keys = keys, .count = count);
    counts_scan(device, starts, count + 1);
    RUN_LIST(device, octree_link, count + 1, .nodes = nodes, .starts = starts, .keys = keys,
             .bodies = bodies, .count = count, .G = gravitation->laws.G);
    const OctreeFrame frame = {nodes, tiers, starts, keys, count};
    for (int tier = 1; tier_count(count, tier) > 0; tier++) {
        RUN_LIST(device, octree_tier, tier_count(count, tier), .frame = frame, .tier = tier);
    }
    RUN_LIST(device, octree_weigh, 2 * count, .frame = frame,
             .reach = theta > 0 ? maxd(1 / theta, LEAST_REACH) : HUGE_VAL);
    device_release(device, mark);
    return nodes;
}

static double walk_ns(const Gravitation *gravitation) {
    const double theta = clampd(gravitation->laws.theta, 0.01, 1);
    int doublings;
    frexp(gravitation->source_count, &doublings);
    const double visits = VISITS_A_DOUBLING * doublings / (theta * theta * theta);
    return VISIT_NS * gravitation->count * mind(visits, 1.5 * gravitation->source_count);
}

void octree_pull(const Gravitation *gravitation, const Orbiter *bodies, Pull *pulls) {
    Device *device = gravitation->device;
    const int mark = device_mark(device);
    const WideKey *keys = octree_keys(gravitation, bodies, gravitation->count);
    const OctreeNode *nodes = nodes_new(gravitation, bodies, keys);
    device_plan_more(device, walk_ns(gravitation));
    RUN_LIST(device, octree_walk, pull_items(gravitation->count), .pulls = pulls, .bodies = bodies,
             .keys = keys, .nodes = nodes, .count = gravitation->count, .G = gravitation->laws.G,
             .softening = gravitation->laws.softening);
    device_release(device, mark);
}
