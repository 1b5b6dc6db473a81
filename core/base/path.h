/* File names, handled as text: nothing here needs a file to exist. Callers free the results. */
#pragma once

/* `name` as the file `owner` means it: from the owner's folder, unless it is absolute. */
char *path_beside(const char *owner, const char *name);

/* The reverse: how the file `owner` would name `path`. */
char *path_relative(const char *owner, const char *path);
