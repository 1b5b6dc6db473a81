/* Labelled pictures of a volume's field and surface. Each allocates its print. */
#pragma once
#include "draw/print.h"
#include "volume/survey/soundings.h"
#include "volume/survey/surface.h"

/* The side of the cuts that suits their figures. */
enum { FIGURE_CUT_SIDE = 240 };

/* `note` is the first words under the title. */
Print figure_of_psi(const Volume *volume, const Cuts *cuts, const char *note);
Print figure_of_gravity(const Volume *volume, const Cuts *cuts, const char *note);
Print figure_of_relief(Device *device, const Relief *relief, const char *note);
