/* Values on a lattice, on the device. */
#pragma once
#include "device/device.h"
#include "volume/field/lattice.h"

NodeLattice lattice_of(int last);

/* Zeros, with more of them on either side, so that a stencil needs no test for the rim. */
float *nodes_new(Device *device, NodeLattice lattice);

/* A copy on the device of a table, which it frees. */
const void *nodes_table(Device *device, void *table, size_t bytes);

static inline void nodes_swap(float **a, float **b) {
    float *was_a = *a;
    *a = *b;
    *b = was_a;
}

/* Room for nodes_norm to work in. */
float *nodes_sums_new(Device *device, NodeLattice lattice);

/* The root of the sum of their squares. `typical` keeps those in range. Waits for the device. */
double nodes_norm(Device *device, NodeLattice lattice, const float *values, double typical,
                  float *sums);

/* A GPU would cut a taller launch into interleaved slices. A stencil needs the planes on either
 * side of its own to be in the cache, so it is cut here instead, into runs of rows. */
enum { LAUNCH_MOST_ROWS = 400000 };

/* RUN_GRID in such runs, of a kernel with a `first_row`. */
#define RUN_ROWS(device, kernel, width, rows, ...)                                                 \
    for (int first_row = 0; first_row < (rows); first_row += LAUNCH_MOST_ROWS)                     \
    RUN_GRID(device, kernel, width, mini((rows)-first_row, LAUNCH_MOST_ROWS),                      \
             .first_row = first_row, __VA_ARGS__)

#define RUN_NODES(device, kernel, on, ...)                                                         \
    RUN_ROWS(device, kernel, (on).pitch, lattice_rows(on), .lattice = (on), __VA_ARGS__)

#define RUN_RIM(device, kernel, on, ...)                                                           \
    RUN_GRID(device, kernel, (on).last + 1, RIM_FACES * ((on).last + 1), .lattice = (on),          \
             __VA_ARGS__)
