/* x'' = Σ GM (X(t) - x) / |X(t) - x|³, by leapfrog steps (drift, kick, drift) in the scheme's
 * shares. A body stays in registers through all the laps of a launch. */
#include "orbit/system/swarm_kernel.h"

#include "device/pack.h"
#include "orbit/gravity/attractor.h"
#include "orbit/gravity/haste.h"

/* A body that needs more steps than this in one lap, or one of less than this share of it, cannot
 * be followed. */
enum { LAP_MOST_STEPS = 1 << 20 };
#define SHORTEST_STEP 0x1p-50
#define TINY_SQUARE 1e-200
#define FAR_OFF 1e200
/* Of the distance from a ball's centre: nearer to it than this, steps shorten no further. */
#define LEAST_GAP 1e-5

typedef struct {
    double x[PACK], y[PACK], z[PACK];
} Lanes;

typedef struct {
    Lanes at, velocity;
    double radius[PACK];
    double time[PACK]; /* since the hop's start */
    double left[PACK]; /* of the lap; 0 once it is gone */
    double step[PACK];
    double end[PACK], speed[PACK], into[PACK]; /* its fate */
    double steps[PACK];                        /* taken in this lap */
} Flight;

KERNEL_INLINE Vec3d lane(const Lanes *lanes, int k) {
    return vec3d(lanes->x[k], lanes->y[k], lanes->z[k]);
}

KERNEL_INLINE void lane_set(Lanes *lanes, int k, Vec3d value) {
    lanes->x[k] = value.x;
    lanes->y[k] = value.y;
    lanes->z[k] = value.z;
}

KERNEL_INLINE Basis puller_axes(const Puller *puller, double time) {
    const double sine = precise_sin(puller->spin_rate * time);
    const double cosine = precise_cos(puller->spin_rate * time);
    const Basis *axes = &puller->axes;
    const Basis turned = {basis_out_of(axes, vec3d(cosine, sine, 0)),
                          basis_out_of(axes, vec3d(-sine, cosine, 0)), axes->z};
    return turned;
}

KERNEL_FUNCTION __attribute__((noinline)) Vec3d
volume_pull(const Puller *puller, const PsiView *field, Vec3d offset, double time) {
    const Vec3d none = {0, 0, 0};
    const Attractor attractor = {0,    none, none, none, puller->gm, 0, puller_axes(puller, time),
                                 none, field};
    return fabs(offset.x) + fabs(offset.y) + fabs(offset.z) < SYSTEM_LARGEST
               ? attractor_read(&attractor, offset, 0).gradient
               : none;
}

/* Whether the cell there holds any matter. */
KERNEL_FUNCTION __attribute__((noinline)) bool
volume_holds(const Puller *puller, const PullerVolume *volume, Vec3d offset, double time) {
    const Voxels voxels = volume->field.voxels;
    const Basis axes = puller_axes(puller, time);
    const Vec3 cell = voxels_locate(
        voxels, vec3d_narrowed(vec3d_add(basis_into(&axes, offset), volume->field.center_m)));
    const float last = (float)(voxels.side - 1);
    return volume->density_kg_m3[voxels_index(voxels, (int)(clampf(cell.x, 0, last) + 0.5f),
                                              (int)(clampf(cell.y, 0, last) + 0.5f),
                                              (int)(clampf(cell.z, 0, last) + 0.5f))] > 0;
}

KERNEL_INLINE void flight_stop(Flight *flight, int k, bool stops, double end, double speed,
                               double into) {
    flight->end[k] = stops ? end : flight->end[k];
    flight->speed[k] = stops ? speed : flight->speed[k];
    flight->into[k] = stops ? into : flight->into[k];
    flight->left[k] = stops ? 0 : flight->left[k];
}

/* When a body that goes straight on would touch a ball, or FAR_OFF. */
KERNEL_INLINE double touch_time(Vec3d offset, Vec3d velocity, double sizes) {
    const double closing = -vec3d_dot(offset, velocity);
    const double outside = vec3d_dot(offset, offset) - sizes * sizes;
    const double chord = closing * closing - vec3d_dot(velocity, velocity) * outside;
    const double time = outside / maxd(closing + sqrt(maxd(chord, 0)), TINY_SQUARE);
    return outside < 0 ? 0 : ((chord > 0) & (closing > 0)) ? time : FAR_OFF;
}

/* A rate at which it cannot fall through the gap to that ball. */
KERNEL_INLINE double fall_rate(Vec3d offset, Vec3d velocity, double sizes, double gm) {
    const double distance = sqrt(vec3d_dot(offset, offset) + TINY_SQUARE);
    const double gap = maxd(distance - sizes, LEAST_GAP * distance);
    return (maxd(-vec3d_dot(offset, velocity), 0) + sqrt(gm * gap)) / (gap * distance);
}

