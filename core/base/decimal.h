/* Decimal numbers in text, by the million, in any locale. */
#pragma once

enum { DECIMAL_TEXT_SIZE = 32 };

/* Each reads the number that `text` begins with, and returns where it stops: at `text` if there is
 * none, and never past `end`. The decimal mark is a point or a comma. A double is the nearest one,
 * a float is the nearest to that double, and what is too large is infinite. */
const char *decimal_read(const char *text, const char *end, double *value);
const char *decimal_read_float(const char *text, const char *end, float *value);

/* The fewest digits that read back as the same finite number, in the C locale. Returns `text`. */
const char *decimal_print(char text[DECIMAL_TEXT_SIZE], double value);

/* Writes a finite value so that it reads back exactly, always with a point and with no NUL, into
 * at most DECIMAL_TEXT_SIZE bytes. Returns the end. */
char *decimal_print_float(char *text, float value);
