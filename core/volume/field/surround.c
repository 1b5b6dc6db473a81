/* One series about the centre would diverge beside mass near the grid's edge. So every place near
 * the grid sums the series of blocks that are small for their distance from it. */
#include "volume/field/surround.h"

#include "base/memory.h"
#include "volume/field/surround_kernel.h"
#include "volume/voxels.h"

#include <stdlib.h>

/* How far each shell reaches, as a multiple of the lattice's reach. */
static const float SHELL_REACH[SHELLS] = {1.35f, 2.1f, 3.8f, 8};
static const float SHELL_FADE_NODES = 1.5f;
static const float CORE_NODES = 3; /* of the first shell */

static void nests_lay(Nest nests[1 + SHELLS], NodeLattice lattice, Inset inset) {
    const float middle = inset_middle(inset);
    nests[0] = (Nest){.lattice = lattice,
                      .per_cell = 1,
                      .middle = middle,
                      .whole = 0.5f * (float)inset.side,
                      .end = minf(middle, (float)lattice.last - middle) - 1};
    for (int k = 0; k < SHELLS; k++) {
        const float shell_middle = 0.5f * (SHELL_SIDE - 1);
        const float end = SHELL_REACH[k] * nests[0].end;
        const float spacing = end / (shell_middle - 1);
        nests[k + 1] = (Nest){.lattice = {SHELL_SIDE - 1, SHELL_SIDE, SHELL_SIDE * SHELL_SIDE},
                              .per_cell = 1 / spacing,
                              .middle = shell_middle,
                              .whole = end - SHELL_FADE_NODES * spacing,
                              .end = end};
    }
}

/* Fewer places than a pack's are made up with the last. */
static Flock flock_of(const Vec3 *places, int count) {
    Flock flock;
    Cuboid box = cuboid_none();
    for (int k = 0; k < PACK_MOST; k++) {
        const Vec3 place = places[mini(k, count - 1)];
        flock.x[k] = place.x;
        flock.y[k] = place.y;
        flock.z[k] = place.z;
        box = cuboid_join(box, (Cuboid){place, place});
    }
    flock.low = box.low;
    flock.high = box.high;
    return flock;
}

static int faces_list(const Nest *nest, Flock *flocks) {
    enum { PLACES = RIM_FACES * FACE_SIDE * FACE_SIDE };
    const NodeLattice spans = {.last = FACE_SPANS};
    const float spacing = (float)nest->lattice.last / FACE_SPANS;
    Vec3 *places = memory_new(PLACES, sizeof *places);
    for (int i = 0; i < PLACES; i++) {
        const int face = i / (FACE_SIDE * FACE_SIDE);
        const int u = i % FACE_SIDE;
        const int v = i / FACE_SIDE % FACE_SIDE;
        const NodeAt node = rim_node(spans, face, u - 1, v - 1);
        places[face_slot(face, u, v)] = vec3_step(
            vec3_all(-nest->middle), vec3((float)node.x, (float)node.y, (float)node.z), spacing);
    }
    for (int k = 0; k < PLACES / PACK_MOST; k++) {
        flocks[k] = flock_of(places + k * PACK_MOST, PACK_MOST);
    }
    free(places);
    return PLACES / PACK_MOST;
}

/* A flock for each 4 × 2 × 2 nodes of which the view reads any outside the lattice. Returns the
 * new count of flocks. */
static int shell_list(const Nest *nests, int shell, int32_t *slots, Flock *flocks, int count) {
    const Nest *nest = &nests[shell];
    const float least_reach = nests[shell - 1].whole - 2.01f / nest->per_cell;
    for (int tile = 0; tile < SHELL_NODES / PACK_MOST; tile++) {
        const int row = tile / (SHELL_SIDE / 4);
        const int corner = lattice_index(nest->lattice, tile % (SHELL_SIDE / 4) * 4,
                                         row % (SHELL_SIDE / 2) * 2, row / (SHELL_SIDE / 2) * 2);
        Vec3 places[PACK_MOST];
        int taken = 0;
        for (int k = 0; k < PACK_MOST; k++) {
            const int node = corner + lattice_index(nest->lattice, k % 4, k / 4 % 2, k / 8);
            const Vec3 place = shell_place(nest, node);
            if (nest_reach(place) < maxf(least_reach, nests[0].end)) {
                slots[node] = nest_reach(place) < least_reach ? SLOT_UNUSED : SLOT_IN_LATTICE;
            } else {
                slots[node] = count * PACK_MOST + taken;
                places[taken++] = place;
            }
        }
        if (taken > 0) {
            flocks[count++] = flock_of(places, taken);
        }
    }
    return count;
}

