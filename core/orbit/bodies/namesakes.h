/* The check that a name means one thing. */
#pragma once
#include "orbit/bodies/roster.h"

/* Failing, it gives the later of two bodies that share a name, or the first body of the later of
 * two entries that do. The caller says where. */
bool roster_names_differ(const Roster *roster, int *body, Error *error);
