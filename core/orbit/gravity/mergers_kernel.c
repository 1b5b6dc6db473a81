/* At a share s of the step a body is at x + v h s + a h² s² / 2, which for s = 1 is where leapfrog
 * puts it. Two are tested along a few chords of the difference. */
#include "orbit/gravity/mergers_kernel.h"

#include "device/dialect.h"
#include "orbit/gravity/joined.h"
#include "orbit/gravity/throng_kernel.h"
#include "orbit/gravity/tiers.h"

enum { CHORDS = 8, FATE_NEVER = 2 };

typedef struct {
    Vec3d at, glide, bend; /* at + glide s + bend s² */
    double radius;
} Parabola;

/* One that is about to leave the range of numbers is taken to stand still. */
KERNEL_INLINE Parabola parabola_of(const Prospect *prospect, int index) {
    const Orbiter *body = &prospect->bodies[index];
    const double step = prospect->step;
    const Vec3d glide = vec3d_scale(body->velocity, step);
    const Vec3d bend = vec3d_scale(prospect->pulls[index].acceleration, 0.5 * step * step);
    const Parabola moving = {body->at, glide, bend, body->radius};
    const Parabola still = {body->at, {0, 0, 0}, {0, 0, 0}, body->radius};
    const double squares = vec3d_dot(glide, glide) + vec3d_dot(bend, bend);
    return squares < THRONG_LARGEST * THRONG_LARGEST ? moving : still;
}

KERNEL_INLINE Vec3d parabola_at(const Parabola *path, double share) {
    return vec3d_step(path->at, vec3d_step(path->glide, path->bend, share), share);
}

/* The share at which they first touch. */
KERNEL_INLINE double parabolas_touch(const Parabola *one, const Parabola *other) {
    const Parabola apart = {vec3d_sub(one->at, other->at), vec3d_sub(one->glide, other->glide),
                            vec3d_sub(one->bend, other->bend), one->radius + other->radius};
    double share = FATE_NEVER;
    for (int chord = 0; chord < CHORDS && share > 1 && apart.radius > 0; chord++) {
        const Vec3d from = parabola_at(&apart, (double)chord / CHORDS);
        const Vec3d along = vec3d_sub(parabola_at(&apart, (double)(chord + 1) / CHORDS), from);
        const double length2 = vec3d_dot(along, along);
        if (vec3d_dot(from, from) <= apart.radius * apart.radius) {
            share = (double)chord / CHORDS;
        } else if (length2 > PULL_LEAST_SQUARE) {
            const double nearest = -vec3d_dot(from, along) / length2;
            const Vec3d miss = vec3d_step(from, along, nearest);
            const double depth2 = apart.radius * apart.radius - vec3d_dot(miss, miss);
            const double entry =
                depth2 >= 0 ? nearest - sqrt(depth2 / length2) : (double)FATE_NEVER;
            share = nearest > 0 && entry <= 1 ? (chord + maxd(entry, 0)) / CHORDS : share;
        }
    }
    return share;
}

/* A parabola strays from its chord by a quarter of its bend. What is gone has an empty wake. */
KERNEL_INLINE Wake wake_of(const Parabola *path) {
    const double radius = path->radius < 0 ? -HUGE_VAL : path->radius;
    const Vec3d half = vec3d(radius + 0.25 * fabs(path->bend.x), radius + 0.25 * fabs(path->bend.y),
                             radius + 0.25 * fabs(path->bend.z));
    const Vec3d end = parabola_at(path, 1);
    const Wake wake = {{vec3d_sub(path->at, half), vec3d_sub(end, half)},
                       {vec3d_add(path->at, half), vec3d_add(end, half)}};
    return wake;
}

KERNEL_INLINE Wake wake_of_run(const Prospect *prospect, const WakeTiers *wakes, int tier,
                               int first) {
    if (tier > 0) {
        return wakes->tiers[tier_place(wakes->count, tier, first)];
    }
    const Parabola path = parabola_of(prospect, morton_body(wakes->keys[first]));
    return wake_of(&path);
}

