/* Sums, separable resampling, and no-data. */
#include "grid/field_kernel.h"

#include "device/dialect.h"
#include "math/elementary.h"

#define LOG10_OF_2 0.30103f

LIST_KERNEL(values_add) {
    a->to[i] = maxf(fmaf(a->scale, a->term[i], a->base[i]), a->least);
}

LIST_KERNEL(values_log) {
    a->field[i] = LOG10_OF_2 * math_log2(maxf(a->field[i], 1e-30f));
}

/* Beyond an edge that does not wrap, the line goes straight on: a mirror would leave a level lip.
 */
KERNEL_INLINE float line_at(const Resample *a, int first, int stride, int k) {
    const int last = a->from_size - 1;
    const int own =
        a->edges == EDGES_WRAP ? grid_fold(k, a->from_size, EDGES_WRAP) : clampi(k, 0, last);
    const int opposite = a->edges == EDGES_WRAP ? own : clampi(2 * own - k, 0, last);
    const float value = a->from[first + stride * own];
    return value + (value - a->from[first + stride * opposite]);
}

/* Sample `at` of the result, from the line that starts at `first` and steps by `stride`. */
KERNEL_INLINE float line_enlarge(const Resample *a, int first, int stride, int at) {
    const float position = fmaf((float)at + 0.5f, (float)a->from_size / (float)a->to_size, -0.5f);
    const int k = floor_to_int(position);
    return cubic(line_at(a, first, stride, k - 1), line_at(a, first, stride, k),
                 line_at(a, first, stride, k + 1), line_at(a, first, stride, k + 2),
                 position - (float)k);
}

/* Lengths count in 1 / to_size of a source cell, which makes every overlap whole. Summing
 * departures from the first sample returns level ground exactly. */
KERNEL_INLINE float line_reduce(const Resample *a, int first, int stride, int at) {
    const int begin = at * a->from_size;
    const int end = begin + a->from_size;
    const int k_first = begin / a->to_size;
    const float origin = a->from[first + stride * k_first];
    float sum = 0;
    for (int k = k_first + 1; k * a->to_size < end; k++) {
        const int overlap = mini(end - k * a->to_size, a->to_size);
        sum = fmaf((float)overlap, a->from[first + stride * k] - origin, sum);
    }
    return origin + sum / (float)a->from_size;
}

GRID_KERNEL(rows_enlarge) {
    a->to[c.i] = line_enlarge(a, c.y * a->from_width, 1, c.x);
}

GRID_KERNEL(columns_enlarge) {
    a->to[c.i] = line_enlarge(a, c.x, a->from_width, c.y);
}

GRID_KERNEL(rows_reduce) {
    a->to[c.i] = line_reduce(a, c.y * a->from_width, 1, c.x);
}

GRID_KERNEL(columns_reduce) {
    a->to[c.i] = line_reduce(a, c.x, a->from_width, c.y);
}

LIST_KERNEL(voids_find) {
    const uint32_t exponent = 0x7f800000u;
    const uint32_t bits = float_bits(a->field[i]);
    const bool finite = (bits & exponent) != exponent;
    a->field[i] = float_from_bits(finite ? bits : 0);
    a->valid[i] = finite ? 1.0f : 0.0f;
}

/* A weight this small is rounding from the reductions, or too little to take a mean from. */
#define LEAST_WEIGHT 1e-3f

LIST_KERNEL(voids_take) {
    const float weight = a->weights[i];
    const float mean = a->field[i] / maxf(weight, LEAST_WEIGHT);
    const float around = a->around[i];
    a->field[i] = weight > LEAST_WEIGHT ? mean : around;
}

LIST_KERNEL(voids_mark) {
    const uint32_t quiet_nan = 0x7fc00000u;
    const uint32_t bits = float_bits(a->from[i]);
    a->to[i] = float_from_bits(a->valid[i] < 0.5f ? quiet_nan : bits);
}
