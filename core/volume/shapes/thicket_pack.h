/* Packs the forms of a thicket into its words. */
#pragma once
#include "volume/shapes/sprigs.h"
#include "volume/shapes/thicket.h"

/* Enough for so many forms, however they lie. */
int thicket_words(int most_sprigs);

/* Into that many zeroed words. Zeros alone are a thicket of nothing. */
void thicket_pack(float *words, int most_sprigs, const Sprig *sprigs, int count);
