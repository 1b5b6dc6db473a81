/* One step of river incision with its hillslopes. */
#pragma once
#include "grid/drainage.h"
#include "stack/terrain.h"
#include "terrain/erosion/incision_kernel.h"

/* Amounts are for one step. */
typedef struct {
    Uplift uplift;
    const float *strength; /* by cell, as rock.h gives it */
    const float *rain;     /* by cell, or NULL */
    float cutting;         /* erodibility × time */
    float area_exponent;
    float least_area_m2; /* smaller streams cut nothing */
    float most_area_m2;  /* larger rivers cut no faster */
    float spread_m2;     /* diffusivity × time */
    const float *kept_m; /* creep spares a share of the forms of these heights; or NULL */
    float kept_share;
    float most_slope;
    int slide_sweeps; /* each carries landslides one cell further up a slope */
    float lake_fill;  /* the share of each lake's depth that silts up */
    float base_level_m;
    float outside_lift; /* the share of the uplift that outlets get */
    float wander;
    uint32_t seed;
    bool provisional; /* much of the change will be put back, so the sediment is left as it is */
    bool record;      /* in the wear and deposit */
    bool rivers_only; /* of that, and not creep and landslides */
} Incision;

/* Uplift and rivers alone, from the drainage's heights into `cut_m`. It is given no receivers, and
 * takes its wander, seed and rain from the incision. */
void incision_cut(Device *device, Drainage drainage, const Incision *incision, float *cut_m);

void incision_step(Device *device, const Terrain *terrain, const Incision *incision);
