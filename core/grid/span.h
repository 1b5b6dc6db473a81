/* Heights as shares of their range. Valid as C and as CUDA. */
#pragma once
#include "math/scalar.h"

/* Level ground has no size, and all of it lies at share 0. */
typedef struct {
    float low_m, size_m, per_m;
} Span;

INLINE Span span_of(float low_m, float high_m) {
    const Span span = {low_m, high_m - low_m, high_m - low_m > 1e-12f ? 1 / (high_m - low_m) : 0};
    return span;
}

INLINE float span_share(Span span, float height_m) {
    return (height_m - span.low_m) * span.per_m;
}
