/* One step of a mover, by semi-implicit Euler: v += g dt, and then x += v dt. So v is that of the
 * step's middle, and a kick spans half of the last step and half of this one, which keeps an orbit
 * round from its start. The ground gives what impulse stops the ball from sinking, and by Coulomb's
 * law up to `friction` times as much along itself, towards the speed that the feet want. Valid as C
 * and as CUDA. */
#pragma once
#include "orbit/contact.h"
#include "orbit/mover.h"
#include "volume/field/psi_view.h"

enum { MOST_CONTACTS = 4 };

#define KNEE_TIME_S 0.15
#define KNEE_BEND 0.25 /* of the eye's height */

/* What one step works with. */
typedef struct {
    Ball ball;
    const Build *build;
    Vec3d wanted_m_s;
    double settling_m_s; /* what lands slower than this does not bounce */
} Tread;

INLINE Vec3d ground_react(const Tread *tread, Vec3d velocity_m_s, Vec3d normal) {
    const double sinking_m_s = -vec3d_dot(velocity_m_s, normal);
    if (sinking_m_s <= 0) {
        return velocity_m_s;
    }
    const double rebound_m_s =
        sinking_m_s > tread->settling_m_s ? tread->build->bounce * sinking_m_s : 0;
    const Vec3d wanted = tread->wanted_m_s;
    const Vec3d along = vec3d_step(wanted, normal, -vec3d_dot(wanted, normal));
    const Vec3d slip = vec3d_sub(vec3d_step(velocity_m_s, normal, sinking_m_s), along);
    const double slip_m_s = vec3d_length(slip);
    const double grip_m_s = tread->build->friction * (sinking_m_s + rebound_m_s);
    const double kept = slip_m_s > grip_m_s ? 1 - grip_m_s / slip_m_s : 0;
    return vec3d_step(vec3d_step(along, slip, kept), normal, rebound_m_s);
}

/* A ball that all but touches would be stopped at once by any hollow, so it keeps half of its skin
 * clear. Returns the gap. */
INLINE double mover_ease_off(Mover *mover, const Ball *ball, Vec3d normal, double gap_m) {
    if (gap_m >= 0.25 * ball->skin_m) {
        return gap_m;
    }
    const Vec3d further_m = vec3d_step(mover->now.position_m, normal, 0.5 * ball->skin_m - gap_m);
    const double wider_m = ball_gap_m(ball, further_m);
    mover->now.position_m = wider_m > gap_m ? further_m : mover->now.position_m;
    return maxd(wider_m, gap_m);
}

/* In a crevice, where it meets the ground again and again, it loses the rest of the step. */
INLINE void mover_drift(Mover *mover, const Tread *tread, double gap_m, double step_s) {
    const Ball *ball = &tread->ball;
    Posture *now = &mover->now;
    bool touches = gap_m < ball->skin_m;
    now->is_grounded = touches;
    for (int n = 0; n < MOST_CONTACTS && (n == 0 || touches); n++) {
        if (touches) {
            const Vec3d normal = ball_normal(ball, now->position_m, now->up);
            mover->stride_m_s = ground_react(tread, mover->stride_m_s, normal);
            now->is_grounded = true;
            gap_m = mover_ease_off(mover, ball, normal, gap_m);
        }
        const double speed_m_s = vec3d_length(mover->stride_m_s);
        const Vec3d along = vec3d_scale(mover->stride_m_s, 1 / maxd(speed_m_s, 1e-100));
        const Sweep sweep = ball_sweep(ball, now->position_m, gap_m, along, speed_m_s * step_s);
        now->position_m = vec3d_step(now->position_m, along, sweep.length_m);
        touches = sweep.is_stopped;
        gap_m = 0;
        step_s = maxd(step_s - sweep.length_m / maxd(speed_m_s, 1e-100), 0);
    }
    /* It is wedged, and must not gather speed that it never uses. */
    mover->stride_m_s = touches ? vec3d(0, 0, 0) : mover->stride_m_s;
}

