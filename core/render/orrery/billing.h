/* The part that each single body of a system plays in its pictures. */
#pragma once
#include "orbit/system/system.h"
#include "render/orrery/portrait.h"
#include "render/orrery/scaffold_kernel.h"

typedef struct {
    const Cohort *cohort;
    bool is_star;
    bool glows;         /* as every star does */
    float size;         /* of its dot, where 1 is the usual */
    Portrait *portrait; /* or NULL */

    /* Of the frame that it was last placed for. */
    Orbiter state; /* from the camera */
    double rank;   /* the greater lies behind */
    bool is_traced;
    Roundel roundel;
    Vignette vignette; /* of that; empty if it has none */
} Player;

typedef struct {
    Player *players; /* in the roster's order */
    Player **layers; /* the same, from the back */
    int count;
    bool *are_taken; /* for each cohort, whether the props are to leave its body out */
    bool has_star;
    bool has_sun; /* a distant one is seen in place of that */
} Billing;

/* Chooses the stars. The players have no portraits yet. */
Billing billing_new(System *system, const Scene *scene);
void billing_free(Billing *billing);
