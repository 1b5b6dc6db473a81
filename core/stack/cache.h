/* Keeps blocks of bytes by key, in a folder, in memory or in both, within a cap on their size.
 * It never fails: what it cannot write it warns of once, and what it cannot trust it forgets.
 * Any number of processes may share a folder. */
#pragma once
#include "base/file.h"

#include <stdint.h>

typedef struct {
    const char *folder; /* or NULL */
    bool in_memory;
    size_t most_bytes; /* for each of the two; those least recently used go first */
} CacheOptions;

typedef struct Cache Cache;

Cache *cache_open(const CacheOptions *options);
void cache_close(Cache *cache);

/* False if there is no sound entry. `content` is lent until the next call on the cache. */
bool cache_find(Cache *cache, uint64_t key, Bytes *content);

/* Ends that loan early, which may free much memory. */
void cache_return(Cache *cache);

/* Whether the folder has such an entry, sound or not. */
bool cache_has_file(const Cache *cache, uint64_t key);

/* Unless the folder has that entry, or could not hold `least_bytes`: waits while another process
 * has claimed it, and claims it if none has made it meanwhile. A claim ends with its process. */
void cache_claim(Cache *cache, uint64_t key, size_t least_bytes);

/* Ends the claim, if there is one. If the work is not done, one of those that wait takes it over.
 */
void cache_release(Cache *cache, bool is_done);

/* Starts an entry of `size` bytes that took `cost_ms` to make. NULL if it would not fit, or would
 * take longer than that to write. Ending it keeps it only if all of it was written. */
typedef struct CacheWriter CacheWriter;

CacheWriter *cache_begin(Cache *cache, uint64_t key, size_t size, double cost_ms);
void cache_write(CacheWriter *writer, const void *data, size_t size);
void cache_end(CacheWriter *writer);
