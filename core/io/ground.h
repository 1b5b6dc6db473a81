/* What a file's numbers mean on the ground, where that is more than the file itself says. */
#pragma once
#include "io/raster.h"

/* Turns cells in Web Mercator's map metres into metres on the ground at their centre, and warns of
 * heights that may be in feet. Notices call the file `name`. */
void raster_bring_to_ground(Raster *raster, const char *name, bool cells_are_given, bool is_scaled);
