/* The plot of a tracing: paths on equal axes, with the system's other bodies as they are now. */
#pragma once
#include "draw/shapes.h"
#include "render/diagram/tracing.h"

/* What it should show: the paths, the bodies' own sizes, and all but the outskirts of swarms. */
PlaneBox paths_bounds(const Tracing *tracing, System *system);

/* Shows at least that box, in that part of the print, with its frame around it. */
void paths_draw(Device *device, Print print, Rect rect, const Tracing *tracing, System *system,
                PlaneBox box, const char *title);

/* Dark enough for white paper. */
Vec3 paths_color(const Charter *charter, Actor actor);
