/* A thread counts itself in before it looks at the flag, and a handler sets the flag before it
 * looks at the count. So either the file is not made, or it is there by the time the handler goes
 * on. */
#include "base/ending.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

static atomic_bool has_begun;
static atomic_int creating;

void ending_begin(void) {
    has_begun = true;
    while (creating > 0) {
        sched_yield();
    }
}

bool ending_has_begun(void) {
    return has_begun;
}

void ending_await(void) {
    while (has_begun) {
        pause();
    }
}

/* A handler waits for a thread that is counted, so that one takes no lock and no signal. */
FILE *file_create_unless_ending(const char *path) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    creating++;
    const int file =
        has_begun ? -1 : open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    creating--;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    ending_await();
    FILE *stream = file >= 0 ? fdopen(file, "w+b") : NULL;
    if (file >= 0 && !stream) {
        close(file);
        unlink(path);
    }
    return stream;
}
