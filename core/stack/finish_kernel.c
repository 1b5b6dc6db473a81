/* Catmull-Rom along one axis, at under half a cell from each of the ground's samples. It is
 * held between the two samples beside it, so that level ground does not ring at its edge. */
#include "stack/finish_kernel.h"

#include "device/dialect.h"

/* Beyond its ends the line goes straight on, as it does in field_resample. */
KERNEL_INLINE float sample_at(const float *from, int first, int stride, int last, int k) {
    const int own = clampi(k, 0, last);
    const float value = from[first + stride * own];
    return value + (value - from[first + stride * clampi(2 * own - k, 0, last)]);
}

/* Where the two grids agree it copies, and past the ground it gives 0. */
RAGGED_KERNEL(frame_sample, 3) {
    const int x = c.x + a->x;
    const int y = c.y + a->y;
    const int width = a->ground.width;
    const bool is_inside = x >= 0 && y >= 0 && x < width && y < a->ground.height;
    const float from_middle = (float)(a->is_vertical ? c.y : c.x) - a->middle;
    const float shift = clampf(from_middle * a->excess, -0.5f, 0.5f);
    float value = is_inside ? a->from[y * width + x] : 0;
    if (is_inside && shift != 0) {
        const int first = a->is_vertical ? x : y * width;
        const int stride = a->is_vertical ? width : 1;
        const int last = (a->is_vertical ? a->ground.height : width) - 1;
        const int k = (a->is_vertical ? y : x) - (shift < 0);
        const float before = a->from[first + stride * maxi(k, 0)];
        const float after = a->from[first + stride * mini(k + 1, last)];
        value =
            cubic(sample_at(a->from, first, stride, last, k - 1), before, after,
                  sample_at(a->from, first, stride, last, k + 2), shift < 0 ? shift + 1 : shift);
        value = clampf(value, minf(before, after), maxf(before, after)) + 0;
    }
    a->to[c.i] = value;
}
