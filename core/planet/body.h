/* The few facts of a planet or a moon, and what follows from them. Layers take their defaults from
 * these. man/planets.md gives the laws. */
#pragma once
#include "base/param.h"

/* With less air than this, and no sea, a body has never had rivers. */
#define BODY_RAINING_AIR 0.1f

typedef struct {
    double radius_m, mass_kg;
    float pressure_pa, temperature_k, tide;
    float relief_m; /* the most that its crust holds up */
    float ocean;    /* the share of it that is sea */

    float gravity_m_s2, density_kg_m3;
    float transition_m; /* the diameter at which craters turn from simple to complex */
    /* From 0 to 1: how thick its air is, how far tides renew it, how much of it is ice, how freely
     * its crust moves, and the share of its craters that last. */
    float air, young, icy, mobility, retention;
} Body;

extern const Param BODY_PARAMS[];

/* After BODY_PARAMS are read: fills in what they left out, and all that follows. */
void body_settle(Body *body);
