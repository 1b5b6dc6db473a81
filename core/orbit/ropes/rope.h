/* A Verlet chain of knots joined by links of one length. For the host. */
#pragma once
#include "math/precise.h"

typedef struct {
    Vec3d at, before; /* now, and one tick ago */
    double lightness; /* 1 / mass; 0 if it is pinned, and then its owner moves it */
} Knot;

typedef struct {
    Knot *knots;
    int count;
    double link;    /* the length between two knots, which may be slack */
    double give;    /* how far a link stretches for a unit of force; 0 for not at all */
    double damping; /* the share of its knots' motion that is lost in a unit of time */
    int passes;
} Rope;

/* A tick is these two in turn. Between them, the owner moves the pinned knots. */
void rope_fly(const Rope *rope, const Vec3d *accelerations, double tick);
void rope_relax(const Rope *rope, double tick);
