/* Kernels of troupe.c. */
#pragma once
#include "device/kernel.h"
#include "orbit/bead.h"
#include "orbit/start.h"
#include "volume/field/psi_view.h"
#include "volume/sculpture.h"

/* One item. */
typedef struct {
    Mover *mover;
    const Build *build;
    Start start;
    Eye thrower;
    Vec3d center_m; /* about which it would circle */
    int is_bubble;
    Sculpture solid;
    PsiView psi;
} mover_start_args;

/* An item for each mover. */
typedef struct {
    Mover *movers;
    const Build *builds;
    Move move;
    double origin_s, step_s; /* step n begins at origin_s + n × step_s */
    double first_step;
    int steps;
    Sculpture solid;
    PsiView psi;
} movers_step_args;

typedef struct {
    Posture *poses;
    Bead *beads;
    const Mover *movers;
    const Build *builds;
    double share; /* of the last step */
    int ridden;   /* or -1 */
} movers_show_args;

/* Where a gaze meets the ground: with z up and y away from the eye. */
typedef struct {
    Vec3 at_m;
    Axes axes;
    int is_met;
} Aim;

/* One item. */
typedef struct {
    Aim *aim;
    Eye eye;
    Sculpture solid;
    PsiView psi;
} aim_find_args;

extern const Kernel mover_start, movers_step, movers_show, aim_find;
