/* The ground round a network of streams: the lowest of the V-shaped valleys that they lie in
 * (after Génevaux et al. 2013). Ridges are where two valleys meet. Valid as C and as CUDA. */
#pragma once
#include "math/scalar.h"

/* A stretch of stream from one node to the next. Lengths are in spacings of the nodes, and node
 * (i, j) lies within half a spacing of x = i, y = j. */
typedef struct {
    float x, y, run_x, run_y;
    float per_squared; /* 1 / length² */
    float bed, fall;   /* the height at its start, and the change along it */
    float wall;        /* the rise of its valley's sides in one spacing */
} Reach;

typedef struct {
    const Reach *reaches;
    int width, height;
    float per_x_m, per_y_m; /* spacings in a metre */
} Valleys;

enum { VALLEY_SEARCH = 3 };

/* No reach from beyond the search comes nearer than this, so sides that steepen without limit
 * towards it leave no step where the search moves on. */
#define VALLEY_WIDEST 2.0f

/* At a place in metres from the middle of the network, and at most `ceiling`. Valley floors are
 * rounded over `floor_width`. */
INLINE float valleys_height(const Valleys *v, float x_m, float y_m, float floor_width,
                            float ceiling) {
    const float x =
        clampf(fmaf(x_m, v->per_x_m, 0.5f * (float)(v->width - 1)), 0, (float)(v->width - 1));
    const float y =
        clampf(fmaf(y_m, v->per_y_m, 0.5f * (float)(v->height - 1)), 0, (float)(v->height - 1));
    const int column = (int)(x + 0.5f);
    const int row = (int)(y + 0.5f);
    float least = ceiling;
    for (int j = maxi(row - VALLEY_SEARCH, 0); j <= mini(row + VALLEY_SEARCH, v->height - 1); j++) {
        for (int i = maxi(column - VALLEY_SEARCH, 0);
             i <= mini(column + VALLEY_SEARCH, v->width - 1); i++) {
            const Reach *r = &v->reaches[j * v->width + i];
            const float t =
                saturate(fmaf(x - r->x, r->run_x, (y - r->y) * r->run_y) * r->per_squared);
            const float off_x = fmaf(-t, r->run_x, x - r->x);
            const float off_y = fmaf(-t, r->run_y, y - r->y);
            const float squared = fmaf(off_x, off_x, off_y * off_y);
            const float bed = fmaf(t, r->fall, r->bed);
            const float room = fmaf(squared, -1 / (VALLEY_WIDEST * VALLEY_WIDEST), 1);
            if (room > 1e-6f && bed < least) {
                const float side = sqrtf(fmaf(floor_width, floor_width, squared)) - floor_width;
                least = minf(least, fmaf(r->wall, side / minf(4 * room, 1), bed));
            }
        }
    }
    return least;
}
