/* What gen and erode write for --with-state and through a pipe. */
#pragma once
#include "job/products.h"

/* A JobWork for a HeightsRequest. Beside the state it writes what masks of earlier layers need, and
 * the other levels if the preset keeps them. */
JobWork state_make;