INLINE Vec3d pose_velocity(const Posture *pose, double ahead, double right, double up) {
    return vec3d_step(
        vec3d_step(vec3d_scale(pose->heading, ahead), vec3d_cross(pose->heading, pose->up), right),
        pose->up, up);
}

/* Turns it, and makes it jump or fly. Returns the velocity that its feet want. */
INLINE Vec3d walker_obey(Mover *mover, const Move *move, double time_s, double step_s) {
    Posture *now = &mover->now;
    const double from = eased((time_s - move->start_s) / move->duration_s);
    const double to = eased((time_s + step_s - move->start_s) / move->duration_s);
    if (move->flies && mover->begun_s != move->start_s) {
        const Basis own = {now->heading, vec3d_cross(now->heading, now->up), now->up};
        mover->takeoff_m_s = basis_into(&own, now->velocity_m_s);
        mover->begun_s = move->start_s;
    }
    if (move->turn != 0) {
        now->heading = heading_turned(now->heading, now->up, move->turn * (to - from));
    }
    now->pitch = mixd(move->first_pitch, move->last_pitch, to);
    if (move->flies) {
        const Vec3d flight = vec3d_between(mover->takeoff_m_s, move->flight_m_s, to);
        mover->stride_m_s = pose_velocity(now, flight.x, flight.y, flight.z);
        return mover->stride_m_s;
    }
    if (move->jump_m_s > 0 && now->is_grounded && mover->begun_s != move->start_s) {
        mover->stride_m_s = vec3d_step(mover->stride_m_s, now->up, move->jump_m_s);
        mover->step_s = 0;
        mover->begun_s = move->start_s;
    }
    return pose_velocity(now, move->walk_m_s, move->side_m_s, 0);
}

/* Its eye follows its rise and fall a little late, which smooths the bumps of the ground. */
INLINE void walker_bend(Mover *mover, const Build *build, double step_s) {
    Posture *now = &mover->now;
    const double rise_m = vec3d_dot(vec3d_sub(now->position_m, mover->before.position_m), now->up);
    const double most_m = KNEE_BEND * build->eye_m;
    const double knee_m =
        clampd(now->knee_m - rise_m, -most_m, most_m) * KNEE_TIME_S / (KNEE_TIME_S + step_s);
    now->knee_m = fabs(knee_m) > 1e-9 * most_m ? knee_m : 0;
}

/* `gravity_m_s2` is that where it is, and the result that where it ends. */
INLINE Vec3d mover_step(Mover *mover, const Build *build, const Move *move, const Sculpture *solid,
                        const PsiView *psi, Vec3d gravity_m_s2, double time_s, double step_s) {
    Posture *now = &mover->now;
    const bool walks = build->eye_m > 0;
    mover->before = *now;
    Tread tread = {ball_at(solid, build->radius_m, now->position_m),
                   build,
                   {0, 0, 0},
                   4 * vec3d_length(gravity_m_s2) * step_s};
    double gap_m = ball_gap_m(&tread.ball, now->position_m);
    if (gap_m < 0) {
        now->position_m = ball_lifted(&tread.ball, now->position_m, now->up);
        gap_m = 0;
    }
    if (walks) {
        tread.wanted_m_s = walker_obey(mover, move, time_s, step_s);
    }
    const bool flies = walks && move->flies;
    if (!flies) {
        mover->stride_m_s =
            vec3d_step(mover->stride_m_s, gravity_m_s2, 0.5 * (mover->step_s + step_s));
    }
    mover_drift(mover, &tread, gap_m, step_s);
    mover->step_s = step_s;

    gravity_m_s2 = psi_gravity(psi, now->position_m);
    now->velocity_m_s =
        vec3d_step(mover->stride_m_s, gravity_m_s2, flies || now->is_grounded ? 0 : 0.5 * step_s);
    now->up = up_against(gravity_m_s2, now->up);
    now->heading = heading_level(now->heading, now->up);
    if (walks) {
        walker_bend(mover, build, step_s);
    }
    return gravity_m_s2;
}
