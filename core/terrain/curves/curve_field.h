/* The signed distance field of a curve, with the curve's height and progress carried along. */
#pragma once
#include "device/device.h"
#include "terrain/curves/curve_field_kernel.h"
#include "terrain/curves/trace.h"

typedef struct {
    float reach_m; /* distances stop here, and the other values mean nothing beyond */
    float exact_m; /* above 0: values this near are the nearest point's, and further out a mean */
    bool fills;    /* a closed curve has an inside, where distances are negative to any depth */
} CurveReach;

/* Allocates a field and fills it. The trace has all its heights. When edges wrap, a curve comes
 * back in on the other side, from as far as two maps away. */
CurveField curve_field_new(Device *device, Grid grid, const Trace *trace, CurveReach reach);

/* Where nothing is near; to start a join from. */
#define NO_CURVE_M 1e12f
