/* The grids on which a stack is evaluated. Erosion is chaotic, so a preview and a final build are
 * the same mountain only if both start from the same base grid; finer levels add fine forms. */
#pragma once
#include "stack/preset.h"

enum { MAX_LEVELS = 16 };

typedef struct {
    Grid levels[MAX_LEVELS]; /* the base, its doublings, and last the size asked for */
    int count;
    Grid output; /* the last level, or smaller than the base and reduced from it */
} Pyramid;

Pyramid pyramid_of(const Preset *preset);