/* Raises the squares of the bodies' rates to this puller's, and stops those that touch it. Adaptive
 * steps shorten as they near it, so a straight line serves for the last. */
KERNEL_INLINE void puller_meet(const swarm_advance_args *a, const Lap *lap, const Puller *puller,
                               Flight *flight, double rates[PACK]) {
    const double per_time = 1 / lap->hop_length;
    const double softening = a->softening * a->softening + TINY_SQUARE;
    Lanes offsets;
    Lanes velocities;
    double speeds[PACK];
    EACH_IN_PACK (k) {
        const double share = flight->time[k] * per_time;
        const Vec3d offset = vec3d_sub(lane(&flight->at, k), arc_at(&puller->arc, share));
        const Vec3d velocity =
            vec3d_step(lane(&flight->velocity, k), arc_slope(&puller->arc, share), -per_time);
        const double speed_square = vec3d_dot(velocity, velocity);
        rates[k] =
            maxd(haste_of_points(vec3d_dot(offset, offset) + softening, speed_square, puller->gm),
                 rates[k]);
        lane_set(&offsets, k, offset);
        lane_set(&velocities, k, velocity);
        speeds[k] = sqrt(speed_square);
    }
    if (puller->volume < 0 && puller->radius >= 0) {
        EACH_IN_PACK (k) {
            const double sizes = puller->radius + flight->radius[k];
            const double soon = touch_time(lane(&offsets, k), lane(&velocities, k), sizes);
            const double rate =
                fall_rate(lane(&offsets, k), lane(&velocities, k), sizes, puller->gm);
            const bool stops = (flight->left[k] > 0) & (soon <= flight->left[k]) &
                               ((a->turn == 0) | (soon * rate <= 1));
            rates[k] = maxd(a->turn * a->turn * rate * rate, rates[k]);
            lane_set(
                &flight->at, k,
                vec3d_step(lane(&flight->at, k), lane(&flight->velocity, k), stops ? soon : 0));
            flight_stop(flight, k, stops, lap->hop_start + flight->time[k] + soon, speeds[k],
                        puller->body);
        }
    }
    for (int k = 0; k < PACK && puller->volume >= 0; k++) {
        const Vec3d offset = lane(&offsets, k);
        const double distance = vec3d_length(offset);
        rates[k] =
            maxd(haste_of_lumps(distance, speeds[k], puller->reach, puller->spin_rate), rates[k]);
        const bool stops =
            flight->left[k] > 0 && puller->radius >= 0 && distance < puller->reach &&
            volume_holds(puller, &a->volumes[puller->volume], offset, flight->time[k]);
        flight_stop(flight, k, stops, lap->hop_start + flight->time[k], speeds[k], puller->body);
    }
}

KERNEL_INLINE void pullers_kick(const swarm_advance_args *a, const Lap *lap, double share,
                                const Flight *flight, Lanes *velocity) {
    const double per_time = 1 / lap->hop_length;
    const double softening = a->softening * a->softening + TINY_SQUARE;
    const Puller *pullers = a->pullers + lap->first_puller;
    for (const Puller *puller = pullers; puller < pullers + lap->puller_count; puller++) {
        if (puller->volume >= 0) {
            for (int k = 0; k < PACK; k++) {
                const Vec3d offset = vec3d_sub(lane(&flight->at, k),
                                               arc_at(&puller->arc, flight->time[k] * per_time));
                const Vec3d pull =
                    volume_pull(puller, &a->volumes[puller->volume].field, offset, flight->time[k]);
                lane_set(velocity, k, vec3d_step(lane(velocity, k), pull, share * flight->step[k]));
            }
            continue;
        }
        EACH_IN_PACK (k) {
            const Vec3d toward =
                vec3d_sub(arc_at(&puller->arc, flight->time[k] * per_time), lane(&flight->at, k));
            const double square = vec3d_dot(toward, toward) + softening;
            const double kick = share * flight->step[k] * puller->gm / (square * sqrt(square));
            lane_set(velocity, k, vec3d_step(lane(velocity, k), toward, kick));
        }
    }
}

KERNEL_INLINE void flight_drift(Flight *flight, double share) {
    EACH_IN_PACK (k) {
        const double time = share * flight->step[k];
        lane_set(&flight->at, k,
                 vec3d_step(lane(&flight->at, k), lane(&flight->velocity, k), time));
        flight->time[k] += time;
    }
}

