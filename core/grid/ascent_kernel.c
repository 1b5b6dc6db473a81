/* A clamped rise of a clamped rise is another one, so each cell can take in those downstream. */
#include "grid/ascent_kernel.h"

#include "device/dialect.h"

LIST_KERNEL(ascent_extend) {
    float rise_m = a->from.rise_m[i];
    float low_m = a->from.low_m[i];
    float high_m = a->from.high_m[i];
    int32_t next = a->from.next[i];
    UNROLL
    for (int hop = 1; hop < ASCENT_GROWTH; hop++) {
        const float least_m = clampf(rise_m + a->from.low_m[next], low_m, high_m);
        high_m = clampf(rise_m + a->from.high_m[next], low_m, high_m);
        low_m = least_m;
        rise_m += a->from.rise_m[next];
        next = a->from.next[next];
    }
    a->to.rise_m[i] = rise_m;
    a->to.low_m[i] = low_m;
    a->to.high_m[i] = high_m;
    a->to.next[i] = next;
}
