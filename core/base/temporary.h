/* The names of temporary files, which say who is writing them, and the clearing of those that
 * nobody is. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Says what this process is at: runs with the same `task` take each other's place, and never run
 * together. With `clears`, the next function does its work. */
void temporaries_begin(uint64_t task, bool clears);

/* Removes the abandoned ones from the folder of `path`, the first time that it is asked to. */
void temporaries_clear_beside(const char *path);

/* A new name in the folder of `path`, which no process on any host has. The caller frees it. NULL,
 * with errno set, if the system gives no random bytes. */
char *temporary_name_beside(const char *path);
