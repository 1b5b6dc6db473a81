/* tellus render --sheet. */
#pragma once
#include "options.h"

/* Does all that is left of the command, and returns its exit status. `frame` is the whole sheet's.
 * It takes the seeds for itself, so they are not a batch. */
int sheet_run(Options *options, Frame frame, Error *error);
