/* The cache's entries as files, for cache.c alone. */
#pragma once
#include "base/file.h"

#include <stdint.h>

bool entry_exists(const char *folder, uint64_t key);

/* Marks the entry as used. A damaged one is removed, with a notice. */
bool entry_read(const char *folder, uint64_t key, Bytes *content);
void entry_free(Bytes *content);

/* An entry appears under its name only once it is whole. Ending frees the writer. */
typedef struct EntryWriter EntryWriter;

EntryWriter *entry_begin(const char *folder, uint64_t key, size_t size, Error *error);
void entry_write(EntryWriter *writer, const void *data, size_t size);
bool entry_end(EntryWriter *writer, bool whole, Error *error);

/* What an entry's file holds beside its content. */
enum { ENTRY_EXTRA_BYTES = 32 };

/* Removes the entries least recently used until the rest fit, and what killed runs left behind. */
void entries_trim(const char *folder, size_t most_bytes);
