/* Host memory for small things: names, tables, parameters. Grids are sized and refused beforehand;
 * when even these few bytes are lacking the process ends: see exhaustion.h. */
#pragma once
#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>

/* Zeroed. */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull, malloc));

char *text_new(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull, malloc));
char *text_new_from(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

/* Appends to the text in `buffer`, as far as it has room. */
void text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
