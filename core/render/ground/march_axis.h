/* A march along one axis of the grid. At the map's border it is reflected, or carried across, which
 * repeats the map without end. Valid as C and as CUDA. */
#pragma once
#include "render/ground/heightfield.h"

/* In cells, the ray is at origin + pace × t. */
typedef struct {
    float origin, pace, per_pace;
    int patch;
} MarchAxis;

INLINE MarchAxis axis_new(Fold fold, float pace) {
    const float slowest = 1e-20f;
    MarchAxis axis;
    axis.origin = (float)fold.patch + fold.within;
    axis.pace = fabsf(pace) < slowest ? slowest : fold.sense * pace;
    axis.per_pace = 1 / axis.pace;
    axis.patch = fold.patch;
    return axis;
}

/* The line of the grid at which the ray leaves its node. */
INLINE int axis_border(const MarchAxis *axis, int level, int patches) {
    return mini(((axis->patch >> level) + (axis->pace > 0)) << level, patches);
}

/* Moves within the node, and never backwards, whatever rounding says. */
INLINE void axis_slide(MarchAxis *axis, int border, float t) {
    const int last = axis->pace > 0 ? border - 1 : border;
    const float low = (float)mini(axis->patch, last);
    const float high = (float)maxi(axis->patch, last);
    axis->patch = (int)clampf(axis->origin + axis->pace * t, low, high);
}

INLINE void axis_cross(MarchAxis *axis, int border, int patches, Edges edges) {
    axis->patch = axis->pace > 0 ? border : border - 1;
    if (axis->patch >= 0 && axis->patch < patches) {
        return;
    }
    if (edges == EDGES_WRAP) {
        const int shift = axis->patch < 0 ? patches : -patches;
        axis->origin += (float)shift;
        axis->patch += shift;
    } else {
        axis->origin = 2 * (float)border - axis->origin;
        axis->pace = -axis->pace;
        axis->per_pace = -axis->per_pace;
        axis->patch = clampi(axis->patch, 0, patches - 1);
    }
}
