/* The field as a wave, on its way from one static field to the next. */
#pragma once
#include "volume/field/statics.h"
#include "volume/field/wave_kernel.h"

typedef struct {
    float *now, *before, *next;
    int64_t step;
    int64_t rest_step; /* from which it is the static field */
    Fronts fronts;
    int64_t front_steps[WAVE_MOST_FRONTS];
    FarField fars[WAVE_MOST_FRONTS + 1];
    float *records; /* each is the potentials at the flocks' places, and then the rim's leaks */
    float *potentials;
    uint64_t *least;
} Wave;

Wave wave_new(const Statics *statics);

/* Takes the static field, at rest. */
void wave_rest(Wave *wave, const Statics *statics);

/* Sends out the change to this source, and solves for where it will settle. If the grid has moved,
 * it takes the new static field at once, with what ripples there were. */
void wave_change(Wave *wave, Statics *statics, const float *source, NodeAt moved, Solve *solve);

/* Steps up to that one, counted from time 0. */
void wave_advance(Wave *wave, const Statics *statics, int64_t step);

/* After that of its statics. */
void wave_visit(Folio *folio, Wave *wave, const Statics *statics);
