/* Where a command keeps its checkpoints. */
#pragma once
#include "io/checkpoint.h"
#include "options.h"

/* The store that the flags ask for, or NULL if this run keeps none. It is lent to the world's
 * preset and to those of the planets in it. */
CheckpointStore *checkpoints_choose(const Options *options, World *world);
