/* Receipts, by which a later run knows that files are whole and came from the same recipe. Files
 * that are made together have receipts that name one another in a ring, so any of them leads to
 * all. man/shards.md says where they are kept. */
#pragma once
#include "base/file.h"

#include <cjson/cJSON.h>

/* Gives each file that waits in the batch a receipt under `key`, with its entry in the report's
 * `outputs`. Where the file system cannot attach one, `may_add_files` puts it in a file of its own,
 * and otherwise there is none. */
bool receipts_issue(FileBatch *batch, uint64_t key, const cJSON *outputs, bool may_add_files,
                    Error *error);

/* If that file and all that were made with it are as they were written under `key`, their entries
 * for a report, which the caller frees. Otherwise NULL, and the first that is not, to be freed. */
cJSON *receipts_check(const char *path, uint64_t key, char **faulty);
