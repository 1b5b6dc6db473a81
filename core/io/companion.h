/* Finds a file that another names, though the name was written on another machine. */
#pragma once

/* From the folder of `owner`, with backslashes as slashes and letters in any case. Failing that,
 * without its first folder, and so on down to the bare name. Only a regular file counts. NULL if
 * there is none; otherwise the caller frees it. */
char *companion_find(const char *owner, const char *name);
