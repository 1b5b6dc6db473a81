/* Polls the files by name. That also sees an editor save by renaming, a link that is pointed
 * elsewhere, a missing file appear, and a change made on another host. */
#include "watch.h"

#include "base/memory.h"
#include "base/path.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { POLL_NS = 40000000 };

/* All zero for a missing file. */
typedef struct {
    int64_t inode, size, changed_s, changed_ns;
} Stamp;

typedef struct Watched {
    char *path;
    Stamp stamp;
    struct Watched *next;
} Watched;

static Watched *watched;

static Stamp stamp_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (Stamp){(int64_t)status.st_ino, status.st_size,
                                              status.st_ctim.tv_sec, status.st_ctim.tv_nsec}
                                    : (Stamp){0};
}

/* This comes before the file is read, so that a save during the build is not missed. */
static void file_note(const char *path) {
    for (const Watched *file = watched; file; file = file->next) {
        if (strcmp(file->path, path) == 0) {
            return;
        }
    }
    Watched *file = memory_new(1, sizeof *file);
    *file = (Watched){text_new("%s", path), stamp_of(path), watched};
    watched = file;
}

/* What the build itself writes is no save. */
static void file_excuse(const char *path) {
    for (Watched *file = watched; file; file = file->next) {
        file->stamp = path_same(file->path, path) ? stamp_of(file->path) : file->stamp;
    }
}

static void stop(int number) {
    (void)number;
    file_batch_abandon_all(); // NOLINT(bugprone-signal-handler): it only unlinks
    _exit(0);
}

static bool is_written(const Options *options, const char *path) {
    const JobOptions *job = &options->job;
    char *sidecar = text_new("%s.json", options->output);
    const bool written = path_same(path, options->output) || path_same(path, sidecar) ||
                         (job->preset_path && path_same(path, job->preset_path));
    free(sidecar);
    return written;
}

bool watch_begin(const Options *options, Error *error) {
    const char *input = options->words[0];
    if (file_is_stream(input) || access(input, F_OK) != 0 || file_is_folder(input)) {
        return FAIL_INPUT(error,
                          "--watch needs a file, and %s is none; `tellus presets NAME` prints a "
                          "built-in preset to start from",
                          file_input_name(input));
    }
    if (is_written(options, input)) {
        return FAIL_INPUT(error, "%s: --watch would rewrite the file that it watches", input);
    }
    file_listen(file_note);
    file_batch_listen(file_excuse);
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    return true;
}

static bool stamps_renew(void) {
    bool changed = false;
    for (Watched *file = watched; file; file = file->next) {
        const Stamp stamp = stamp_of(file->path);
        changed |= memcmp(&stamp, &file->stamp, sizeof stamp) != 0;
        file->stamp = stamp;
    }
    return changed;
}

void watch_wait(void) {
    for (bool seen = false, moving = false; !seen || moving; seen |= moving) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_NS}, NULL);
        moving = stamps_renew();
    }
    while (watched) {
        Watched *file = watched;
        watched = file->next;
        free(file->path);
        free(file);
    }
}
