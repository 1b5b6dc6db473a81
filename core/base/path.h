/* File names, handled as text: nothing here needs a file to exist. Callers free what is not const.
 */
#pragma once
#include <stdbool.h>

/* "-", for standard input or output. NULL is not. */
bool path_is_standard(const char *path);

bool path_same(const char *a, const char *b);

/* Both point into `path`: at what follows its folders, and at its last dot or else its end. */
const char *path_name(const char *path);
const char *path_extension(const char *path);

/* `name` as the file `owner` means it: from the owner's folder, unless it is absolute. */
char *path_beside(const char *owner, const char *name);

/* The reverse: how the file `owner` would name `path`. */
char *path_relative(const char *owner, const char *path);

/* `pattern` with the number for each `field`, such as "{seed}". NULL stays NULL. */
char *path_fill(const char *pattern, const char *field, unsigned number);
