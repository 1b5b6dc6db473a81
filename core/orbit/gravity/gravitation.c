/* Tells sources from massless bodies, and sums their pull directly or hands it to the tree. */
#include "orbit/gravity/gravitation.h"

#include "base/memory.h"
#include "orbit/gravity/direct_kernel.h"
#include "orbit/gravity/octree.h"

#include <stdlib.h>

/* A third of a second, for a small GPU that is slow at doubles. */
enum { MOST_VISITS = 16384 };

static const double PAIR_NS = 1.4; /* roughly, on one core */

Gravitation gravitation_new(Device *device, const Laws *laws, const Orbiter *bodies, int count) {
    int source_count = 0;
    for (int i = 0; i < count; i++) {
        source_count += bodies[i].mass > 0;
    }
    int *order = DEVICE_NEW(device, int, count);
    if (device_is_live(device)) {
        int *host = memory_new((size_t)count + 1, sizeof *host);
        int next[] = {source_count, 0};
        for (int i = 0; i < count; i++) {
            host[next[bodies[i].mass > 0]++] = i;
        }
        device_upload(device, order, host, sizeof *host * (size_t)count);
        free(host);
    }
    return (Gravitation){device, *laws, count, source_count, order, MOST_VISITS};
}

static void pull_directly(const Gravitation *gravitation, const Orbiter *bodies, Pull *pulls) {
    Device *device = gravitation->device;
    const int mark = device_mark(device);
    PointMass *sources = DEVICE_NEW(device, PointMass, gravitation->source_count);
    RUN_LIST(device, sources_gather, gravitation->source_count, .sources = sources,
             .bodies = bodies, .order = gravitation->order, .G = gravitation->laws.G);
    device_plan_more(device, PAIR_NS * gravitation->count * gravitation->source_count);
    const int items = pull_items(gravitation->count);
    const int total = gravitation->source_count;
    const int most = gravitation->most_visits;
    PullCarry *carries = total > most ? DEVICE_NEW(device, PullCarry, items) : NULL;
    for (int first = 0; first == 0 || first < total; first += most) {
        RUN_LIST(device, direct_pull, items, .pulls = pulls, .carries = carries, .bodies = bodies,
                 .sources = sources, .count = gravitation->count, .source_count = total,
                 .first = first, .end = mini(first + most, total), .G = gravitation->laws.G,
                 .softening = gravitation->laws.softening);
    }
    device_release(device, mark);
}

void gravitation_pull(const Gravitation *gravitation, const Orbiter *bodies, Pull *pulls) {
    if (gravitation->laws.gravity == GRAVITY_TREE && gravitation->source_count > 0) {
        octree_pull(gravitation, bodies, pulls);
    } else {
        pull_directly(gravitation, bodies, pulls);
    }
}
