/* Streams files as a POSIX ustar archive, with no time or owner in it. */
#pragma once
#include "base/file.h"

/* Appends the file at `source` under the name `name`. */
bool tar_add(FileOutput *output, const char *name, const char *source, Error *error);

void tar_end(FileOutput *output);
