/* The cores and the memory that this process was given: by the machine, its affinity mask, its
 * control groups, ulimit and Slurm. man/farm.md has the rules. No result depends on any of it. */
#pragma once
#include "device/cgroup.h"

#include <stdbool.h>

/* Sets OpenMP's threads, and returns how many: `asked`, or for 0 the cores that were given, but no
 * more than ulimit has room for. From then on host_available_bytes leaves that room. */
int allowance_set_threads(int asked);

/* The memory that the process could have if nothing else were using any. */
size_t allowance_total_bytes(void);

/* Whether a copy so large is small beside the memory that is free. If not, it may take what the job
 * needs, and its file had better be mapped. */
bool allowance_spares(size_t bytes);

/* What those above, and host_available_bytes, know beside the environment. */
typedef struct {
    const char *root; /* as for cgroup.h */
    int cores;        /* in the affinity mask */
    size_t physical_bytes;
    size_t address_bytes, data_bytes; /* ulimit -v and -d, or SIZE_MAX */
    size_t stack_bytes;               /* of a new thread, unless OMP_STACKSIZE says otherwise */
} HostFacts;

int allowance_threads(const HostFacts *host, int asked);

/* For a process that is to have `threads`, whether or not they have started. */
MemoryAllowance allowance_memory(const HostFacts *host, int threads);
