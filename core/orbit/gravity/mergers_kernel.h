/* The search for bodies that will touch, and what follows from it. */
#pragma once
#include "device/kernel.h"
#include "orbit/gravity/morton.h"
#include "orbit/gravity/pull.h"

/* The bodies at the start of a step. */
typedef struct {
    Orbiter *bodies;
    const Pull *pulls;
    double step;
} Prospect;

/* A box at the start of the step and one at its end. Those between hold some bodies throughout,
 * and stay small round bodies that move fast together. */
typedef struct {
    Vec3d low[2], high[2];
} Wake;

typedef struct {
    Wake *tiers;         /* see tiers.h */
    const WideKey *keys; /* of the sources, sorted */
    int count;
} WakeTiers;

typedef struct {
    double share;  /* of the step, when it touches; above 1 if it does not */
    int64_t taker; /* the body that it then goes into */
} Fate;

typedef struct {
    int body, taker;
    double after; /* the step's start */
    double speed;
    Vec3d at;
} Meeting;

typedef struct {
    Prospect prospect;
    WakeTiers wakes;
    int tier;
} wakes_join_args;

typedef struct {
    Fate *fates;
    int *counts; /* 1 for a body that will merge, or 0 */
    Prospect prospect;
    WakeTiers wakes;
    const int *order;
} fates_find_args;

enum { FATES_BY_TIME = -1 };

/* A key's words are the body that it has ended in by `share`, when it touches, and its own index.
 * With FATES_BY_TIME for the share, the first is 0. */
typedef struct {
    WideKey *keys;
    const Fate *fates;
    const int *ranks;
    double share;
} fates_list_args;

typedef struct {
    Meeting *meetings;
    Prospect prospect;
    const Fate *fates;
    const WideKey *keys;
} fates_tell_args;

/* The first item of those that end in one body merges them all. */
typedef struct {
    Orbiter *bodies;
    const WideKey *keys; /* sorted */
    int count;
} fates_fulfil_args;

extern const Kernel wakes_join, fates_find, fates_list, fates_tell, fates_fulfil;
