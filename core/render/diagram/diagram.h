/* One page on a system's run: its paths, and the error in its energy. */
#pragma once
#include "render/diagram/drifts.h"
#include "render/diagram/tracing.h"

enum { DIAGRAM_WIDTH = 1200, DIAGRAM_MOST_HEIGHT = 1560, DIAGRAM_LEVELS = 3 };

typedef struct {
    Tracing levels[DIAGRAM_LEVELS]; /* the whole, and then each a close view of the one before */
    Drifts drifts;
} Diagram;

/* The system is at the end of the run, and the tracings are finished. Allocates the largest page
 * that there is, and returns the part of it that suits the paths. */
Print diagram_draw(Device *device, const Diagram *diagram, System *system);
