/* River beds on the levels above the base. */
#pragma once
#include "terrain/erosion/incision.h"
#include "terrain/erosion/rock.h"

/* `incision` has the law of the base, with the cutting of a whole doubling. */
void beds_cut(const Pass *pass, const Rock *rock, Incision incision);
