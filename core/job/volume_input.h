/* A shape model or a grid of densities as a command's input. */
#pragma once
#include "job/world.h"

/* Makes a volume's preset of a draft that holds either, under the flags that describe it. It
 * refuses those flags for any other. */
bool volume_input_open(Draft *draft, const WorldRequest *request, Error *error);

/* Tells what was taken for granted, once the preset has proved sound. */
void volume_input_announce(const World *world, const WorldRequest *request);
