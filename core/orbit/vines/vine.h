/* One vine in motion: a rope, and the leaves that it carries and sheds. Times are in ticks. */
#pragma once
#include "math/quaternion.h"
#include "orbit/ropes/rope.h"
#include "orbit/vines/stir.h"
#include "volume/shapes/overgrowth/hanging.h"

#define VINE_TICK_S (1.0 / 32)

/* The most forms of one: its links, and each leaf both on it and in the air. */
enum { VINE_SPRIGS = VINE_KNOTS - 1 + 2 * VINE_LEAVES };

/* What is round it during one tick. */
typedef struct {
    const Sculpture *solid;
    const Stir *stir;
    double tick;
    Vec3d lure_m;
} Outdoors;

/* The solid, as a plane that holds while a point stays near where it was felt. */
typedef struct {
    Vec3d at_m, normal; /* which is zero if the solid is far */
    double gap_m, range_m;
} Touch;

typedef struct {
    const Sprig *grown;
    int link;    /* that carries it */
    float share; /* of the way along that */
    uint32_t luck;
    double shed_at, next_shed_at; /* infinitely far off if it never lets go */
    bool is_flying;
    Vec3d at_m, before_m;
    double whirl, whirl_before; /* radians */
    Quat turn;                  /* from how it grew to how it left */
    Touch touch;
} VineLeaf;

typedef struct {
    const Hanging *hanging;
    const Strand *strand;
    const StrandKnot *grown;
    Vec3d up;
    int held;                    /* so many first knots are pinned */
    Vec3d weights[VINE_KNOTS];   /* as accelerations */
    double berths_m[VINE_KNOTS]; /* how near each knot may come to the solid */
    Knot knots[VINE_KNOTS];
    Touch touches[VINE_KNOTS];
    VineLeaf leaves[VINE_LEAVES];
    int leaf_count;
} Vine;

/* From a strand of the hanging, and its trims. */
void vine_begin(Vine *vine, const Hanging *hanging, int strand, const Trim *trims, int trim_count,
                const Sculpture *solid);

/* Still, as it grew, with no leaf in the air. */
void vine_rest(Vine *vine, const Sculpture *solid, double tick);

/* From that tick to the next. */
void vine_step(Vine *vine, const Outdoors *outdoors);

/* Moves it, to be drawn, that share of the way to another telling of itself at the same tick. */
void vine_mix(Vine *vine, const Vine *other, double share);

/* Where a knot is, at that share of the last step. */
Vec3d vine_knot_m(const Vine *vine, int knot, double share);

/* How a link has turned since it grew. */
Quat vine_link_turn(const Vine *vine, int link, double share);

/* How far a point is from the solid. It feels again if it must, to within `grain_m`. */
double touch_gap_m(Touch *touch, const Sculpture *solid, Vec3d at_m, double grain_m);
