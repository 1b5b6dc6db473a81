/* The Hermite integrator of order 6, in which each body takes steps of its own. */
#pragma once
#include "orbit/gravity/hop.h"

enum { HERMITE_TERMS = 8, HERMITE_LANES = 4 };

/* So many bodies with mass, at one time. A lane whose gm is 0 holds none. */
typedef struct {
    double at[3][HERMITE_LANES], velocity[3][HERMITE_LANES], acceleration[3][HERMITE_LANES];
    double gm[HERMITE_LANES], radius[HERMITE_LANES], body[HERMITE_LANES];
} HermitePack;

void hermite_pack_set(HermitePack *packs, int place, int body, const HopPoint *point, double gm,
                      double radius);

/* What a body feels: an acceleration, and its first two derivatives in time. */
typedef struct {
    Vec3d pull, jerk, snap;
    double haste; /* as forces_haste gives it; 0 if another is at its very place */
    bool touches;
} HermiteTug;

typedef struct {
    const HermitePack *packs;
    int count; /* of packs */
    double softening;
} HermiteField;

HermiteTug hermite_tug(const HermiteField *field, int body, const HopPoint *point, double gm,
                       double radius);

/* A body's step. Its place is foretold as a polynomial in the share of the step. */
typedef struct {
    double start, length;
    Vec3d terms[HERMITE_TERMS];
} HermiteStep;

/* With no step before it, it foretells less well, so it should be short. */
HermiteStep hermite_first(double start, double length, const HopPoint *point,
                          const HermiteTug *tug);

HopPoint hermite_point(const HermiteStep *step, double time);

/* Makes it end sooner, but after its start. */
void hermite_cut(HermiteStep *step, double end);

/* Corrects its end by what is felt there, and makes it the next step, of that length. */
void hermite_next(HermiteStep *step, const HermiteTug *tug, double length);
