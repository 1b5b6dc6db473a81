/* The limits that Linux's control groups, of either version, put on this process. Each is the
 * tightest among its own group and that group's ancestors. `root` goes before every path that is
 * read: it is "", or a test's folder. */
#pragma once
#include <stddef.h>

/* Both are SIZE_MAX where there is no limit. */
typedef struct {
    size_t limit_bytes;
    size_t free_bytes; /* the limit, less what is in use and cannot be reclaimed */
} MemoryAllowance;

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Heeds one more limit, of which so much is in use. SIZE_MAX is none. */
void allowance_lower(MemoryAllowance *memory, size_t limit_bytes, size_t held_bytes);

MemoryAllowance cgroup_memory(const char *root);

/* The quota of CPU time in cores, rounded up; or INT_MAX. */
int cgroup_cores(const char *root);

/* The number after `label` at the start of a line of FOLDER/NAME, a file of the kernel's. Where
 * there is none, as for "max" and -1, it is `otherwise`. */
size_t system_number(const char *folder, const char *name, const char *label, size_t otherwise);
