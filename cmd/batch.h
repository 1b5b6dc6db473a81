/* --seeds: one command for each seed, in one process. */
#pragma once
#include "command.h"

/* Runs the command once, or for each of the seeds until one fails, with {seed} filled in in the
 * names of what it writes. Returns the exit status. */
int batch_run(const Command *command, const Options *options, Error *error);
