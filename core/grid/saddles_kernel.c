/* Where a cell's lower neighbours all touch one another, water can get from any of them to any
 * other without climbing to it, so it is on no lowest pass. That rules out all but a few cells in a
 * hundred. The count of separate runs is Yokoi's connectivity number. An outlet does not drain to
 * its lower neighbours, so it may be the pass of any. */
#include "grid/drainage_kernel.h"

#include "device/dialect.h"

KERNEL_INLINE void saddle_find(const saddles_find_args *a, Cell c) {
    const float height_m = a->height_m[c.i];
    int lower = 0;
    int level = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const float there_m = a->height_m[graph_neighbour_or_self(a->graph, c, link)];
        lower |= there_m < height_m ? 1 << link : 0;
        level |= there_m == height_m ? 1 << link : 0;
    }
    const int twice = lower | lower << GRAPH_LINKS;
    const int run_starts = ~twice & (twice >> 1 | twice >> 2) & 0x55;
    const int is_outlet = a->outside[c.i] > a->outside_from;
    const int links = (run_starts & (run_starts - 1)) | level | is_outlet ? lower | level : 0;
    a->saddles[c.i] = (uint8_t)(c.inner ? links : UINT8_MAX);
}

STENCIL_KERNEL(saddles_find, 1) {
    saddle_find(a, c);
}

/* Within a face it is a plane, and any cell on a face's rim may be a pass. */
RAGGED_KERNEL(sphere_saddles_find, 10) {
    saddle_find(a, topology_cell(TOPOLOGY_SPHERE, a->graph, c.i));
}
