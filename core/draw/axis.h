/* A range of numbers laid along a line, and round numbers to mark on it. */
#pragma once
#include "math/elementary.h"

typedef struct {
    float low, high;    /* low is less */
    int is_logarithmic; /* and then low is above 0 */
} Axis;

/* 0 at its low end and 1 at its high end. Valid as C and as CUDA. */
INLINE float axis_share(Axis axis, float value) {
    if (axis.is_logarithmic) {
        return math_log2(maxf(value / axis.low, 1e-30f)) / math_log2(axis.high / axis.low);
    }
    return (value - axis.low) / (axis.high - axis.low);
}

enum { AXIS_MOST_TICKS = 12 };

typedef struct {
    float value;
    char label[24];
} Tick;

/* The least axis with round ends that holds these values, which may be equal. */
Axis axis_around(float low, float high, bool is_logarithmic);

/* Fills in at most `most` ticks, from 2 to AXIS_MOST_TICKS, and returns their count. They are
 * multiples of 1, 2 or 5 times a power of ten, or on a wide logarithmic axis powers of ten. */
int axis_ticks(Axis axis, int most, Tick ticks[AXIS_MOST_TICKS]);
