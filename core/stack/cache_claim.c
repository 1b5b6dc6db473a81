/* A claim is a record lock on an empty file, which NFS carries and the system lifts when its holder
 * dies. The holder removes the file once the work is done, and so all who wait go on at once. If
 * the lock comes free while the file is still there, the work is not done, and one takes it over.
 */
#include "stack/cache_claim.h"

#include "base/clock.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The holder locks the first alone. All who have the file open share a lock on the second. */
enum { HOLDER_BYTE, INTEREST_BYTE, MOST_TRIES = 8 };

/* Each pause is a share of the wait so far, so that many runs do not load a file server. */
static const double PAUSE_SHARE = 0.05;
static const double LEAST_PAUSE_MS = 2;
static const double MOST_PAUSE_MS = 1000;
static const double SILENT_MS = 10000;

struct CacheClaim {
    char *path;
    int file;
};

static bool byte_lock(int file, short type, int byte) {
    return fcntl(file, F_OFD_SETLK, &(struct flock){.l_type = type, .l_start = byte, .l_len = 1}) ==
           0;
}

static bool lock_is_taken(void) {
    return errno == EAGAIN || errno == EACCES;
}

static bool is_still_named(int file, int folder, const char *name) {
    struct stat ours;
    struct stat named;
    return fstat(file, &ours) == 0 && fstatat(folder, name, &named, AT_SYMLINK_NOFOLLOW) == 0 &&
           ours.st_ino == named.st_ino;
}

static void folders_make(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, ACCESSPERMS);
        *slash = '/';
    }
}

/* Opens the file and states an interest in it, which keeps it from being cleared; or gives -1. */
static int file_join(char *path) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        const int file = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, DEFFILEMODE);
        if (file < 0 && errno != ENOENT) {
            return -1;
        }
        if (file < 0) {
            folders_make(path);
            continue;
        }
        const bool is_locked = byte_lock(file, F_RDLCK, INTEREST_BYTE);
        const bool has_locks = is_locked || lock_is_taken();
        if (is_locked && is_still_named(file, AT_FDCWD, path)) {
            return file;
        }
        close(file);
        if (!has_locks) {
            unlink(path);
            return -1;
        }
        usleep((useconds_t)(1000 * LEAST_PAUSE_MS));
    }
    return -1;
}

static bool turn_await(const CacheClaim *claim) {
    const double began_ms = clock_ms();
    bool has_told = false;
    while (!byte_lock(claim->file, F_WRLCK, HOLDER_BYTE)) {
        if (!lock_is_taken() || !is_still_named(claim->file, AT_FDCWD, claim->path)) {
            return false;
        }
        const double waited_ms = clock_ms() - began_ms;
        if (waited_ms > SILENT_MS && !has_told) {
            notice("waiting for another run to build this terrain; it holds %s", claim->path);
            has_told = true;
        }
        usleep((useconds_t)(1000 * fmin(LEAST_PAUSE_MS + PAUSE_SHARE * waited_ms, MOST_PAUSE_MS)));
    }
    return true;
}

/* Opening it makes NFS forget which names it lacked. */
static void folder_refresh(const char *folder) {
    const int opened = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (opened >= 0) {
        close(opened);
    }
}

static void claim_free(CacheClaim *claim) {
    if (claim->file >= 0) {
        close(claim->file);
    }
    free(claim->path);
    free(claim);
}

CacheClaim *claim_await(const char *folder, uint64_t key) {
    CacheClaim *claim = memory_new(1, sizeof *claim);
    claim->path = text_new("%s/%016" PRIx64 CLAIM_SUFFIX, folder, key);
    claim->file = file_join(claim->path);
    const bool has_turn = claim->file >= 0 && turn_await(claim);
    folder_refresh(folder);
    if (has_turn && is_still_named(claim->file, AT_FDCWD, claim->path)) {
        return claim;
    }
    claim_free(claim);
    return NULL;
}

void claim_end(CacheClaim *claim, bool is_done) {
    if (!claim) {
        return;
    }
    if (is_done || byte_lock(claim->file, F_WRLCK, INTEREST_BYTE)) {
        unlink(claim->path);
    }
    claim_free(claim);
}

void claim_clear(int folder, const char *name) {
    const int file = openat(folder, name, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    if (byte_lock(file, F_WRLCK, INTEREST_BYTE) && is_still_named(file, folder, name)) {
        unlinkat(folder, name, 0);
    }
    close(file);
}
