/* One step of the Gauss-Radau integrator, of order 15. */
#pragma once
#include "orbit/gravity/forces.h"

enum { RADAU_NODES = 7 };

/* Over a step, the acceleration at a share s of it is a + b[0] s + ... + b[6] s⁷. */
typedef struct {
    double *b[RADAU_NODES];
} Bend;

typedef struct Radau Radau;

Radau *radau_new(int size);
void radau_free(Radau *radau);

/* Fills `to`, and turns the bend of the step before, of that length, into this one's. With no step
 * before, `length_before` is 0. The length is well under the time of forces_haste. */
void radau_step(Radau *radau, const Forces *forces, const Instant *from, double time, double length,
                double length_before, const Bend *bend, const Instant *to);
