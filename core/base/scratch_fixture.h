/* For tests of files: an empty folder to work in, and the notices that are given there. */
#pragma once
#include "base/file.h"
#include "base/test.h"

/* A test's setup and teardown. */
int scratch_enter(void **state);
int scratch_leave(void **state);
#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

/* Hidden ones count. */
int scratch_entry_count(void);

/* Makes the folders on the way. */
void scratch_put(const char *path, const void *data, size_t size);
Bytes scratch_get(const char *path);

/* The notices since the last call, a line each. */
const char *scratch_take_notices(void);
