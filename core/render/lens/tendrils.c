/* The forms are sorted along Morton's curve, and each node's are parted at the highest bit in which
 * their codes differ (Lauterbach and others 2009). */
#include "render/lens/tendrils.h"

#include "base/memory.h"

#include <stdlib.h>

enum { AXIS_BITS = 13, INDEX_BITS = 64 - 3 * AXIS_BITS };

static uint64_t morton_code(Cuboid within, Vec3 at_m) {
    const Vec3 sides_m = vec3_sub(within.high, within.low);
    const float per_m = 1 / maxf(maxf(sides_m.x, sides_m.y), maxf(sides_m.z, 1e-20f));
    const Vec3 place = vec3_scale(vec3_sub(at_m, within.low), per_m);
    const float shares[3] = {place.x, place.y, place.z};
    uint64_t code = 0;
    for (int k = 0; k < 3; k++) {
        const uint64_t cell = (uint64_t)(saturate(shares[k]) * ((1 << AXIS_BITS) - 1));
        for (int bit = 0; bit < AXIS_BITS; bit++) {
            code |= (cell >> bit & 1) << (3 * bit + k);
        }
    }
    return code;
}

static int by_key(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static Cuboid tendril_box(const Tendril *tendril) {
    return cuboid_around(tendril->sprig.center_m, vec3_all(tendril->sprig.reach_m));
}

/* A key is a code, and then an index. So many keys take twice as many nodes, less one. */
static void nodes_fill(TendrilNode *nodes, int first, const uint64_t *keys, int count,
                       const Tendril *tendrils) {
    if (count == 1) {
        const int index = (int)(*keys & ((1u << INDEX_BITS) - 1));
        nodes[first] = (TendrilNode){tendril_box(&tendrils[index]), first + 1, index};
        return;
    }
    const int bit = 63 - __builtin_clzll(keys[0] ^ keys[count - 1]);
    int low = 1;
    while (!(keys[low] >> bit & 1)) {
        low++;
    }
    nodes_fill(nodes, first + 1, keys, low, tendrils);
    nodes_fill(nodes, first + 2 * low, keys + low, count - low, tendrils);
    nodes[first] = (TendrilNode){cuboid_join(nodes[first + 1].box, nodes[first + 2 * low].box),
                                 first + 2 * count - 1, -1};
}

/* Gives the box of all. */
static Cuboid nodes_upload(Device *device, TendrilNode *there, const Tendril *tendrils, int count) {
    Cuboid box = cuboid_none();
    for (int i = 0; i < count; i++) {
        box = cuboid_join(box, tendril_box(&tendrils[i]));
    }
    uint64_t *keys = memory_new((size_t)count, sizeof *keys);
    for (int i = 0; i < count; i++) {
        keys[i] = morton_code(box, tendrils[i].sprig.center_m) << INDEX_BITS | (uint64_t)i;
    }
    qsort(keys, (size_t)count, sizeof *keys, by_key);
    TendrilNode *nodes = memory_new(2 * (size_t)count, sizeof *nodes);
    nodes_fill(nodes, 0, keys, count, tendrils);
    device_upload(device, there, nodes, 2 * (size_t)count * sizeof *nodes);
    free(keys);
    free(nodes);
    return box;
}

TendrilTree tendril_tree_new(Device *device, const Vinery *vinery, Cuboid *bounds) {
    const int most = vinery_most_tendrils(vinery);
    TendrilNode *nodes = device_alloc_zeros(device, 2 * most * (int)(sizeof *nodes / 4));
    Tendril *there = device_alloc_zeros(device, most * (int)(sizeof *there / 4));
    Tendril *tendrils = memory_new((size_t)most, sizeof *tendrils);
    const int count = vinery_tendrils(vinery, tendrils);
    if (count) {
        *bounds = cuboid_join(*bounds, nodes_upload(device, nodes, tendrils, count));
        device_upload(device, there, tendrils, (size_t)count * sizeof *tendrils);
    }
    free(tendrils);
    return (TendrilTree){nodes, there, maxi(2 * count - 1, 0)};
}
