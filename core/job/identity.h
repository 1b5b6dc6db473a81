/* What tells one job's results from another's. */
#pragma once
#include "stack/preset.h"

/* A digest of the program, the command, and the preset with all that it has read. Files count by
 * their content and by their names as seen from `output`. */
uint64_t job_identity(const Preset *preset, const char *command, const char *output);
