/* Gullies on the levels above the base. */
#pragma once
#include "terrain/erosion/incision.h"
#include "terrain/erosion/rock.h"

/* Larger streams cut no faster, which keeps a finer level from making large forms. */
#define GULLY_AREA_CELLS 400.0f

/* Takes the rock, the slope limit and the randomness from `incision`, and sets the rest by the cell
 * size. `strength` is about 1 for mature gullies. */
void gullies_cut(const Pass *pass, const Rock *rock, Incision incision, float strength);

/* Enlarging and holding leave small dams in the valleys. This fills that share of the hollows
 * behind them, and leaves the lakes of the coarser level. */
void drainage_restore(const Pass *pass, float share);
