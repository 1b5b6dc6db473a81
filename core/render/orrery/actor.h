/* Whatever a system's camera, trails and labels can name: a body, a ship or a part of one. */
#pragma once
#include "orbit/system/system.h"

typedef enum { ACTOR_NONE, ACTOR_BODY, ACTOR_SHIP, ACTOR_PART } ActorKind;

typedef struct {
    ActorKind kind;
    int index; /* in the roster, or among the armada's ships or parts */
} Actor;

static inline Actor actor_of_body(int body) {
    return (Actor){ACTOR_BODY, body};
}

static inline bool actors_are_one(Actor a, Actor b) {
    return a.kind == b.kind && a.index == b.index;
}

/* No name gives none. An unknown one does too, and fails. */
Actor actor_find(const Charter *charter, const char *name, Error *error);

const char *actor_name(const Charter *charter, Actor actor, char room[ROSTER_NAME_SIZE]);

/* Its radius holds all of it. A ship's has no mass, since it pulls on nothing. */
Orbiter actor_state(System *system, Actor actor);

/* Its own, now. */
Basis actor_axes(System *system, Actor actor);

/* What it has merged into by now, or else itself. */
Actor actor_heir(System *system, Actor actor);

/* The path that it would keep about the body whose tide is strongest on it, among those
 * no lighter than itself if there are such. */
typedef struct {
    Actor primary;   /* none if there is no other mass */
    double period;   /* each of these is infinite if there is no such thing */
    double farthest; /* from the primary */
    double passage;  /* the time in which it turns by a radian where it is nearest */
} ActorOrbit;

/* `first` is its state at time 0. */
ActorOrbit actor_orbit(const Charter *charter, Actor actor, Orbiter first);

/* Whether any cohort is more than a single body. */
bool roster_has_swarm(const Roster *roster);
