/* --watch: builds again whenever a file that the last build read has changed. */
#pragma once
#include "options.h"

/* Starts to note which files are read, and makes SIGINT and SIGTERM a clean end. */
bool watch_begin(const Options *options, Error *error);

/* Returns once one of them has changed and is at rest. What the build itself wrote is no change. */
void watch_wait(void);
