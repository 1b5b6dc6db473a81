/* Under a cgroup or Slurm an allocation succeeds, and the job is killed only as it fills it. */
#include "io/room.h"

#include "device/device.h"

/* Finding the free memory reads several of the kernel's files, which small files are spared. */
enum { LEAST_CHECKED_BYTES = 16 << 20 };

bool samples_room_check(size_t bytes, const char *advice, Error *error) {
    const size_t free_bytes = bytes < LEAST_CHECKED_BYTES ? bytes : host_available_bytes();
    return bytes <= free_bytes ||
           FAIL_INPUT(error, "its samples need %zu MiB of memory and %zu MiB is free; %s",
                      bytes >> 20, free_bytes >> 20, advice);
}
