/* v += a × kick, x += v × drift. */
#include "orbit/gravity/throng_kernel.h"

#include "device/dialect.h"

KERNEL_INLINE bool is_in_range(Vec3d v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z) < THRONG_LARGEST;
}

SCATTER_KERNEL(throng_leap, 6) {
    Orbiter *body = &a->bodies[i];
    if (orbiter_is_gone(body)) {
        return;
    }
    const Vec3d velocity = vec3d_step(body->velocity, a->pulls[i].acceleration, a->kick);
    if (is_in_range(velocity) && is_in_range(vec3d_step(body->at, velocity, a->drift))) {
        body->at = vec3d_step(body->at, velocity, a->drift);
        body->velocity = velocity;
    } else {
        atomic_min_64(a->fault, a->step << THRONG_BODY_BITS | (uint64_t)i);
    }
}

SCATTER_KERNEL(throng_sum, 100) {
    Totals sum = ZEROED;
    for (int source = i; source < a->source_count; source += a->lanes) {
        const Orbiter *body = &a->bodies[a->order[source]];
        if (body->mass > 0) {
            const Vec3d momentum = vec3d_scale(body->velocity, body->mass);
            const double momentum_size = body->mass * vec3d_length(body->velocity);
            const Totals own = {0.5 * vec3d_dot(momentum, body->velocity),
                                -0.5 * body->mass * a->pulls[a->order[source]].potential,
                                momentum,
                                vec3d_cross(body->at, momentum),
                                momentum_size,
                                momentum_size * vec3d_length(body->at)};
            totals_add(&sum, &own);
        }
    }
    a->sums[i] = sum;
}
