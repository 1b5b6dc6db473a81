/* Which pipes and devices may be read. One that only a preset, a sidecar or a model names could
 * keep a job waiting for ever. */
#pragma once
#include "base/error.h"

/* From now on, only standard input and those that these words name, alone or after "=". The words
 * must last. */
void streams_allow_only(int count, char *const *words);

/* Refuses any other pipe or device, without opening it. */
bool stream_check(const char *path, Error *error);