/* A body that has finished the lap takes a step of no length, which changes nothing. */
KERNEL_INLINE void flight_step(const swarm_advance_args *a, const Lap *lap, Flight *flight) {
    double rates[PACK];
    EACH_IN_PACK (k) {
        rates[k] = 0;
        flight->time[k] = lap->start - lap->hop_start + (lap->length - flight->left[k]);
    }
    for (int p = 0; p < lap->puller_count; p++) {
        const Puller *puller = &a->pullers[lap->first_puller + p];
        if (a->turn > 0 || puller->radius >= 0) {
            puller_meet(a, lap, puller, flight, rates);
        }
    }
    const double per_turn = a->turn > 0 ? 1 / a->turn : 0;
    EACH_IN_PACK (k) {
        const double wanted = ceil(flight->left[k] * per_turn * sqrt(rates[k]));
        flight->steps[k] += 1;
        const bool is_last = flight->steps[k] >= LAP_MOST_STEPS;
        const bool is_lost = (flight->left[k] > 0) & (is_last | (wanted > 1 / SHORTEST_STEP));
        flight_stop(flight, k, is_lost, 0, 0, FATE_TOO_CLOSE);
        flight->step[k] = flight->left[k] / maxd(mind(wanted, 1 / SHORTEST_STEP), 1);
    }
    double before = 0;
    for (int stage = 0; stage < a->scheme.stages; stage++) {
        const double share = a->scheme.shares[stage];
        flight_drift(flight, 0.5 * (before + share));
        pullers_kick(a, lap, share, flight, &flight->velocity);
        before = share;
    }
    flight_drift(flight, 0.5 * before);
    EACH_IN_PACK (k) {
        flight->left[k] -= flight->step[k];
    }
}

KERNEL_INLINE void flight_store(const swarm_advance_args *a, const Flight *flight, int k, int i) {
    const Vec3d none = {0, 0, 0};
    Orbiter body = a->from[i];
    SwarmFate fate = {flight->end[k], flight->speed[k], (int)flight->into[k], 0};
    if (!orbiter_is_gone(&body)) {
        body.at = vec3d_add(lane(&flight->at, k), none);
        body.velocity = vec3d_add(lane(&flight->velocity, k), none);
        const double size = fabs(body.at.x) + fabs(body.at.y) + fabs(body.at.z) +
                            fabs(body.velocity.x) + fabs(body.velocity.y) + fabs(body.velocity.z);
        const bool is_too_close = fate.into == FATE_TOO_CLOSE;
        if (is_too_close || !(size < SYSTEM_LARGEST * SYSTEM_LARGEST)) {
            const SwarmFate lost = {0, 0, is_too_close ? FATE_TOO_CLOSE : FATE_NOT_FINITE, 0};
            fate = lost;
            body.at = none;
            atomic_min_64(a->first_lost, 2 * (uint64_t)i + is_too_close);
        }
        if (fate.into != FATE_NONE) {
            body.velocity = none;
            body.radius = -1;
        }
        if (fate.into != FATE_NONE && a->fates) {
            a->fates[i] = fate;
        }
    }
    a->to[i] = body;
}

/* Stops those that have no steps to spare, and counts one off for the others. Each has its own
 * count, so that where it halts does not depend on who shares its pack. */
KERNEL_INLINE void flight_halt(const swarm_advance_args *a, int first, int lap, Flight *flight,
                               int spare[PACK]) {
    for (int k = 0; k < PACK; k++) {
        if (flight->left[k] > 0 && spare[k]-- == 0) {
            const Halt halt = {flight->left[k], lap, (int)flight->steps[k]};
            a->halts[first + k] = halt;
            atomic_add_32(a->halted, 1);
            flight->left[k] = 0;
        }
    }
}

PACK_KERNEL(swarm_advance, 20) {
    const Halt none = {0, a->lap_count, 0};
    Flight flight;
    Halt from[PACK];
    int spare[PACK];
    for (int k = 0; k < PACK; k++) {
        const Orbiter *body = &a->from[first + k];
        lane_set(&flight.at, k, body->at);
        lane_set(&flight.velocity, k, body->velocity);
        flight.radius[k] = body->radius;
        flight.end[k] = flight.speed[k] = 0;
        flight.into[k] = FATE_NONE;
        const Halt start = {0, -1, 0};
        from[k] = a->resumes ? a->halts[first + k] : start;
        a->halts[first + k] = none;
        spare[k] = a->most_steps;
    }
    for (int n = 0; n < a->lap_count; n++) {
        for (int k = 0; k < PACK; k++) {
            const bool flies = (flight.radius[k] >= 0) & (flight.into[k] == FATE_NONE) &
                               (spare[k] >= 0) & (n >= from[k].lap);
            const double left = n == from[k].lap ? from[k].left : a->laps[n].length;
            flight.left[k] = flies ? left : 0;
            flight.steps[k] = n == from[k].lap ? from[k].steps : 0;
        }
        flight_halt(a, first, n, &flight, spare);
        while (pack_any(flight.left)) {
            flight_step(a, &a->laps[n], &flight);
            flight_halt(a, first, n, &flight, spare);
        }
    }
    for (int k = 0; k < PACK; k++) {
        flight_store(a, &flight, k, first + k);
    }
}
