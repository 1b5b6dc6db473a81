/* The names are data, so they go to standard output. */
#include "verify.h"

#include <stdio.h>

static long long fault_count;

static void fault_print(const char *path) {
    puts(path);
    fault_count++;
}

void verify_begin(JobOptions *options) {
    options->listener.fault = fault_print;
}

int verify_end(Error *error) {
    if (fault_count == 0) {
        notice("every output is whole, and of this recipe");
        return 0;
    }
    fflush(stdout);
    error_set(error, ERROR_RUNNING,
              "%lld %s missing, damaged or of another recipe; --resume makes %s again", fault_count,
              fault_count == 1 ? "output is" : "outputs are", fault_count == 1 ? "it" : "them");
    return ERROR_RUNNING;
}
