/* Reading whole files, and writing them so that a final name never holds a partial one.
 * The path "-" is standard input or standard output. */
#pragma once
#include "base/error.h"

#include <stddef.h>

/* `data` is the owner's to free, and has a NUL after its last byte. */
typedef struct {
    unsigned char *data;
    size_t size;
} Bytes;

bool file_read(const char *path, size_t most_bytes, Bytes *bytes, Error *error);

/* The outputs of one command. Each is written under a temporary name beside its final one, and
 * all are renamed together, so a failure leaves none of them and harms no earlier result. */
typedef struct FileBatch FileBatch;

FileBatch *file_batch_begin(void);

/* Makes missing folders, then writes, checks and closes. */
bool file_batch_write(FileBatch *batch, const char *path, const void *data, size_t size,
                      Error *error);

/* Renames every file written so far. */
bool file_batch_commit(FileBatch *batch, Error *error);

/* Removes whatever was not committed, with the folders made for it, and frees the batch. */
void file_batch_end(FileBatch *batch);

/* Removes the temporary files of every open batch. Safe in a signal handler. */
void file_batch_abandon_all(void);
