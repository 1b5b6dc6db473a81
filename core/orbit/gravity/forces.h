/* Gravity among a few bodies, by direct sums on the host. Vectors of all the bodies are flat arrays
 * of x, y and z. After the bodies, each volume has a slot whose acceleration is the torque that
 * keeps its spin steady, so that its velocity is the angular momentum that the spin has taken. */
#pragma once
#include "io/folio.h"
#include "orbit/bodies/roster.h"
#include "orbit/gravity/attractor.h"
#include "orbit/gravity/laws.h"

typedef struct {
    int slot;
    const Cohort *cohort;
    const PsiView *field; /* on the host */
} Rotor;

typedef struct {
    double G, softening;
    int count;    /* of bodies */
    double *mass; /* by slot */
    /* The slots of those that have not merged, first those with mass. */
    int *live, live_count, source_count;
    Rotor *rotors;
    int rotor_count;
} Forces;

static inline int forces_size(const Forces *forces) {
    return 3 * (forces->count + forces->rotor_count);
}

static inline Vec3d slot_vector(const double *flat, int slot) {
    const double *at = flat + 3 * (size_t)slot;
    return vec3d(at[0], at[1], at[2]);
}

static inline void slot_set(double *flat, int slot, Vec3d value) {
    double *at = flat + 3 * (size_t)slot;
    at[0] = value.x;
    at[1] = value.y;
    at[2] = value.z;
}

/* For those bodies of the roster, by slot. It has room for their rotors. */
Forces forces_new(const Roster *roster, const int *bodies, int count, const Laws *laws);
void forces_free(Forces *forces);

/* Whether it would take the other in: it is heavier, or as heavy and earlier. */
static inline bool forces_outweighs(const Forces *forces, int slot, int other) {
    const double more = forces->mass[slot] - forces->mass[other];
    return more > 0 || (more == 0 && slot < other);
}

/* Takes it from among the live ones. */
void forces_drop(Forces *forces, int slot);

bool forces_is_live(const Forces *forces, int slot);

/* What merges change: the masses, and which are live. */
void forces_visit(Folio *folio, Forces *forces);

/* Bodies at one place do not pull on each other. */
void forces_pull(const Forces *forces, double time, const double *x, double *a);

/* GM / r of that body, as a point. */
double forces_depth(const Forces *forces, int slot, Vec3d offset);

Totals forces_totals(const Forces *forces, double time, const double *x, const double *v);

/* The shortest time in which any pull changes by about its own size, and whose it is. It is
 * infinite if nothing pulls. */
typedef struct {
    double time;
    int one, other;
} Haste;

Haste forces_haste(const Forces *forces, const double *x, const double *v);

/* The state of all slots, with what rounding has left out of x and v so far. */
typedef struct {
    double *x, *v, *a, *x_low, *v_low;
} Instant;

/* Kahan's sum. */
static inline void sum_add(double *high, double *low, double amount) {
    const double all = amount + *low;
    const double sum = *high + all;
    *low = all - (sum - *high);
    *high = sum;
}
