/* Every source can only lower the answer, so it does not matter which of them a farm enforces. */
#include "device/allowance.h"

#include "device/device.h"

#include <ctype.h>
#include <limits.h>
#include <malloc.h>
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { KIB = 1 << 10, MIB = 1 << 20 };

/* ulimit counts what is only reserved: each thread's stack, and each heap that malloc makes for
 * one. Stacks get at most one part in so many of it, and heaps one in so many. */
enum { STACK_PARTS = 8, HEAP_PARTS = 16, HEAP_BYTES = 64 * MIB };

/* Kept back under ulimit for names, tables and the libraries' buffers, which no plan counts. */
enum { SPARE_BYTES = 8 * MIB };

/* A sequence's frames are written on threads of their own, one for so many that compute. */
enum { THREADS_A_WRITER = 4 };

/* A state that is kept is seldom under a tenth of the job that it is of. */
enum { COPY_PARTS = 16 };

static int threads_set = 1;

/* The number that a variable starts with, or 0. */
static size_t variable_number(const char *name) {
    const char *text = getenv(name);
    return text && isdigit((unsigned char)*text) ? min_size(strtoull(text, NULL, 10), INT_MAX) : 0;
}

static size_t status_bytes(const HostFacts *host, const char *label) {
    return system_number(host->root, "proc/self/status", label, 0) * KIB;
}

/* OMP_STACKSIZE is in KiB unless a letter follows. */
static size_t stack_bytes(const HostFacts *host) {
    const char *text = getenv("OMP_STACKSIZE");
    const size_t number = variable_number("OMP_STACKSIZE");
    if (!text || !number) {
        return host->stack_bytes;
    }
    static const char units[] = "BKMG";
    const int letter = toupper((unsigned char)text[strspn(text, "0123456789 ")]);
    const char *unit = letter ? strchr(units, letter) : NULL;
    return number << 10 * (unit ? unit - units : 1);
}

static size_t slurm_cores(void) {
    const size_t asked = variable_number("SLURM_CPUS_PER_TASK");
    return asked ? asked : variable_number("SLURM_CPUS_ON_NODE");
}

/* Slurm sets one of these, in MiB, and --mem=0 is all that the node has. */
static size_t slurm_bytes(void) {
    const size_t on_node = variable_number("SLURM_CPUS_ON_NODE");
    const size_t offers[] = {
        variable_number("SLURM_MEM_PER_NODE"),
        variable_number("SLURM_MEM_PER_CPU") * (on_node ? on_node : slurm_cores()),
        variable_number("SLURM_MEM_PER_GPU") * variable_number("SLURM_GPUS_ON_NODE")};
    for (size_t i = 0; i < sizeof offers / sizeof *offers; i++) {
        if (offers[i]) {
            return min_size(offers[i], SIZE_MAX / MIB) * MIB;
        }
    }
    return SIZE_MAX;
}

int allowance_threads(const HostFacts *host, int asked) {
    size_t threads = asked ? (size_t)asked : variable_number("OMP_NUM_THREADS");
    if (!threads) {
        threads = min_size((size_t)host->cores, (size_t)cgroup_cores(host->root));
        threads = slurm_cores() ? min_size(threads, slurm_cores()) : threads;
    }
    const size_t for_stacks = min_size(host->address_bytes, host->data_bytes) / STACK_PARTS;
    return (int)min_size(threads, 1 + for_stacks / stack_bytes(host));
}

MemoryAllowance allowance_memory(const HostFacts *host, int threads) {
    MemoryAllowance memory = cgroup_memory(host->root);
    const size_t physical = host->physical_bytes;
    const size_t unused =
        system_number(host->root, "proc/meminfo", "MemAvailable:", physical / KIB) * KIB;
    allowance_lower(&memory, physical, physical - min_size(physical, unused));
    allowance_lower(&memory, slurm_bytes(), status_bytes(host, "RssAnon:"));

    const size_t wanted = threads > 1 ? (size_t)(threads + 1 + threads / THREADS_A_WRITER) : 1;
    const size_t started = system_number(host->root, "proc/self/status", "Threads:", 1);
    const size_t owed = (wanted - min_size(wanted, started)) * stack_bytes(host) + SPARE_BYTES;
    allowance_lower(&memory, host->address_bytes, status_bytes(host, "VmSize:") + owed);
    allowance_lower(&memory, host->data_bytes, status_bytes(host, "VmData:") + owed);
    return memory;
}

static size_t soft_bytes(struct rlimit limit) {
    return limit.rlim_cur == RLIM_INFINITY ? SIZE_MAX : (size_t)limit.rlim_cur;
}

static HostFacts host_facts(void) {
    struct rlimit address = {RLIM_INFINITY, RLIM_INFINITY};
    struct rlimit data = address;
    getrlimit(RLIMIT_AS, &address);
    getrlimit(RLIMIT_DATA, &data);
    /* OpenMP counts the mask as it was before OMP_PROC_BIND narrowed this thread's. */
    HostFacts host = {.root = "",
                      .cores = omp_get_num_procs(),
                      .physical_bytes =
                          (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
                      .address_bytes = soft_bytes(address),
                      .data_bytes = soft_bytes(data)};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_getstacksize(&attributes, &host.stack_bytes);
    pthread_attr_destroy(&attributes);
    return host;
}

int allowance_set_threads(int asked) {
    const HostFacts host = host_facts();
    if (host.address_bytes != SIZE_MAX) {
        mallopt(M_ARENA_MAX,
                (int)min_size(1 + host.address_bytes / HEAP_PARTS / HEAP_BYTES, INT_MAX));
    }
    threads_set =
        (int)min_size((size_t)allowance_threads(&host, asked), (size_t)omp_get_thread_limit());
    omp_set_num_threads(threads_set);
    return threads_set;
}

size_t allowance_total_bytes(void) {
    const HostFacts host = host_facts();
    return allowance_memory(&host, threads_set).limit_bytes;
}

bool allowance_spares(size_t bytes) {
    return bytes <= host_available_bytes() / COPY_PARTS;
}

size_t host_available_bytes(void) {
    const HostFacts host = host_facts();
    return allowance_memory(&host, threads_set).free_bytes;
}
