/* What rivers and roads share: a profile along each curve, settled on the base level so that all
 * sizes agree, and a cross-section that is built on it. */
#pragma once
#include "stack/layer.h"
#include "terrain/curves/section_kernel.h"
#include "terrain/curves/trace.h"

/* Begins the layer's parameters. All but the curves is left there by the base level. */
typedef struct {
    CurveSet curves;
    float spacing_m, extent_m;
    float earthworks_m[MAX_CURVES]; /* the deepest cut or highest fill along each */
    float profile_m[MAX_STATIONS];
} Corridor;

/* Turns `profile_m`, the ground's height at each station, into that of the floor. */
typedef void Grader(const void *params, const Trace *trace, float *profile_m);

typedef struct {
    Grader *grade;
    Section section;
    float meander_m;
    bool sunken; /* graded on the lowest ground beside it, so that on a hillside it has two banks */
} Design;

/* Curves are built in order, each graded on the ground that those before it left. */
void corridor_build(const Pass *pass, const Design *design);
