/* A Verlet chain of knots joined by links of one length, which pull and never push. For the host.
 *
 * All links are solved together, so neither a long rope nor a heavy end makes it stretch. A tick
 * need not resolve the waves along it, only the motion that matters. The links keep its momentum
 * exactly, and take no energy from it unless they snap taut or turn a tenth of a radian in a tick.
 */
#pragma once
#include "math/precise.h"

enum { ROPE_MOST_KNOTS = 1025 };

typedef struct {
    Vec3d at, before; /* now, and one tick ago */
    double lightness; /* 1 / mass; 0 if it is pinned, and then its owner moves it */
    /* Start these at 0. The force in the link to the next knot during the last tick, and that
     * link's pull on this knot; the next knot felt the opposite. */
    double tension;
    Vec3d pull;
    Vec3d shove;  /* how far its acceleration moved it in that tick */
    double spare; /* how much longer than the others that link may be */
} Knot;

typedef struct {
    Knot *knots;
    int count;      /* up to ROPE_MOST_KNOTS */
    double link;    /* the length between two knots, which may be slack */
    double give;    /* how far a link stretches for a unit of force; 0 for not at all */
    double damping; /* the rate at which its knots' motion is lost */
    Vec3d drift;    /* the velocity that damping leaves them with */
    int passes;     /* at most, before a sturdier way takes over: 8 is plenty */
} Rope;

/* A tick is these two in turn. Between them, the owner moves the pinned knots: rope_fly leaves
 * them where they are, and sets their `before`. */
void rope_fly(const Rope *rope, const Vec3d *accelerations, double tick);
void rope_relax(const Rope *rope, double tick);
