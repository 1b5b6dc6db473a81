/* Each node's beads are halved across the longest side of their box. */
#include "render/lens/beads.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct {
    Bead bead;
    float rank_m;
    int index;
} RankedBead;

static int by_rank(const void *left, const void *right) {
    const RankedBead *a = left;
    const RankedBead *b = right;
    return a->rank_m != b->rank_m ? (a->rank_m > b->rank_m ? 1 : -1) : a->index - b->index;
}

static Cuboid beads_bounds(const RankedBead *beads, int count) {
    Cuboid box = cuboid_none();
    for (int i = 0; i < count; i++) {
        const Bead *bead = &beads[i].bead;
        box = cuboid_join(box, cuboid_around(bead->center_m, vec3_all(bead->radius_m)));
    }
    return box;
}

/* So many beads take twice as many nodes, less one. */
static void nodes_fill(BeadNode *nodes, int first, RankedBead *beads, int count) {
    BeadNode *node = &nodes[first];
    if (count == 1) {
        *node =
            (BeadNode){beads->bead.center_m, beads->bead.radius_m, beads->bead.albedo, first + 1};
        return;
    }
    const Cuboid box = beads_bounds(beads, count);
    const Vec3 sides = vec3_sub(box.high, box.low);
    *node =
        (BeadNode){.center_m = vec3_mix(box.low, box.high, 0.5f), .after = first + 2 * count - 1};
    for (int i = 0; i < count; i++) {
        const Vec3 at_m = beads[i].bead.center_m;
        beads[i].rank_m = sides.x >= maxf(sides.y, sides.z) ? at_m.x
                          : sides.y >= sides.z              ? at_m.y
                                                            : at_m.z;
        node->radius_m = maxf(node->radius_m, 1.001f * vec3_length(vec3_sub(at_m, node->center_m)) +
                                                  beads[i].bead.radius_m);
    }
    qsort(beads, (size_t)count, sizeof *beads, by_rank);
    const int half = count / 2;
    nodes_fill(nodes, first + 1, beads, half);
    nodes_fill(nodes, first + 2 * half, beads + half, count - half);
}

BeadTree bead_tree_new(Device *device, const Bead *beads, int count, Cuboid *bounds) {
    if (count == 0) {
        return (BeadTree){0};
    }
    BeadNode *there = DEVICE_NEW(device, BeadNode, 2 * count);
    Bead *all = memory_new((size_t)count, sizeof *all);
    RankedBead *shown = memory_new((size_t)count, sizeof *shown);
    BeadNode *nodes = memory_new(2 * (size_t)count, sizeof *nodes);
    device_download(device, all, beads, (size_t)count * sizeof *all);
    int shown_count = 0;
    for (int i = 0; i < count; i++) {
        if (all[i].radius_m > 0) {
            shown[shown_count++] = (RankedBead){.bead = all[i], .index = i};
        }
    }
    if (shown_count > 0) {
        *bounds = cuboid_join(*bounds, beads_bounds(shown, shown_count));
        nodes_fill(nodes, 0, shown, shown_count);
    }
    device_upload(device, there, nodes, 2 * (size_t)count * sizeof *nodes);
    free(all);
    free(shown);
    free(nodes);
    return (BeadTree){there, maxi(2 * shown_count - 1, 0)};
}
