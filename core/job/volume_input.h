/* A shape model or a grid of densities as a command's input. */
#pragma once
#include "job/world.h"

/* Makes a volume's preset of a draft that holds either, under the flags that describe it. It
 * refuses those flags for any other. */
bool volume_input_open(Draft *draft, const WorldRequest *request, Error *error);

/* What an input left unsaid, to be told once the preset has proved sound. It may be empty. */
typedef struct {
    char text[256];
} Assumptions;

/* After the command line's edits. */
Assumptions volume_input_settle(Draft *draft);
