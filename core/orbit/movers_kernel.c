/* Starts, steps and shows movers, and finds what a camera aims at. */
#include "orbit/movers_kernel.h"

#include "device/dialect.h"
#include "orbit/stride.h"
#include "volume/ray.h"

/* How far ahead of the eye and to its right a thrown thing starts, in its own radii. */
#define HAND_AHEAD 4.0
#define HAND_RIGHT 2.0

/* gcc folds a negation into the fused operation before it, which can change the sign of a zero.
 * That changes no other number, and what is stored has only the one zero. */
KERNEL_INLINE Vec3d one_zero(Vec3d v) {
    return vec3d_add(v, vec3d(0, 0, 0));
}

KERNEL_INLINE Posture posture_to_store(Posture pose) {
    pose.position_m = one_zero(pose.position_m);
    pose.heading = one_zero(pose.heading);
    pose.up = one_zero(pose.up);
    pose.velocity_m_s = one_zero(pose.velocity_m_s);
    pose.pitch += 0.0;
    pose.knee_m += 0.0;
    return pose;
}

KERNEL_INLINE Mover mover_to_store(Mover mover) {
    mover.now = posture_to_store(mover.now);
    mover.before = posture_to_store(mover.before);
    mover.stride_m_s = one_zero(mover.stride_m_s);
    mover.takeoff_m_s = one_zero(mover.takeoff_m_s);
    return mover;
}

KERNEL_INLINE Vec3d start_place(const mover_start_args *a) {
    const Start *start = &a->start;
    const double radius_m = a->build->radius_m;
    if (start->place == PLACE_GROUND) {
        const Ball ball = ball_at(&a->solid, radius_m, start->place_m);
        const Vec3d from_m = ball_lifted(&ball, start->place_m, vec3d_scale(start->downward, -1));
        const Sweep fall = ball_sweep(&ball, from_m, 0, start->downward, start->drop_m);
        return vec3d_step(from_m, start->downward,
                          fall.is_stopped ? fall.length_m - 0.5 * ball.skin_m : 0);
    }
    if (start->place == PLACE_HAND) {
        const Eye *eye = &a->thrower;
        const Vec3d reach = vec3d_step(vec3d_scale(eye->forward, HAND_AHEAD),
                                       vec3d_cross(eye->forward, eye->up), HAND_RIGHT);
        const Ball ball = ball_at(&a->solid, radius_m, eye->position_m);
        const Sweep arm = ball_sweep(&ball, eye->position_m, 0, vec3d_unit(reach),
                                     radius_m * vec3d_length(reach));
        return vec3d_step(eye->position_m, vec3d_unit(reach), arm.length_m);
    }
    return start->place == PLACE_ORBIT ? vec3d_add(a->center_m, start->place_m) : start->place_m;
}

/* North is towards +Z, but in a bubble, whose origin is a pole, towards +Y. */
SCATTER_KERNEL(mover_start, 20000) {
    const Start *start = &a->start;
    Mover mover = ZEROED;
    Posture *now = &mover.now;
    const Vec3d place_m = start_place(a);
    const Ball ball = ball_at(&a->solid, a->build->radius_m, place_m);
    now->position_m =
        ball_lifted(&ball, place_m, up_against(psi_gravity(&a->psi, place_m), vec3d(0, 0, 1)));
    const Vec3d gravity_m_s2 = psi_gravity(&a->psi, now->position_m);
    const Vec3d outward = vec3d_sub(now->position_m, a->center_m);
    now->up = up_against(gravity_m_s2, vec3d(0, 0, 1));
    const Vec3d level =
        start->pace == PACE_CIRCLING ? up_against(vec3d_scale(outward, -1), now->up) : now->up;
    const Vec3d north = start->place == PLACE_HAND
                            ? vec3d_cross(level, vec3d_cross(a->thrower.forward, a->thrower.up))
                        : a->is_bubble ? vec3d(0, 1, 0)
                                       : vec3d(0, 0, 1);
    const Vec3d heading = heading_turned(heading_level(north, level), level, start->heading);
    now->heading = heading_level(heading, now->up);
    now->pitch = start->pitch;
    now->velocity_m_s =
        start->pace == PACE_GIVEN ? start->velocity_m_s
        : start->pace == PACE_THROWN
            ? vec3d_scale(a->thrower.forward, start->speed)
            : vec3d_scale(heading, start->speed * sqrt(maxd(-vec3d_dot(gravity_m_s2, outward), 0)));
    mover.stride_m_s = now->velocity_m_s;
    mover.begun_s = -1;
    now->is_out = true;
    now->is_grounded = ball_gap_m(&ball, now->position_m) < ball.skin_m;
    mover.before = mover.now;
    a->mover[i] = mover_to_store(mover);
}

RAGGED_KERNEL(movers_step, 2000) {
    Mover mover = a->movers[c.i];
    if (!mover.now.is_out) {
        return;
    }
    Vec3d gravity_m_s2 = psi_gravity(&a->psi, mover.now.position_m);
    for (int n = 0; n < a->steps; n++) {
        gravity_m_s2 =
            mover_step(&mover, &a->builds[c.i], &a->move, &a->solid, &a->psi, gravity_m_s2,
                       a->origin_s + (a->first_step + n) * a->step_s, a->step_s);
    }
    a->movers[c.i] = mover_to_store(mover);
}

SCATTER_KERNEL(movers_show, 50) {
    Posture pose = ZEROED;
    Bead bead = ZEROED;
    if (a->movers[i].now.is_out) {
        pose = posture_to_store(mover_pose(&a->movers[i], a->share));
        bead.center_m = vec3d_narrowed(pose.position_m);
        bead.radius_m = i == a->ridden ? 0 : (float)a->builds[i].radius_m;
        bead.albedo = a->builds[i].albedo;
    }
    a->poses[i] = pose;
    a->beads[i] = bead;
}

SCATTER_KERNEL(aim_find, 20000) {
    const Eye *eye = &a->eye;
    const RayEnd end =
        ray_cast(&a->solid, &a->psi, vec3d_narrowed(eye->position_m), vec3d_narrowed(eye->forward));
    Aim aim = ZEROED;
    if (end.hit) {
        const Vec3d up = up_against(psi_gravity(&a->psi, vec3_widened(end.at_m)), eye->up);
        const Vec3d right = heading_level(vec3d_cross(eye->forward, eye->up), up);
        aim.at_m = vec3_add(end.at_m, vec3_all(0));
        aim.axes.x = vec3d_narrowed(one_zero(right));
        aim.axes.y = vec3d_narrowed(one_zero(vec3d_cross(up, right)));
        aim.axes.z = vec3d_narrowed(one_zero(up));
        aim.is_met = true;
    }
    a->aim[i] = aim;
}