SCATTER_KERNEL(wakes_join, 60) {
    const int first = i * tier_run(a->tier);
    const int stride = tier_run(a->tier - 1);
    Wake whole = wake_of_run(&a->prospect, &a->wakes, a->tier - 1, first);
    for (int next = first + stride; next < first + tier_run(a->tier); next += stride) {
        const Wake part = wake_of_run(&a->prospect, &a->wakes, a->tier - 1, next);
        UNROLL
        for (int end = 0; end < 2; end++) {
            whole.low[end] = vec3d_least(whole.low[end], part.low[end]);
            whole.high[end] = vec3d_greatest(whole.high[end], part.high[end]);
        }
    }
    a->wakes.tiers[tier_place(a->wakes.count, a->tier, first)] = whole;
}

/* Along some axis, at both ends of the step and so throughout. */
KERNEL_INLINE bool wake_is_below(const Wake *one, const Wake *other) {
    return ((one->high[0].x < other->low[0].x) & (one->high[1].x < other->low[1].x)) |
           ((one->high[0].y < other->low[0].y) & (one->high[1].y < other->low[1].y)) |
           ((one->high[0].z < other->low[0].z) & (one->high[1].z < other->low[1].z));
}

KERNEL_INLINE bool body_outranks(const Orbiter *bodies, int one, int other) {
    const double mass = bodies[one].mass;
    return mass > bodies[other].mass || (mass == bodies[other].mass && one < other);
}

/* The search ends at one that it overlaps already, so a heap of bodies costs little. */
SCATTER_KERNEL(fates_find, 600) {
    const int count = a->wakes.count;
    const int body = i < count ? morton_body(a->wakes.keys[i]) : a->order[i];
    const Parabola path = parabola_of(&a->prospect, body);
    const Wake wake = wake_of(&path);
    Fate fate = {FATE_NEVER, body};
    int tier = tier_from(0, count, TIERS_TOP);
    for (int first = path.radius < 0 ? count : 0; first < count && fate.share > 0;) {
        const Wake run = wake_of_run(&a->prospect, &a->wakes, tier, first);
        const bool is_near = !wake_is_below(&wake, &run) && !wake_is_below(&run, &wake);
        if (is_near && tier > 0) {
            tier--;
            continue;
        }
        const int other = is_near ? morton_body(a->wakes.keys[first]) : body;
        if (is_near && body_outranks(a->prospect.bodies, other, body)) {
            const Parabola theirs = parabola_of(&a->prospect, other);
            const Fate offer = {parabolas_touch(&path, &theirs), other};
            fate = offer.share < fate.share ? offer : fate;
        }
        first += tier_run(tier);
        tier = tier_from(first, count, TIERS_TOP);
    }
    a->fates[body] = fate;
    a->counts[body] = fate.share <= 1;
}

SCATTER_KERNEL(fates_list, 3) {
    if (a->fates[i].share <= 1) {
        int64_t last = i;
        while (a->fates[last].share <= a->share) {
            last = a->fates[last].taker;
        }
        const WideKey key = {a->share < 0 ? 0 : (uint64_t)last,
                             (uint64_t)(a->fates[i].share * 0x1p62), (uint64_t)i};
        a->keys[a->ranks[i]] = key;
    }
}

SCATTER_KERNEL(fates_tell, 30) {
    const int body = (int)a->keys[i].low;
    const Fate fate = a->fates[body];
    const Parabola own = parabola_of(&a->prospect, body);
    const Parabola theirs = parabola_of(&a->prospect, (int)fate.taker);
    const Vec3d closing = vec3d_step(vec3d_sub(own.glide, theirs.glide),
                                     vec3d_sub(own.bend, theirs.bend), 2 * fate.share);
    const Meeting meeting = {body, (int)fate.taker, fate.share * a->prospect.step,
                             vec3d_length(closing) / a->prospect.step,
                             parabola_at(&own, fate.share)};
    a->meetings[i] = meeting;
}

SCATTER_KERNEL(fates_fulfil, 50) {
    const uint64_t survivor = a->keys[i].high;
    if (i > 0 && a->keys[i - 1].high == survivor) {
        return;
    }
    Orbiter *whole = &a->bodies[survivor];
    for (int k = i; k < a->count && a->keys[k].high == survivor; k++) {
        Orbiter *part = &a->bodies[a->keys[k].low];
        if (part != whole) {
            orbiter_absorb(whole, part);
        }
    }
}
