/* What other layers, and tests, take from the craters layer. */
#pragma once
#include "planet/band.h"
#include "planet/bands/airless/crater.h"

extern const Band CRATERS_BAND;

/* The share of its craters that a body keeps. */
double craters_usual_density(const Body *body);

/* The body's usual one, but with no rungs. */
Ladder ladder_of_body(const Body *body, uint32_t seed);

/* Of a prepared craters layer. */
const Ladder *craters_ladder(const Stage *stage);

/* Every disc of a rung, in work that grows as the square of its lattice's cells. */
typedef void DiscTaker(void *context, const Disc *disc);
void rung_survey(const Ladder *ladder, int rung, DiscTaker *take, void *context);
