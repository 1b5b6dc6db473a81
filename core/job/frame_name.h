/* The names of a sequence's files. %d, or %04d with any width up to 99, stands for the frame's
 * number, and every other % is text. */
#pragma once
#include <stdbool.h>

int frame_name_count_patterns(const char *pattern);

/* With the first of them filled in. The caller frees it. */
char *frame_name_new(const char *pattern, int frame);

/* Whether `path` is the file of one of those frames. */
bool frame_name_covers(const char *pattern, int first, int last, const char *path);
