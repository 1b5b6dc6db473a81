/* A script's movers, on the device of a solved volume. */
#pragma once
#include "io/folio.h"
#include "orbit/movers_kernel.h"
#include "orbit/script.h"
#include "volume/volume.h"

typedef struct {
    const Volume *volume;
    const Script *script;
    int count; /* 0 if the volume is not solved */
    Mover *movers;
    Build *builds;
    Posture *poses;
    Bead *beads;
    Aim *aim;
} Troupe;

/* Steps of one length, in which the walker makes one move. */
typedef struct {
    const Move *move; /* NULL if there is no walker */
    double origin_s, step_s;
} Spell;

/* Allocates it. */
Troupe troupe_new(const Volume *volume, const Script *script);

/* Takes them all in again. */
void troupe_clear(const Troupe *troupe);

void troupe_start(const Troupe *troupe, int mover, Eye thrower);
void troupe_step(const Troupe *troupe, Spell spell, double first_step, int steps);

/* Sets the poses and the beads to that share of the last step, without the bead of `hidden`. */
void troupe_show(const Troupe *troupe, double share, int hidden);

/* From the poses as they were last shown. A walker looks ahead, and a particle at the body. */
Eye troupe_eye(const Troupe *troupe, int mover);

/* Follows the gaze as the field bends it. */
Aim troupe_aim(const Troupe *troupe, Eye eye);

/* The movers, which must then be shown. */
void troupe_visit(Folio *folio, const Troupe *troupe);
