/* Where a command keeps its checkpoints. */
#pragma once
#include "io/checkpoint.h"
#include "options.h"

/* The store that the flags ask for, or NULL if this run keeps none. */
CheckpointStore *checkpoints_choose(const Options *options, const Preset *preset);
