/* Sorts the bodies, lays the cells out depth first, weighs them, and walks them. */
#include "orbit/gravity/octree.h"

#include "grid/ordering.h"
#include "orbit/gravity/octree_kernel.h"
#include "orbit/gravity/tiers.h"

/* Under 1, so that no body takes its own cell whole. */
static const double MOST_THETA = 0.999;

/* Roughly, on one core: a body visits so many nodes for each doubling of the sources, at θ = 1. */
static const double VISITS_A_DOUBLING = 18, VISIT_NS = 3;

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
    const double theta = mind(gravitation->laws.theta, MOST_THETA);
    OctreeNode *nodes = DEVICE_NEW(device, OctreeNode, 2 * count);
    const int mark = device_mark(device);
    int *starts = DEVICE_NEW(device, int, count + 1);
    int *firsts = DEVICE_NEW(device, int, 2 * count);
    Bulk *tiers = DEVICE_NEW(device, Bulk, tiers_room(count));
    const OctreeFrame frame = {nodes, firsts, tiers, starts, keys, count};
    RUN_LIST(device, octree_count, count + 1, .counts = starts, .keys = keys, .count = count);
    counts_scan(device, starts, count + 1);
    RUN_LIST(device, octree_link, count + 1, .frame = frame, .bodies = bodies,
             .G = gravitation->laws.G);
    for (int tier = 1; tier_count(count, tier) > 0; tier++) {
        RUN_LIST(device, octree_tier, tier_count(count, tier), .frame = frame, .tier = tier);
    }
    RUN_LIST(device, octree_weigh, 2 * count, .frame = frame,
             .reach2 = 1 / maxd(theta * theta, 1e-60));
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
