/* Keeps other threads from making files while one tidies up to end the process. */
#pragma once
#include <stdbool.h>
#include <stdio.h>

/* Once it returns, the last function here makes no more files. Safe in a signal handler. */
void ending_begin(void);
bool ending_has_begun(void);

/* Never returns if it has begun. Going on would leave files, or complain of those that are gone. */
void ending_await(void);

/* Opens a new file to write and read, or awaits the end. NULL with the reason in errno. */
FILE *file_create_unless_ending(const char *path);
