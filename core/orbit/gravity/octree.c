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

/* For one body, roughly. */
static double walk_visits(const Gravitation *gravitation) {
    const double theta = clampd(gravitation->laws.theta, 0.01, 1);
    int doublings;
    frexp(gravitation->source_count, &doublings);
    const double visits = VISITS_A_DOUBLING * doublings / (theta * theta * theta);
    return mind(visits, 1.5 * gravitation->source_count);
}

/* A small θ makes one body's walk too long for a launch. */
static void walk_in_legs(Device *device, octree_walk_args *walk) {
    const int items = pull_items(walk->count);
    walk->carries = device_alloc_zeros(device, items * (int)(sizeof(PullCarry) / 4));
    walk->halted = DEVICE_NEW(device, uint32_t, 1);
    for (uint32_t halted = 1; halted;) {
        device_fill(device, walk->halted, 0, 1);
        device_run(device, &octree_walk, walk, items, 1);
        device_download(device, &halted, walk->halted, sizeof halted);
    }
}

void octree_pull(const Gravitation *gravitation, const Orbiter *bodies, Pull *pulls) {
    Device *device = gravitation->device;
    const int mark = device_mark(device);
    const WideKey *keys = octree_keys(gravitation, bodies, gravitation->count);
    octree_walk_args walk = {.pulls = pulls,
                             .bodies = bodies,
                             .keys = keys,
                             .nodes = nodes_new(gravitation, bodies, keys),
                             .count = gravitation->count,
                             .G = gravitation->laws.G,
                             .softening = gravitation->laws.softening,
                             .numbers = WALK_NUMBERS,
                             .most_visits = gravitation->most_visits};
    const double visits = walk_visits(gravitation);
    device_plan_more(device, VISIT_NS * gravitation->count * visits);
    if (visits > gravitation->most_visits) {
        walk_in_legs(device, &walk);
    } else {
        device_run(device, &octree_walk, &walk, pull_items(gravitation->count), 1);
    }
    device_release(device, mark);
}
