/* The cache's entries as files, for cache.c alone. */
#pragma once
#include "base/file.h"
#include "base/sealed.h"

#include <stdint.h>

bool entry_exists(const char *folder, uint64_t key);

/* Marks the entry as used. A damaged one is removed, with a notice. */
bool entry_read(const char *folder, uint64_t key, Bytes *content);
void entry_free(Bytes *content);

/* Between these, sealed_write gives the file `size` bytes. Ending frees it. */
SealedFile *entry_begin(const char *folder, uint64_t key, size_t size, Error *error);
bool entry_end(const char *folder, uint64_t key, SealedFile *file, bool whole, Error *error);

/* What an entry's file holds beside its content. */
enum { ENTRY_EXTRA_BYTES = 32 };

/* Removes the entries least recently used until the rest fit, and what killed runs left behind. */
void entries_trim(const char *folder, size_t most_bytes);
