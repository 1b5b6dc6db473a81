/* Each span is a cubic Bézier curve whose handles lie a third of the span's time along the
 * velocities at its knots. A velocity is the harmonic mean of the speeds on either side, and so at
 * most twice the slower: that keeps a cubic monotone (Fritsch and Butland 1984).
 */
#include "render/motion/track.h"

#include "math/precise.h"

/* The way from one knot to the next. */
typedef Vec3 Change(const Knot *from, const Knot *to, int which);

typedef struct {
    const Knot *from, *to; /* the same, where the value stands still */
    float t;
    Vec3 change;
    Vec3 out, in; /* the handles: from `from`, and up to `to` */
} Leg;

const Knot *track_knot(const Track *track, float frame) {
    int low = 0;
    for (int high = track->count; high - low > 1;) {
        const int middle = (low + high) / 2;
        *(track->knots[middle].frame <= frame ? &low : &high) = middle;
    }
    return &track->knots[low];
}

static float harmonic_mean(float a, float b) {
    return a > 0 && b > 0 ? 2 * a * (b / (a + b)) : 0;
}

/* Slows its level part until the whole no longer points against the way. Its z never does. */
static Vec3 never_against(Vec3 velocity, Vec3 way) {
    const float against = -(velocity.x * way.x + velocity.y * way.y);
    const float share = against > velocity.z * way.z ? velocity.z * way.z / against : 1;
    return vec3(share * velocity.x, share * velocity.y, velocity.z);
}

/* Along the bisector, and slower into a turn of more than 120 degrees, down to rest where the way
 * doubles back. With `keeps_height`, z is treated as a number by itself. */
static Vec3 velocity_at(const Track *track, const Knot *knot, Change *change, int which,
                        bool keeps_height) {
    if (knot == track->knots || knot == track->knots + track->count - 1 ||
        knot->ease == EASE_REST || knot->ease == EASE_HOLD || knot[-1].ease == EASE_HOLD) {
        return vec3_all(0);
    }
    const Vec3 before =
        vec3_scale(change(knot - 1, knot, which), 1 / (knot->frame - knot[-1].frame));
    const Vec3 after = vec3_scale(change(knot, knot + 1, which), 1 / (knot[1].frame - knot->frame));
    const Vec3 bisector = vec3_add(vec3_unit(before), vec3_unit(after));
    Vec3 velocity = vec3_scale(bisector, harmonic_mean(vec3_length(before), vec3_length(after)) /
                                             maxf(vec3_length(bisector), 1));
    if (keeps_height) {
        velocity.z = clampf(velocity.z, -harmonic_mean(-before.z, -after.z),
                            harmonic_mean(before.z, after.z));
        velocity = never_against(never_against(velocity, before), after);
    }
    return velocity;
}

static Leg leg_at(const Track *track, float frame, Change *change, int which, bool keeps_height) {
    const Knot *from = track_knot(track, frame);
    if (frame <= from->frame || from == track->knots + track->count - 1 ||
        from->ease == EASE_HOLD) {
        return (Leg){.from = from, .to = from};
    }
    const float frames = from[1].frame - from->frame;
    Leg leg = {.from = from,
               .to = from + 1,
               .t = (frame - from->frame) / frames,
               .change = change(from, from + 1, which)};
    if (from->ease == EASE_LINEAR) {
        leg.out = leg.in = vec3_scale(leg.change, 1.0f / 3);
    } else {
        leg.out = vec3_scale(velocity_at(track, from, change, which, keeps_height), frames / 3);
        leg.in = vec3_scale(velocity_at(track, from + 1, change, which, keeps_height), frames / 3);
    }
    return leg;
}

/* How far it has come from its first knot. */
static Vec3 leg_progress(const Leg *leg) {
    const float t = leg->t;
    const float rest = 1 - t;
    const Vec3 handles = vec3_step(vec3_scale(leg->out, rest), leg->in, -t);
    return vec3_step(vec3_scale(handles, 3 * t * rest), leg->change, t * t * (3 - 2 * t));
}

static Vec3 difference(const Knot *from, const Knot *to, int which) {
    return vec3(to->numbers[which] - from->numbers[which], 0, 0);
}

static Vec3 precise_difference(const Knot *from, const Knot *to, int which) {
    (void)which;
    return vec3((float)(to->precise - from->precise), 0, 0);
}

static Vec3 octaves(const Knot *from, const Knot *to, int which) {
    return vec3(math_log2(to->numbers[which] / from->numbers[which]), 0, 0);
}

static Vec3 displacement(const Knot *from, const Knot *to, int which) {
    (void)which;
    return vec3_sub(vec3_from(to->numbers), vec3_from(from->numbers));
}

static Vec3 turn(const Knot *from, const Knot *to, int which) {
    (void)which;
    return quat_turn_between(from->orientation, to->orientation);
}

float track_number(const Track *track, float frame, int which, bool geometric) {
    const Leg leg = leg_at(track, frame, geometric ? octaves : difference, which, false);
    const float from = leg.from->numbers[which];
    const float to = leg.to->numbers[which];
    const float progress = leg_progress(&leg).x;
    return clampf(geometric ? from * math_exp2(progress) : from + progress, minf(from, to),
                  maxf(from, to));
}

/* The handles may be rounded, since they vanish at both ends. */
double track_precise(const Track *track, float frame) {
    const Leg leg = leg_at(track, frame, precise_difference, 0, false);
    const double t = (double)leg.t;
    const double handles = (1 - t) * (double)leg.out.x - t * (double)leg.in.x;
    const double from = leg.from->precise;
    const double to = leg.to->precise;
    return clampd(mixd(from, to, eased(t)) + 3 * t * (1 - t) * handles, mind(from, to),
                  maxd(from, to));
}

Vec3 track_place(const Track *track, float frame) {
    const Leg leg = leg_at(track, frame, displacement, 0, true);
    return vec3_add(vec3_from(leg.from->numbers), leg_progress(&leg));
}

/* The turn is blended as a vector from either end, where each is exact in value and in rate, and
 * the two results are joined by a weight that is flat at both. */
Quat track_orientation(const Track *track, float frame) {
    const Leg leg = leg_at(track, frame, turn, 0, false);
    if (leg.from == leg.to) {
        return leg.from->orientation;
    }
    const Vec3 progress = leg_progress(&leg);
    return quat_unit(quat_slerp(quat_turned(leg.from->orientation, progress),
                                quat_turned(leg.to->orientation, vec3_sub(progress, leg.change)),
                                smoothstep(0, 1, leg.t)));
}
