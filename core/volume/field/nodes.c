/* Lays out, allocates and sums a lattice's values. */
#include "volume/field/nodes.h"

#include "math/precise.h"
#include "volume/field/nodes_kernel.h"

#include <stdlib.h>

/* Rows are whole vectors, and on a lattice that may be solved directly whole packs. */
enum { VECTOR = 8, PACKED_MOST_LAST = 48, ALIGNMENT = 64, SUMS_DOWNLOADED = 4096 };

static int rounded_up(int value, int step) {
    return (value + step - 1) / step * step;
}

NodeLattice lattice_of(int last) {
    const int pitch = rounded_up(last + 1, last < PACKED_MOST_LAST ? PACK_MOST : VECTOR);
    return (NodeLattice){.last = last,
                         .pitch = pitch,
                         .plane = pitch * (last + 1),
                         .per_side = UINT32_MAX / (uint32_t)(last + 1) + 1};
}

float *nodes_new(Device *device, NodeLattice lattice) {
    const int guard = rounded_up(lattice.plane + 4 * lattice.pitch, ALIGNMENT);
    float *values = device_alloc_zeros(device, lattice_count(lattice) + 2 * guard);
    return values + guard;
}

const void *nodes_table(Device *device, void *table, size_t bytes) {
    void *copy = device_alloc(device, bytes);
    device_upload(device, copy, table, bytes);
    free(table);
    return copy;
}

static int sums_count(int count) {
    return rounded_up(count, SUMMANDS) / SUMMANDS;
}

float *nodes_sums_new(Device *device, NodeLattice lattice) {
    return device_alloc_zeros(device, 2 * sums_count(lattice_count(lattice)) + 8 * SUMMANDS);
}

double nodes_norm(Device *device, NodeLattice lattice, const float *values, double typical,
                  float *sums) {
    const float scale = (float)mind(1 / typical, 1e37);
    int count = sums_count(lattice_count(lattice));
    RUN_LIST(device, nodes_square, count, .values = values, .sums = sums, .count = count,
             .scale = scale);
    /* Each round's sums follow a gap of zeros, which rounds up the count before. */
    while (count > SUMS_DOWNLOADED) {
        float *next = sums + count + SUMMANDS;
        count = sums_count(count);
        RUN_LIST(device, nodes_gather, count, .values = sums, .sums = next, .count = count);
        sums = next;
    }
    float last[SUMS_DOWNLOADED];
    device_download(device, last, sums, sizeof *last * (size_t)count);
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += (double)last[i];
    }
    return sqrt(total) / (double)scale;
}
