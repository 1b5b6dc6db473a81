/* Finds checkpoints, and edits them as a faulty writer would. */
#include "io/checkpoint_fixture.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <xxhash.h>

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
    Bytes file = scratch_get(path);
    unsigned char *place = memmem(file.data, file.size, text, strlen(text));
    assert_non_null(place);
    memcpy(place + offset, data, bytes);
    const size_t end = file.size - sizeof(XXH64_hash_t);
    const XXH64_hash_t checksum = XXH3_64bits(file.data, end);
    memcpy(file.data + end, &checksum, sizeof checksum);
    scratch_put(path, file.data, file.size);
    bytes_free(&file);
}
