/* Writes a file that ends in the XXH3 checksum of its content, and that appears under its name
 * only once it is whole. It waits for no other file. */
#pragma once
#include "base/error.h"

#include <stddef.h>

typedef struct SealedFile SealedFile;

/* Refuses to replace anything but a plain file. */
SealedFile *sealed_open(const char *path, Error *error);
void sealed_write(SealedFile *file, const void *data, size_t size);
/* The same for bytes that the checksum is to leave out. */
void sealed_write_unsummed(SealedFile *file, const void *data, size_t size);
/* How many bytes it has been given. */
size_t sealed_size(const SealedFile *file);
/* Puts it in place if it `keeps`, and frees it either way. */
bool sealed_close(SealedFile *file, bool keeps, Error *error);
