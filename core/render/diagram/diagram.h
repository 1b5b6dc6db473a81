/* One page on a system's run: its paths, and the error in its energy. */
#pragma once
#include "render/diagram/drifts.h"
#include "render/diagram/tracing.h"

enum { DIAGRAM_WIDTH = 1200, DIAGRAM_MOST_HEIGHT = 1560 };

typedef struct {
    Tracing whole, close; /* the second may have no members */
    Drifts drifts;
} Diagram;

/* The system is at the end of the run, and the tracings are finished. Allocates the largest page
 * that there is, and returns the part of it that suits the paths. */
Print diagram_draw(Device *device, const Diagram *diagram, System *system);
