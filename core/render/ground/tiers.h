/* Finer ground near the camera: nested panes, each a heightfield with half the cell of the one
 * around it, as in geometry clipmaps (Losasso and Hoppe 2004). Towards its border a tier fades into
 * exactly its parent's surface. Valid as C and as CUDA. */
#pragma once
#include "render/ground/heightfield.h"

enum { TIERS_MOST = 10 };

#define TIER_FADE 0.2f /* the share of a pane's reach over which it fades out */

/* Where a tier departs from its parent. It follows the camera smoothly, and the samples do not. */
typedef struct {
    float east_m, north_m;
    float reach_x_m, reach_y_m;
    float strength;
} Pane;

typedef struct {
    union {                                 /* for the reason that Coats gives */
        Heightfield fields[TIERS_MOST + 1]; /* the first is the whole terrain */
    };
    Pane outermost;
    float nearest_m; /* roughly, the distance to the nearest ground in view */
    int finest;      /* 0 if there are none */
} Tiers;

INLINE float pane_weight(const Pane *pane, float east_m, float north_m) {
    return pane->strength *
           smoothstep(1, 1 - TIER_FADE, fabsf(east_m - pane->east_m) / pane->reach_x_m) *
           smoothstep(1, 1 - TIER_FADE, fabsf(north_m - pane->north_m) / pane->reach_y_m);
}

/* The finest field over a place. */
INLINE const Heightfield *tiers_field(const Tiers *tiers, float east_m, float north_m) {
    int tier = 0;
    while (tier < tiers->finest) {
        const Heightfield *next = &tiers->fields[tier + 1];
        const Vec3 corner_m = grid_place(next->grid, 0, 0, 0);
        if (fabsf(east_m - next->east_m) > -corner_m.x ||
            fabsf(north_m - next->north_m) > corner_m.y) {
            break;
        }
        tier++;
    }
    return &tiers->fields[tier];
}
