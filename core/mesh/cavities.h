/* A cavity is a shell that lies within an odd number of others, and touches none of those. */
#pragma once
#include "mesh/cuts.h"

/* Turns the cavities' faces to look into them, and counts the cavities. */
int cavities_turn(const Overlap *overlap, int shell_count);
