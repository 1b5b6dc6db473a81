/* Sums, separable resampling, and cutting. */
#include "grid/field_kernel.h"

#include "device/gang.h"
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

/* Where sample `at` of the result lies in the source. */
KERNEL_INLINE float line_position(const Resample *a, int at) {
    return fmaf((float)at + 0.5f, (float)a->from_size / (float)a->to_size, -0.5f);
}

/* On the line that starts at `first` and steps by `stride`. */
KERNEL_INLINE float line_enlarge(const Resample *a, int first, int stride, float position) {
    const int k = floor_to_int(position);
    return cubic(line_at(a, first, stride, k - 1), line_at(a, first, stride, k),
                 line_at(a, first, stride, k + 1), line_at(a, first, stride, k + 2),
                 position - (float)k);
}

KERNEL_INLINE bool line_is_inner(const Resample *a, float position) {
    return position >= 1 && position < (float)(a->from_size - 2);
}

/* The same away from the ends, from the sample before the position. Adding 0 does to a negative
 * zero what line_at does. */
KERNEL_INLINE float line_enlarge_inner(const float *from, int stride, float t) {
    return cubic(from[-stride] + 0, from[0] + 0, from[stride] + 0, from[2 * stride] + 0, t);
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

RAGGED_KERNEL(rows_enlarge, 3) {
    const float position = line_position(a, c.x);
    const int first = c.y * a->from_width;
    a->to[c.i] = line_is_inner(a, position) ? line_enlarge_inner(a->from + (first + (int)position),
                                                                 1, position - floorf(position))
                                            : line_enlarge(a, first, 1, position);
}

RAY_GANG_KERNEL(columns_enlarge, 1) {
    const float position = line_position(a, first.y);
    const int stride = a->from_width;
    float *to = a->to + first.i;
    if (line_is_inner(a, position)) {
        const float *from = a->from + (first.x + stride * (int)position);
        EACH_IN_GANG (k, count) {
            to[k] = line_enlarge_inner(from + k, stride, position - floorf(position));
        }
    } else {
        for (int k = 0; k < count; k++) {
            to[k] = line_enlarge(a, first.x + k, stride, position);
        }
    }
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
