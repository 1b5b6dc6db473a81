/* A NRRD as a command's input. */
#pragma once
#include "stack/draft.h"

/* The draft holds the file, as one grid layer. If the file's recipe still gives its very cells, the
 * draft becomes that recipe. */
bool volume_reopen(Draft *draft, int threads, Error *error);

/* Once it is edited, gives a draft that is still that layer alone a grid of the file's own cells,
 * unless it has been given a place. */
void volume_grid_choose(Draft *draft);
