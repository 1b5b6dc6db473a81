/* For tests of checkpoints: a folder to work in, and the notices that are given. */
#pragma once
#include "io/checkpoint.h"

/* A test's setup and teardown. Between them the working folder is a new one. */
int test_checkpoints_enter(void **state);
int test_checkpoints_leave(void **state);

#define checkpoint_test(test)                                                                      \
    cmocka_unit_test_setup_teardown(test, test_checkpoints_enter, test_checkpoints_leave)

/* All since the last call, a line each. */
const char *test_notices_take(void);

size_t test_files_count(const char *pattern);

/* The path of the one file that matches, until the next call. */
const char *test_file_only(const char *pattern);

/* Makes a checkpoint's checksum right again after overwriting bytes from `offset`, which counts
 * from where `text` first is in it. */
void test_checkpoint_forge(const char *path, const char *text, long offset, const void *data,
                           size_t bytes);
