/* Averages a grid down to a smaller one over the same ground, a row at a time. Each new cell is the
 * mean of the data under it, weighted by area, and no-data only if there is none. */
#pragma once
#include "base/error.h"

#include <stdint.h>

typedef struct {
    double sum, area;
} Tally;

typedef struct {
    int from_width, from_height, width, height; /* the caller's to set; the rest starts as zero */
    int rows_added, rows_made;
    Tally *row;   /* the last one added, in the new columns */
    Tally *cells; /* the new row under way */
} Shrink;

bool shrink_begin(Shrink *shrink, Error *error);

/* Takes the next `from_width` samples. If they complete a new row it returns true, and that row
 * has replaced the first `width` of them. */
bool shrink_add(Shrink *shrink, float *samples);

void shrink_free(Shrink *shrink);