static void places_list(Surround *surround) {
    enum { NODES = SHELLS * SHELL_NODES };
    Flock *flocks =
        memory_new((RIM_FACES * FACE_SIDE * FACE_SIDE + NODES) / PACK_MOST, sizeof *flocks);
    int32_t *slots = memory_new(NODES, sizeof *slots);
    int count = faces_list(&surround->nests[0], flocks);
    for (int k = 0; k < SHELLS; k++) {
        count = shell_list(surround->nests, k + 1, slots + k * SHELL_NODES, flocks, count);
    }
    surround->place_count = count * PACK_MOST;
    surround->flocks = nodes_table(surround->device, flocks, sizeof *flocks * (size_t)count);
    surround->slots = nodes_table(surround->device, slots, sizeof *slots * NODES);
}

Surround surround_new(Device *device, NodeLattice lattice, Inset inset) {
    const int leaf_cells = (inset.side + LEAVES_A_SIDE - 1) / LEAVES_A_SIDE;
    Surround surround = {
        .device = device,
        .layout = {.inset = inset,
                   .leaf_cells = leaf_cells,
                   .overhang = (leaf_cells * LEAVES_A_SIDE - inset.side) / 2,
                   .column_pitch = (inset.side + PACK_MOST - 1) / PACK_MOST * PACK_MOST}};
    nests_lay(surround.nests, lattice, inset);
    places_list(&surround);
    surround.blocks = DEVICE_NEW(device, MassBlock, blocks_above(LEAF_DEPTH + 1));
    surround.columns = DEVICE_NEW(device, float, COLUMN_SUMS *columns_count(surround.layout));
    surround.strips = DEVICE_NEW(device, float, RIM_FACES *FACE_SIDE *(lattice.last + 1));
    surround.potentials = DEVICE_NEW(device, float, surround.place_count);
    surround.rim = DEVICE_NEW(device, float, rim_length(lattice));
    surround.shells = device_alloc_zeros(device, SHELLS * SHELL_NODES);
    return surround;
}

/* The series is about the centre of mass, unless the signs cancel so far as to put that anywhere.
 */
static FarField far_of(const Surround *surround, MassBlock root, float per_cell, double a0) {
    const float *m = root.moments.of;
    const float mass = m[term_at(0, 0, 0)];
    const Vec3 dipole = vec3(m[term_at(1, 0, 0)], m[term_at(0, 1, 0)], m[term_at(0, 0, 1)]);
    const Vec3 center =
        fabsf(mass) > 0.75f * root.weight ? vec3_step(root.center, dipole, 1 / mass) : vec3_all(0);
    moments_move(&root.moments, vec3_sub(root.center, center));
    FarField far = {.mass = mass,
                    .center = vec3_scale(center, 1 / per_cell),
                    .core = CORE_NODES / surround->nests[1].per_cell,
                    .knee = (float)(2 * sqrt(maxd((double)mass, 0) * a0)),
                    .series = moments_series(&root.moments),
                    .per_cell = per_cell};
    far.series.of[term_at(0, 0, 0)] = 0;
    return far;
}

void surround_weigh(Surround *surround, const float *load, double a0) {
    Device *device = surround->device;
    const NodeLattice lattice = surround->nests[0].lattice;
    const BlockLayout layout = surround->layout;
    const float per_cell = 1 / (float)(LEAVES_A_SIDE * layout.leaf_cells);
    RUN_LIST(device, blocks_columns, columns_count(layout), .lattice = lattice, .layout = layout,
             .load = load, .columns = surround->columns);
    RUN_LIST(device, blocks_leaves, 1 << 3 * LEAF_DEPTH, .layout = layout,
             .columns = surround->columns, .blocks = surround->blocks);
    for (int depth = LEAF_DEPTH - 1; depth >= 0; depth--) {
        RUN_LIST(device, blocks_join, 1 << 3 * depth, .depth = depth, .blocks = surround->blocks);
    }
    /* Asked for here, so that the host runs ahead of the device through all that follows. */
    MassBlock root;
    device_download(device, &root, surround->blocks, sizeof root);
    surround->far = far_of(surround, root, per_cell, a0);
    surround->weight = (double)root.weight;
    RUN_LIST(device, blocks_sum, surround->place_count, .per_cell = per_cell,
             .blocks = surround->blocks, .flocks = surround->flocks,
             .potentials = surround->potentials);
    RUN_GRID(device, surround_strips, lattice.last + 1, RIM_FACES * FACE_SIDE, .lattice = lattice,
             .from = surround->potentials, .to = surround->strips);
    RUN_RIM(device, surround_rim, lattice, .from = surround->strips, .to = surround->rim);
}

void surround_fill(const Surround *surround, const FarField *far, const float *potentials,
                   const float *nodes) {
    surround_shells_args args = {.far = *far,
                                 .slots = surround->slots,
                                 .potentials = potentials,
                                 .nodes = nodes,
                                 .shells = surround->shells};
    for (int k = 0; k <= SHELLS; k++) {
        args.nests[k] = surround->nests[k];
    }
    device_run(surround->device, &surround_shells, &args, SHELLS * SHELL_NODES, 1);
}
