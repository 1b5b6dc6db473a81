/* A ball against the solid. It touches where the solid's distance equals its radius, which leaves
 * every wall, however thin, at least a ball thick. Valid as C and as CUDA. */
#pragma once
#include "math/precise.h"
#include "volume/sculpture.h"

enum { SWEEP_MOST_STEPS = 20000, BISECTIONS = 30, LIFT_MOST_STEPS = 4000 };

typedef struct {
    const Sculpture *solid;
    double radius_m;
    double skin_m; /* within this of touching, it stands on the ground */
} Ball;

/* The solid is known in floats, so far from the origin a ball is never smaller than their steps. */
INLINE Ball ball_at(const Sculpture *solid, double radius_m, Vec3d at_m) {
    const double grain_m = 0x1p-20 * vec3d_length(at_m);
    const Ball ball = {solid, maxd(radius_m, 4 * grain_m), maxd(0.02 * radius_m, grain_m)};
    return ball;
}

/* Negative if it is in the ground. */
OUTLINE double ball_gap_m(const Ball *ball, Vec3d at_m) {
    const Vec3d within = {clampd(at_m.x, -1e17, 1e17), clampd(at_m.y, -1e17, 1e17),
                          clampd(at_m.z, -1e17, 1e17)};
    return (double)sculpture_distance_m(ball->solid, vec3d_narrowed(within)) - ball->radius_m;
}

/* By central differences; `otherwise` where they are all 0. */
OUTLINE Vec3d ball_normal(const Ball *ball, Vec3d at_m, Vec3d otherwise) {
    const double step_m = 0.25 * ball->radius_m;
    double rise[3];
    for (int k = 0; k < 3; k++) {
        const Vec3d axis = vec3d(k == 0, k == 1, k == 2);
        rise[k] = ball_gap_m(ball, vec3d_step(at_m, axis, step_m)) -
                  ball_gap_m(ball, vec3d_step(at_m, axis, -step_m));
    }
    const Vec3d slope = vec3d(rise[0], rise[1], rise[2]);
    return vec3d_dot(slope, slope) > 0 ? vec3d_unit(slope) : otherwise;
}

/* How far along the unit direction it last is free, between a length at which it is and one at
 * which it is not. */
INLINE double ball_bisect(const Ball *ball, Vec3d from_m, Vec3d along, double free_m,
                          double sunk_m) {
    for (int n = 0; n < BISECTIONS && fabs(sunk_m - free_m) > ball->skin_m / 16; n++) {
        const double middle_m = 0.5 * (free_m + sunk_m);
        const bool is_free = ball_gap_m(ball, vec3d_step(from_m, along, middle_m)) >= 0;
        free_m = is_free ? middle_m : free_m;
        sunk_m = is_free ? sunk_m : middle_m;
    }
    return free_m;
}

typedef struct {
    double length_m;
    bool is_stopped;
} Sweep;

/* How much of that length a free ball can go. No step passes a wall: each is within the known
 * clearance, or under half of a wall's thickness. */
OUTLINE Sweep ball_sweep(const Ball *ball, Vec3d from_m, double gap_m, Vec3d along,
                         double length_m) {
    Sweep sweep = {0, false};
    for (int n = 0; n < SWEEP_MOST_STEPS && sweep.length_m < length_m && !sweep.is_stopped; n++) {
        const double safe_m = maxd(gap_m, 0.5 * ball->radius_m) / (double)ball->solid->steepness;
        const double next_m = mind(sweep.length_m + safe_m, length_m);
        gap_m = ball_gap_m(ball, vec3d_step(from_m, along, next_m));
        sweep.is_stopped = gap_m < 0;
        sweep.length_m =
            sweep.is_stopped ? ball_bisect(ball, from_m, along, sweep.length_m, next_m) : next_m;
    }
    return sweep;
}

/* The first free place from there along the unit `up`, for a ball that has been buried. */
OUTLINE Vec3d ball_lifted(const Ball *ball, Vec3d at_m, Vec3d up) {
    double sunk_m = 0;
    double height_m = 0;
    double gap_m = ball_gap_m(ball, at_m);
    for (int n = 0; n < LIFT_MOST_STEPS && gap_m < 0; n++) {
        sunk_m = height_m;
        height_m +=
            maxd(-gap_m / (double)ball->solid->steepness, maxd(ball->radius_m, 0.01 * height_m));
        gap_m = ball_gap_m(ball, vec3d_step(at_m, up, height_m));
    }
    return vec3d_step(at_m, up,
                      gap_m < 0 ? height_m : ball_bisect(ball, at_m, up, height_m, sunk_m));
}
