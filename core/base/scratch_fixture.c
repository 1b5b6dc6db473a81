/* Works in a temporary folder, and removes it with all that it holds. */
#include "base/scratch_fixture.h"

#include "base/memory.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { NOTICES_SIZE = 4096, OPEN_FOLDERS = 8 };

static char home[PATH_MAX];
static char folder[PATH_MAX];
static char notices[NOTICES_SIZE];

static void keep_notice(const char *message) {
    text_append(notices, sizeof notices, "%s\n", message);
}

int scratch_enter(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/tellus-test-XXXXXX", parent ? parent : "/tmp");
    notices[0] = '\0';
    notice_listen(keep_notice);
    return getcwd(home, sizeof home) && mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    notice_listen(NULL);
    return chdir(home) || nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

int scratch_entry_count(void) {
    int count = -2; /* . and .. */
    DIR *entries = opendir(".");
    if (entries) {
        while (readdir(entries)) {
            count++;
        }
        closedir(entries);
    }
    return count;
}

void scratch_put(const char *path, const void *data, size_t size) {
    Error error;
    FileBatch *batch = file_batch_begin();
    assert_ok(file_batch_write(batch, path, data, size, &error), error);
    assert_ok(file_batch_commit(batch, &error), error);
    file_batch_end(batch);
}

Bytes scratch_get(const char *path) {
    Error error;
    Bytes bytes;
    assert_ok(file_read(path, INT_MAX, &bytes, &error), error);
    return bytes;
}

const char *scratch_take_notices(void) {
    static char taken[sizeof notices];
    memcpy(taken, notices, sizeof notices);
    notices[0] = '\0';
    return taken;
}
