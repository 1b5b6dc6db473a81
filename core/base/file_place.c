/* Finds what a path leads to, and whether it can be written. */
#include "base/file_place.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINK_DEPTH = 40 };

/* Of the path up to and with its last slash. */
static int folder_length(const char *path) {
    return (int)(path_name(path) - path);
}

bool file_follow_links(const char *path, char final[PATH_MAX], bool *is_descriptor) {
    size_t kept = 0;
    char target[PATH_MAX];
    for (int depth = 0; depth < MAX_LINK_DEPTH; depth++) {
        if (kept + strlen(path) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(final + kept, path, strlen(path) + 1);
        *is_descriptor =
            strstr(final, "/proc/self/fd/") == final || strstr(final, "/dev/fd/") == final;
        const ssize_t length = readlink(final, target, sizeof target - 1);
        if (length <= 0 || *is_descriptor) {
            return true;
        }
        target[length] = '\0';
        path = target;
        kept = target[0] == '/' ? 0 : (size_t)folder_length(final);
    }
    errno = ELOOP;
    return false;
}

bool file_is_stream(const char *path) {
    struct stat status;
    char final[PATH_MAX];
    bool is_descriptor = false;
    return path_is_standard(path) ||
           (file_follow_links(path, final, &is_descriptor) && is_descriptor) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_check_writable(const char *path, Error *error) {
    char folder[PATH_MAX];
    bool is_descriptor = false;
    if (file_is_stream(path)) {
        return true;
    }
    bool fine = file_follow_links(path, folder, &is_descriptor);
    while (fine) {
        const int length = folder_length(folder);
        folder[length] = '\0';
        if (access(length ? folder : ".", W_OK | X_OK) == 0) {
            return true;
        }
        fine = errno == ENOENT && length > 1;
        folder[fine ? length - 1 : 0] = '\0';
    }
    return FAIL_RUNNING(error, "%s: cannot write: %s", path, strerror(errno));
}
