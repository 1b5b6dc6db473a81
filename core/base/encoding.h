/* Text as editors save it. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* As UTF-8 with no byte order mark, from UTF-8, UTF-16 or, failing both, Latin-1. The caller frees
 * it. `*length` leaves out the final NUL, and counts any that the text itself holds. */
char *text_decode(const void *bytes, size_t size, size_t *length);

/* Puts ? for each byte that is not UTF-8, as those of a character that was cut short. */
void text_mend(char *text);

/* Does that, and the same for each control, so that it cannot break a line or steer a terminal. */
void text_disarm(char *text);

/* Whether it has no mark and is not UTF-16, so that its ASCII can be read without decoding. */
bool text_begins_plainly(const void *bytes, size_t size);
