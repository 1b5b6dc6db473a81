/* The two steps of the plates layer. Between them SHAPE_CRUST holds how continental a site is, on
 * no fixed scale. */
#pragma once
#include "device/kernel.h"
#include "planet/bands/crust/margin.h"
#include "planet/sites.h"

enum { MOST_CRATONS = 64 };

/* An old core of a continent: a round swell on the plates' map. */
typedef struct {
    Vec3d middle;
    double reach;
} Craton;

typedef struct {
    Sites sites;
    Margins margins;
    const Craton *cratons;
    int craton_count;
    uint32_t seed;
    Vec3d dichotomy; /* points away from a single plate's lowlands, and is otherwise 0 */
    double radius_m;
} plates_gather_args;

typedef struct {
    Sites sites;
    uint32_t seed;
    int is_stagnant;
    double radius_m;
    double edge;        /* how continental a continent's edge is */
    double lowland_age; /* of a single plate's */
    double step_m, swell_m, offset_m;
} plates_lift_args;

extern const Kernel plates_gather, plates_lift;
