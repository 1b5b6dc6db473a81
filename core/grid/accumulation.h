/* What the two ways of accumulating share. Only the kernel includes this. */
#pragma once
#include "device/team.h"
#include "grid/drainage_kernel.h"

KERNEL_INLINE uint32_t own_units(const area_accumulate_args *a, int cell) {
    const float share = a->rain ? saturate(a->rain[cell]) : 1;
    return (uint32_t)(int32_t)(share * topology_area_m2(a->topology, a->graph, cell) / a->unit_m2 +
                               0.5f);
}

KERNEL_INLINE int32_t downstream(const area_accumulate_args *a, int cell) {
    return a->receivers[cell] == cell ? RECEIVER_NONE : a->receivers[cell];
}
