/* Rays through the tiers. A ray is cut into legs, and each is marched through the finest tier that
 * holds it. Valid as C and as CUDA. */
#pragma once
#include "render/ground/cone.h"
#include "render/ground/tiers.h"

enum { LEG_FIRST_LEVEL = 6 };

typedef struct {
    int tier;
    float near_m, far_m;
    float end_m; /* of the last leg */
} Leg;

/* What comes before the first. */
INLINE Leg leg_start(const Tiers *tiers, Ray ray, float near_m, float far_m) {
    Stretch whole = {near_m, far_m};
    if (tiers->fields[0].alone) {
        whole = march_over(&tiers->fields[0], ray, near_m, far_m);
    }
    const Leg leg = {0, whole.near_m, whole.near_m, whole.far_m};
    return leg;
}

/* False after the last. */
INLINE bool leg_next(const Tiers *tiers, Ray ray, Leg *leg) {
    const float from_m = leg->far_m;
    if (from_m >= leg->end_m) {
        return false;
    }
    leg->near_m = from_m;
    leg->far_m = leg->end_m;
    for (; leg->tier > 0; leg->tier--) {
        const float leave_m = march_over(&tiers->fields[leg->tier], ray, from_m, leg->end_m).far_m;
        if (leave_m > from_m) {
            leg->far_m = leave_m;
            break;
        }
    }
    for (; leg->tier < tiers->finest; leg->tier++) {
        const Stretch inner = march_over(&tiers->fields[leg->tier + 1], ray, from_m, leg->far_m);
        if (inner.near_m >= inner.far_m) {
            break;
        }
        if (inner.near_m > from_m) {
            leg->far_m = inner.near_m;
            break;
        }
        leg->far_m = inner.far_m;
    }
    return true;
}

/* As march_hit. */
INLINE float tiers_hit(const Tiers *tiers, Ray ray, float near_m, float far_m) {
    Leg leg = leg_start(tiers, ray, near_m, far_m);
    float hit_m = MARCH_MISS;
    while (hit_m >= MARCH_MISS && leg_next(tiers, ray, &leg)) {
        hit_m = march_hit(&tiers->fields[leg.tier], ray, leg.near_m, leg.far_m, LEG_FIRST_LEVEL);
    }
    return hit_m;
}

/* As march_sunlight. */
INLINE float tiers_sunlight(const Tiers *tiers, Cone cone) {
    Leg leg = leg_start(tiers, cone.axis, 0, cone_end_m(&cone, &tiers->fields[tiers->finest]));
    while (cone.horizon < 1 && leg_next(tiers, cone.axis, &leg)) {
        cone_march(&cone, &tiers->fields[leg.tier], leg.near_m, leg.far_m,
                   leg.near_m > 0 ? LEG_FIRST_LEVEL : 0);
    }
    return horizon_light(cone.horizon);
}
