/* The ladder of craters, and the measures of one. Depths and rims follow Pike's (1977) lunar laws,
 * scaled to the body's own transition diameter. Valid as C and as CUDA. */
#pragma once
#include "planet/bands/airless/balls.h"

/* A crater's ejecta end at so many radii, which is the edge of its disc. */
#define CRATER_REACH 2.0
#define SIMPLE_DEPTH 0.2 /* of the diameter, from the rim's crest */
#define SOIL_CRATER_M 60.0
#define MARE_VINTAGE 0.12 /* the root of the age of lava plains */
#define SMALL_SHARE 0.75
#define COMPLEX_DEPTH_POWER 0.3f

enum { MOST_RUNGS = 28 };

/* Each rung has craters from its top diameter down to half of that, where the next begins. */
typedef struct {
    double radius_m;     /* the planet's */
    double largest_m;    /* the first rung's top diameter */
    double transition_m; /* from simple to complex */
    double lasting_m;    /* one this wide lasts as long as the planet; one of half that, half */
    double scoured_m;    /* air and weather leave half of those this wide */
    double density;      /* the share of balls that are craters */
    double depth;        /* over the law's */
    double relaxation;
    double youngest; /* the age of the last */
    int rungs;
    uint32_t seed;
} Ladder;

typedef struct {
    double radius_m;
    double wear;    /* from 0 for a new one to 1 at the end of its life */
    double vintage; /* the root of its age, on the scale of SHAPE_AGE */
    double complexity;
    double depth_m, rim_m; /* from the crest down to the floor, and down to the plain */
    double floor;          /* the flat floor's radius, in radii */
    double crest;          /* the width over which the rim is rounded, in radii */
} Crater;

INLINE double rung_top_m(const Ladder *ladder, int rung) {
    return ladder->largest_m / (double)(1 << rung);
}

INLINE Lattice rung_lattice(const Ladder *ladder, int rung) {
    const double top_m = rung_top_m(ladder, rung);
    /* The greatest impacts are rarer than the power law has them, and soil buries the least. */
    const double share = ladder->density *
                         (rung == 0   ? 0.3
                          : rung == 1 ? 0.7
                                      : 1) *
                         mixd(SMALL_SHARE, 1, top_m / (top_m + ladder->lasting_m));
    return lattice_of_balls(hash1(ladder->seed, rung), ladder->radius_m / (CRATER_REACH * top_m),
                            share * top_m / (top_m + ladder->scoured_m));
}

INLINE double crater_fresh_depth_m(double diameter_m, double transition_m) {
    if (diameter_m <= transition_m) {
        return SIMPLE_DEPTH * diameter_m;
    }
    return SIMPLE_DEPTH * transition_m *
           (double)math_pow((float)(diameter_m / transition_m), COMPLEX_DEPTH_POWER);
}

/* On the scale of SHAPE_AGE. */
INLINE double crater_life(const Ladder *ladder, double radius_m) {
    return mind(2 * radius_m / ladder->lasting_m, 1);
}

INLINE Crater crater_of_disc(const Ladder *ladder, const Disc *disc) {
    Crater crater;
    crater.radius_m = disc->reach * ladder->radius_m * (1 / CRATER_REACH);
    const double diameter_m = 2 * crater.radius_m;
    const double life = crater_life(ladder, crater.radius_m);
    const double spent = mixd(ladder->youngest, 1, luck_draw(disc->luck, 0) + 0x1p-25);
    const double size = diameter_m / ladder->transition_m;
    crater.wear = sqrt(spent);
    crater.vintage = sqrt(spent * life);
    crater.complexity = smoothstepd(0.7, 1.8, size);
    /* Soil creeps into a small bowl until it is gone; a large one is only battered. */
    const double left = 1 / fmad(spent, mixd(4.5, 1.3, life * crater.complexity), 1);
    const double slumped = 1 - ladder->relaxation * crater.wear * smoothstepd(1, 8, size);
    const double depth_m = ladder->depth * crater_fresh_depth_m(diameter_m, ladder->transition_m);
    /* One that is dug in soil alone starts shallower and softer. */
    const double soft = SOIL_CRATER_M / (SOIL_CRATER_M + diameter_m);
    crater.depth_m = depth_m * left * slumped * fmad(-0.3, soft, 1);
    crater.rim_m = crater.depth_m * mixd(0.22, 0.3, crater.complexity);
    crater.floor = crater.complexity * (0.68 - 0.42 / fmad(0.22, size, 0.9));
    crater.crest = fmad(spent, mixd(0.85, 0.22, life * fmad(0.6, crater.complexity, 0.4)),
                        fmad(0.12, soft, 0.03));
    return crater;
}

/* How much of a crater shows on a surface of that vintage: none of one much older than it. */
INLINE double crater_shows(double crater_vintage, double surface_vintage) {
    return eased(fmad(surface_vintage, 2 / crater_vintage, -1));
}
