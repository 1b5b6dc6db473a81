/* A test particle under ψ: a small ball without mass, which may be a walker. Valid as C and as
 * CUDA. */
#pragma once
#include "math/precise.h"

/* Unit vectors at right angles. */
typedef struct {
    Vec3d position_m, forward, up;
} Eye;

/* What stays the same of one. */
typedef struct {
    double radius_m;
    double eye_m; /* a walker's, above its feet; 0 for what is thrown */
    double friction, bounce;
    Vec3 albedo;
} Build;

/* What a walker does for a while. */
typedef struct {
    double start_s, duration_s;
    double walk_m_s, side_m_s, jump_m_s;
    double turn, first_pitch, last_pitch; /* radians, to the right and upwards */
    int flies;
    Vec3d flight_m_s; /* by its end: ahead, to the right and up */
} Move;

typedef struct {
    Vec3d position_m; /* of its middle */
    Vec3d heading, up;
    double pitch;
    double knee_m; /* how far its eye lags behind the bumps of the ground */
    /* At this moment, where the stride is that of a whole step. */
    Vec3d velocity_m_s;
    int is_out; /* it has been thrown or set down */
    int is_grounded;
} Posture;

typedef struct {
    Posture now, before; /* after the last step, and before it */
    Vec3d stride_m_s;
    double step_s;     /* of the last step; 0 if the stride is that of a moment */
    double begun_s;    /* the start of the last move whose jump or flight it has begun, or -1 */
    Vec3d takeoff_m_s; /* as that flight began: ahead, to the right and up */
} Mover;

/* The part of `wanted` at right angles to the unit `up`, of unit length; any such if it has none.
 */
INLINE Vec3d heading_level(Vec3d wanted, Vec3d up) {
    const Vec3d level = vec3d_step(wanted, up, -vec3d_dot(wanted, up));
    const Vec3d other = fabs(up.x) < 0.7 ? vec3d(1, 0, 0) : vec3d(0, 1, 0);
    return vec3d_unit(vec3d_dot(level, level) > 1e-18 * vec3d_dot(wanted, wanted)
                          ? level
                          : vec3d_step(other, up, -vec3d_dot(other, up)));
}

/* Clockwise, seen from above. */
INLINE Vec3d heading_turned(Vec3d heading, Vec3d up, double angle) {
    return vec3d_step(vec3d_scale(heading, precise_cos(angle)), vec3d_cross(heading, up),
                      precise_sin(angle));
}

/* Against gravity, or as it was where there is none. */
INLINE Vec3d up_against(Vec3d gravity_m_s2, Vec3d up) {
    const double strength = vec3d_length(gravity_m_s2);
    return strength > 1e-100 ? vec3d_scale(gravity_m_s2, -1 / strength) : up;
}

INLINE Vec3d vec3d_between(Vec3d from, Vec3d to, double share) {
    return vec3d_step(to, vec3d_sub(from, to), 1 - share);
}

/* At that share of its last step. */
INLINE Posture mover_pose(const Mover *mover, double share) {
    const Posture *from = &mover->before;
    const Posture *to = &mover->now;
    const Vec3d blend = vec3d_between(from->up, to->up, share);
    const Vec3d up = vec3d_dot(blend, blend) > 0.01 ? vec3d_unit(blend) : to->up;
    const Posture pose = {vec3d_between(from->position_m, to->position_m, share),
                          heading_level(vec3d_between(from->heading, to->heading, share), up),
                          up,
                          mixd(from->pitch, to->pitch, share),
                          mixd(from->knee_m, to->knee_m, share),
                          vec3d_between(from->velocity_m_s, to->velocity_m_s, share),
                          to->is_out,
                          to->is_grounded};
    return pose;
}
