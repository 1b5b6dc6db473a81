/* One value through time, from knots. It holds still before the first and after the last, is
 * exactly a knot's value at that knot, and has no corner unless an ease asks for one. */
#pragma once
#include "math/quaternion.h"

typedef enum {
    EASE_SMOOTH, /* passes through the knot; at the first and the last, as EASE_REST */
    EASE_REST,   /* slows to a stop there */
    EASE_LINEAR, /* goes on to the next straight, at a steady pace */
    EASE_HOLD,   /* stays until the next, and then jumps */
} Ease;

typedef struct {
    float frame;
    Ease ease;
    union {
        float numbers[3];
        double precise;
        Quat orientation;
        int64_t whole; /* this and text can only step */
        const char *text;
    };
} Knot;

typedef struct {
    Knot *knots; /* their frames rise */
    int count;   /* at least 1 */
} Track;

/* The last knot that is not after the frame, or else the first. */
const Knot *track_knot(const Track *track, float frame);

/* One of the numbers. It never leaves the range of the knots on either side. A geometric one, whose
 * knots are above 0, changes by ratios. */
float track_number(const Track *track, float frame, int which, bool geometric);

/* The same for a track of `precise` numbers. */
double track_precise(const Track *track, float frame);

/* All three as a point, which always gains on the next knot, and stays between the heights of the
 * knots on either side. */
Vec3 track_place(const Track *track, float frame);

/* It takes the shorter way from each knot to the next. */
Quat track_orientation(const Track *track, float frame);
