/* What two bodies come to together. Valid as C and as CUDA. */
#pragma once
#include "math/growth.h"
#include "orbit/bodies/orbiter.h"

/* It has the room of both. Neither is below 0. */
INLINE double radius_joined(double one, double other) {
    const double larger = maxd(one, other);
    const double ratio = larger > 0 ? mind(one, other) / larger : 0;
    return larger * precise_cbrt(1 + ratio * ratio * ratio);
}

/* Takes the part into a centre of mass, but for its radius. Returns its share of their mass. */
INLINE double orbiter_gather(Orbiter *center, const Orbiter *part) {
    center->mass += part->mass;
    const double share = part->mass / center->mass;
    center->at = vec3d_step(center->at, vec3d_sub(part->at, center->at), share);
    center->velocity =
        vec3d_step(center->velocity, vec3d_sub(part->velocity, center->velocity), share);
    return share;
}

/* Mass, momentum and room add, but a part without mass brings no room. It is then gone. */
INLINE void orbiter_absorb(Orbiter *whole, Orbiter *part) {
    const double share = orbiter_gather(whole, part);
    whole->radius = share > 0 ? radius_joined(whole->radius, part->radius) : whole->radius;
    const Orbiter gone = {part->at, {0, 0, 0}, 0, -1};
    *part = gone;
}
