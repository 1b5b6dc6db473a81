/* Finds the impulses with which links and contacts hold rigid things. */
#pragma once
#include "base/list.h"
#include "orbit/ships/rigging.h"

/* A Rigid or a knot in motion, relative to its convoy. */
typedef struct {
    Vec3d at, velocity;
    Basis axes;
    Vec3d momentum; /* angular, about its centre */
    double mass;    /* 0 for a knot that is tied to something */
    int convoy;
    Vec3d tide, torque; /* of gravity: its acceleration beyond the convoy's */
    Emplacement berth;  /* in the axes of the body that it is moored on, or settling on */
} Mote;

/* An impulse at that arm from its centre. */
void mote_push(Mote *mote, Vec3d arm, Vec3d impulse);

/* Takes it into a centre of mass. */
void mote_gather(Orbiter *center, const Mote *mote);

/* One that pushes is followed by the two of its friction. After those of one owner may come three
 * that resist its rolling. */
typedef enum { RESTRAINT_HOLDS, RESTRAINT_PUSHES, RESTRAINT_RUBS, RESTRAINT_ROLLS } RestraintKind;

/* One way in which two Rigids move against each other. Its impulse gives the second `push` and the
 * first the opposite, and each its turn, so that momentum and angular momentum are kept. */
typedef struct {
    RestraintKind kind;
    int rigids[2]; /* the first is -1 for the ground */
    Vec3d push, turns[2];
    /* Its law is: rate + bias + softness × impulse = 0, or no less where it pushes. */
    double bias, softness, friction;
    double impulse;
    double guess; /* at a contact's impulse, in any scale that all share */
    double miss;  /* of that law now, which its owner sets before each solve */
    /* Its link or its meeting; which strain or point of that; and what the strain was. */
    int owner, way;
    double strain;

    /* These are the solver's. */
    Vec3d swings[2];  /* the spins that its turns give */
    double lightness; /* the rate that a unit of its impulse adds */
    double change;
    int first, last; /* the others that it is coupled with lie between */
    size_t place;    /* of its row in the matrix */
} Restraint;

/* Zeros are an empty one. Those that hold come first. */
typedef struct {
    List rows, matrix, firsts;
    int holding;
    double greatest; /* energy of a change that contacts have made since it was prepared */
    double enough;   /* and of one at which the passes may end */
} Restraints;

void restraints_clear(Restraints *restraints);
void restraints_free(Restraints *restraints);

/* Sets its swings and its lightness. */
void restraint_weigh(Restraint *row, const Rigid *rigids, const Mote *motes);
double restraint_rate(const Restraint *row, const Mote *motes);
void restraint_apply(const Restraint *row, double impulse, Mote *motes);

/* After all are weighed and added. */
void restraints_prepare(Restraints *restraints, const Mote *motes, int rigid_count);

/* The lightness of another row that is weighed, when those that hold pass its impulse on. */
double restraints_lightness(Restraints *restraints, const Restraint *row, const Mote *motes);

/* Adds to their impulses what takes away their misses, and applies that. */
void restraints_solve(Restraints *restraints, Mote *motes);
