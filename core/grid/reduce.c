/* Launches reductions and reads their results. */
#include "grid/reduce.h"

#include "grid/reduce_kernel.h"
#include "math/scalar.h"

const uint64_t *field_extreme_keys(Device *device, const float *field, int count) {
    uint64_t *keys = DEVICE_NEW(device, uint64_t, 2);
    device_fill(device, keys, UINT32_MAX, 4);
    RUN_LIST(device, extremes_fold, (count + EXTREMES_RUN - 1) / EXTREMES_RUN, .keys = keys,
             .field = field, .count = count);
    return keys;
}

Extremes field_extremes(Device *device, const float *field, int count) {
    const int mark = device_mark(device);
    uint64_t keys[2];
    device_download(device, keys, field_extreme_keys(device, field, count), sizeof keys);
    device_release(device, mark);
    if (!device_is_live(device)) {
        return (Extremes){0};
    }
    return (Extremes){.low = float_from_rank((uint32_t)(keys[0] >> 32)),
                      .high = float_from_rank(~(uint32_t)(keys[1] >> 32))};
}

double field_sum(Device *device, const float *field, int count) {
    const int mark = device_mark(device);
    double sums[SUM_LANES];
    double *lanes = DEVICE_NEW(device, double, SUM_LANES);
    RUN_LIST(device, lanes_sum, SUM_LANES, .sums = lanes, .field = field, .count = count);
    device_download(device, sums, lanes, sizeof sums);
    device_release(device, mark);
    double sum = 0;
    for (int lane = 0; lane < SUM_LANES; lane++) {
        sum += sums[lane];
    }
    return sum;
}
