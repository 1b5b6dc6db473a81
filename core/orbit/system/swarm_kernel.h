/* Massless bodies among a few that pull. */
#pragma once
#include "device/kernel.h"
#include "orbit/bodies/orbiter.h"
#include "orbit/gravity/arc.h"
#include "orbit/gravity/laws.h"
#include "volume/field/psi_view.h"

/* A body with mass, over one hop. */
typedef struct {
    Arc arc;
    double gm;
    double radius; /* within which it takes others in; below 0 if it takes none */
    Basis axes;    /* at the hop's start */
    double spin_rate, reach;
    int body, volume; /* in the roster; and among the volumes, or -1 */
} Puller;

/* What a volume has on the device. */
typedef struct {
    PsiView field;
    const float *density_kg_m3;
} PullerVolume;

/* A part of a hop, at whose end every body of the swarm stops. */
typedef struct {
    double start, length;
    double hop_start, hop_length;
    int first_puller, puller_count;
} Lap;

/* How a body ended. */
typedef struct {
    double time, speed;
    int into;    /* a body of the roster, or one of these */
    int padding; /* named, so that no byte is left unset */
} SwarmFate;

enum { FATE_NONE = -1, FATE_NOT_FINITE = -2, FATE_TOO_CLOSE = -3 };

/* How far a body has come, when a launch has no more steps for it. */
typedef struct {
    double left;    /* of the lap */
    int lap, steps; /* taken in it */
} Halt;

/* One item is one body, which goes through all the laps. One that is gone stays as it is. `to` may
 * be `from`, and `fates` may be NULL. One that halts needs another launch, from `to`, that
 * `resumes`. */
typedef struct {
    const Orbiter *from;
    Orbiter *to;
    SwarmFate *fates;
    uint64_t *first_lost; /* twice the least body that is lost, plus 1 if it came too close */
    const Lap *laps;
    const Puller *pullers;
    Halt *halts;
    uint32_t *halted; /* counts them */
    int lap_count;
    int most_steps; /* of one body in one launch; no result depends on it */
    bool resumes;
    double softening;
    double turn; /* a step's share of a body's own haste; 0 for one step a lap */
    Scheme scheme;
    PullerVolume volumes[SYSTEM_MOST_VOLUMES];
} swarm_advance_args;

extern const Kernel swarm_advance;
