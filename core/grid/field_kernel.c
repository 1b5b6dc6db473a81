/* Sums, separable resampling, and cutting. */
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

GRID_KERNEL(window_copy) {
    const int x = clampi(c.x + a->x, 0, a->grid.width - 1);
    const int y = clampi(c.y + a->y, 0, a->grid.height - 1);
    const float value = a->from[y * a->grid.width + x];
    a->to[c.i] = ((x == c.x + a->x) & (y == c.y + a->y)) ? value : 0;
}
