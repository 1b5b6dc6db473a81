/* One step of a few bodies by any integrator, and their state at every time within it. */
#pragma once
#include "orbit/gravity/arc.h"
#include "orbit/gravity/laws.h"
#include "orbit/gravity/radau.h"

typedef struct {
    int size;
    double start, length;
    double end; /* sooner than its length says, if it was cut short */
    Instant from, to;
    Bend bend;
    bool has_bend;
    bool is_smooth; /* its bend may be carried on */
    Radau *radau;
    const Scheme *scheme; /* in place of that */
    double *memory;
} Hop;

/* It has no length, and ends at time 0 in `to`, which the caller fills. */
Hop hop_new(int size, IntegratorKind integrator);
void hop_free(Hop *hop);

/* Makes it the next one, up to that time. */
void hop_take(Hop *hop, const Forces *forces, double end);

/* Ends it at an earlier time. The caller then changes `to` as it needs, and finds its `a`. */
void hop_cut(Hop *hop, double end);

typedef struct {
    Vec3d at, velocity, acceleration;
} HopPoint;

/* At a time within it. */
HopPoint hop_point(Hop *hop, int slot, double time);

Arc hop_arc(Hop *hop, int slot);

void hop_visit(Folio *folio, Hop *hop);
