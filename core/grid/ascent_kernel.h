/* One round of an ascent's pointer jumping. */
#pragma once
#include "grid/ascent.h"

/* Each round makes it reach this many times as far. */
enum { ASCENT_GROWTH = 4 };

typedef struct {
    Ascent to, from;
} ascent_extend_args;

extern const Kernel ascent_extend;
