/* For the writing of files alone. */
#pragma once
#include <limits.h>
#include <stdbool.h>

/* Unlike realpath, this also follows a link to a file that does not exist yet. It stops at the
 * name of an open descriptor, whose file must not be replaced. */
bool file_follow_links(const char *path, char final[PATH_MAX], bool *is_descriptor);
