/* For tests of checkpoints: their files. */
#pragma once
#include "base/scratch_fixture.h"
#include "io/checkpoint.h"

size_t test_files_count(const char *pattern);

/* The path of the one file that matches, until the next call. */
const char *test_file_only(const char *pattern);

/* Makes a checkpoint's checksum right again after overwriting bytes from `offset`, which counts
 * from where `text` first is in it. */
void test_checkpoint_forge(const char *path, const char *text, long offset, const void *data,
                           size_t bytes);
