/* A cluster in balance, whose density falls as (1 + r²/scale²)^(-5/2). */
#pragma once
#include "orbit/bodies/orbiter.h"

typedef struct {
    int count;
    double mass;   /* of all together */
    double scale;  /* half of the mass lies within 1.305 of it */
    double radius; /* of each */
} Plummer;

/* Its centre of mass is at rest at the origin. The same key gives the same bodies. */
void plummer_fill(const Plummer *plummer, double G, uint64_t key, Orbiter *bodies);
