/* Works in a temporary folder, and edits checkpoints as a faulty writer would. */
#include "io/checkpoint_fixture.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/test.h"

#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

enum { NOTICES_SIZE = 4096, OPEN_FOLDERS = 8 };

static char notices[NOTICES_SIZE];

static void notice_keep(const char *message) {
    text_append(notices, sizeof notices, "%s\n", message);
}

const char *test_notices_take(void) {
    static char taken[NOTICES_SIZE];
    memcpy(taken, notices, sizeof taken);
    *notices = '\0';
    return taken;
}

int test_checkpoints_enter(void **state) {
    notice_listen(notice_keep);
    *notices = '\0';
    *state = text_new("/tmp/tellus-test-XXXXXX");
    return mkdtemp(*state) ? chdir(*state) : -1;
}

static int entry_remove(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

int test_checkpoints_leave(void **state) {
    notice_listen(NULL);
    const int failed = chdir("/") || nftw(*state, entry_remove, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

size_t test_files_count(const char *pattern) {
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

const char *test_file_only(const char *pattern) {
    static char path[PATH_MAX];
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    assert_int_equal(found.gl_pathc, 1);
    snprintf(path, sizeof path, "%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

void test_checkpoint_forge(const char *path, const char *text, long offset, const void *data,
                           size_t bytes) {
    Bytes file;
    Error error;
    assert_ok(file_read(path, INT_MAX, &file, &error), error);
    unsigned char *place = memmem(file.data, file.size, text, strlen(text));
    assert_non_null(place);
    memcpy(place + offset, data, bytes);
    const size_t end = file.size - sizeof(XXH64_hash_t);
    const XXH64_hash_t checksum = XXH3_64bits(file.data, end);
    memcpy(file.data + end, &checksum, sizeof checksum);
    FileBatch *batch = file_batch_begin();
    assert_ok(file_batch_write(batch, path, file.data, file.size, &error) &&
                  file_batch_commit(batch, &error),
              error);
    file_batch_end(batch);
    bytes_free(&file);
}
