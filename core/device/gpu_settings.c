/* A variable that is empty counts as unset. */
#include "device/gpu_settings.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 9 };

static const char *variable(const char *name) {
    const char *text = getenv(name);
    return text && *text ? text : NULL;
}

/* Below 0 if it is no whole number. */
static int count_parse(const char *text) {
    const size_t digits = strspn(text, "0123456789");
    return digits == 0 || digits > MOST_DIGITS || text[digits] ? -1 : (int)strtol(text, NULL, 10);
}

static bool fault_parse(const char *text, GpuSettings *settings) {
    static const char *const names[] = {[GPU_FAULT_TRAP] = "trap:",
                                        [GPU_FAULT_MEMORY] = "memory:",
                                        [GPU_FAULT_OVERRUN] = "overrun:",
                                        [GPU_FAULT_RACE] = "race:"};
    for (GpuFault fault = GPU_FAULT_TRAP; fault <= GPU_FAULT_RACE; fault++) {
        if (strncmp(text, names[fault], strlen(names[fault])) == 0) {
            settings->fault = fault;
            settings->fault_after = count_parse(text + strlen(names[fault]));
            return settings->fault_after >= (fault == GPU_FAULT_MEMORY ? 0 : 1);
        }
    }
    return false;
}

bool gpu_settings_read(GpuSettings *settings, Error *error) {
    const char *slice = variable("TELLUS_GPU_SLICE_MS");
    const char *apart = variable("TELLUS_GPU_BLOCKS_APART");
    const char *fault = variable("TELLUS_GPU_FAULT");
    *settings = (GpuSettings){.slice_ms = slice ? count_parse(slice) : -1,
                              .blocks_apart = apart && strcmp(apart, "1") == 0};
    if (slice && settings->slice_ms < 0) {
        return FAIL_INPUT(error, "TELLUS_GPU_SLICE_MS is \"%s\"; give whole milliseconds, as in 50",
                          slice);
    }
    if (apart && !settings->blocks_apart && strcmp(apart, "0") != 0) {
        return FAIL_INPUT(error, "TELLUS_GPU_BLOCKS_APART is \"%s\"; give 0 or 1", apart);
    }
    return !fault || fault_parse(fault, settings) ||
           FAIL_INPUT(error,
                      "TELLUS_GPU_FAULT is \"%s\"; give trap, memory, overrun or race and the "
                      "number of a launch, as in trap:100",
                      fault);
}
