/* Holds entries in memory, in front of those in the folder. */
#include "stack/cache.h"

#include "base/memory.h"
#include "device/allowance.h"
#include "stack/cache_claim.h"
#include "stack/cache_folder.h"

#include <stdlib.h>
#include <string.h>

/* What a write is taken to cost: a gigabyte a second, and a little for making the file. */
static const double BYTES_A_MS = 1e6;
static const double FILE_MS = 0.1;

/* Entries in memory leave the rest of it to the work. */
enum { MEMORY_PARTS = 4 };

typedef struct Held {
    uint64_t key;
    Bytes content;
    struct Held *older;
} Held;

struct Cache {
    CacheOptions options;
    size_t most_held_bytes;
    bool folder_failed;
    Held *newest;
    Bytes lent;        /* what was last read from the folder */
    CacheClaim *claim; /* or NULL */
};

struct CacheWriter {
    Cache *cache;
    uint64_t key;
    size_t size, written;
    unsigned char *copy; /* or NULL */
    SealedFile *entry;   /* or NULL */
};

Cache *cache_open(const CacheOptions *options) {
    Cache *cache = memory_new(1, sizeof *cache);
    cache->options = *options;
    const size_t share = allowance_total_bytes() / MEMORY_PARTS;
    if (options->in_memory) {
        cache->most_held_bytes = options->most_bytes < share ? options->most_bytes : share;
    }
    return cache;
}

static void held_trim(Cache *cache, size_t most_bytes) {
    Held **link = &cache->newest;
    for (size_t bytes = 0; *link && (bytes += (*link)->content.size) <= most_bytes;) {
        link = &(*link)->older;
    }
    while (*link) {
        Held *held = *link;
        *link = held->older;
        free(held->content.data);
        free(held);
    }
}

void cache_return(Cache *cache) {
    entry_free(&cache->lent);
}

void cache_release(Cache *cache, bool is_done) {
    if (cache) {
        claim_end(cache->claim, is_done);
        cache->claim = NULL;
    }
}

static bool folder_takes(const Cache *cache, size_t size) {
    return cache->options.folder && !cache->folder_failed &&
           size + ENTRY_EXTRA_BYTES <= cache->options.most_bytes;
}

bool cache_has_file(const Cache *cache, uint64_t key) {
    return cache->options.folder && entry_exists(cache->options.folder, key);
}

void cache_claim(Cache *cache, uint64_t key, size_t least_bytes) {
    cache_release(cache, false);
    if (folder_takes(cache, least_bytes) && !cache_has_file(cache, key)) {
        cache->claim = claim_await(cache->options.folder, key);
    }
}

void cache_close(Cache *cache) {
    if (cache) {
        cache_release(cache, false);
        if (cache->options.folder) {
            entries_trim(cache->options.folder, cache->options.most_bytes);
        }
        held_trim(cache, 0);
        cache_return(cache);
        free(cache);
    }
}

bool cache_find(Cache *cache, uint64_t key, Bytes *content) {
    cache_return(cache);
    for (Held **link = &cache->newest; *link; link = &(*link)->older) {
        Held *held = *link;
        if (held->key == key) {
            *link = held->older;
            held->older = cache->newest;
            cache->newest = held;
            *content = held->content;
            return true;
        }
    }
    const bool found =
        cache->options.folder && entry_read(cache->options.folder, key, &cache->lent);
    *content = cache->lent;
    return found;
}

static void folder_give_up(Cache *cache, const Error *error) {
    notice("nothing more goes into the cache: %s", error->message);
    cache->folder_failed = true;
}

CacheWriter *cache_begin(Cache *cache, uint64_t key, size_t size, double cost_ms) {
    if (cost_ms <= FILE_MS + (double)size / BYTES_A_MS) {
        return NULL;
    }
    cache_return(cache);
    CacheWriter writer = {.cache = cache, .key = key, .size = size};
    if (size <= cache->most_held_bytes) {
        held_trim(cache, cache->most_held_bytes - size);
        writer.copy = malloc(size);
    }
    if (folder_takes(cache, size)) {
        Error error;
        writer.entry = entry_begin(cache->options.folder, key, size, &error);
        if (!writer.entry) {
            folder_give_up(cache, &error);
        }
    }
    return writer.copy || writer.entry
               ? memcpy(memory_new(1, sizeof writer), &writer, sizeof writer)
               : NULL;
}

void cache_write(CacheWriter *writer, const void *data, size_t size) {
    if (writer->copy) {
        memcpy(writer->copy + writer->written, data, size);
    }
    if (writer->entry) {
        sealed_write(writer->entry, data, size);
    }
    writer->written += size;
}

void cache_end(CacheWriter *writer) {
    Cache *cache = writer->cache;
    const bool whole = writer->written == writer->size;
    if (writer->copy && whole) {
        Held *held = memory_new(1, sizeof *held);
        *held = (Held){writer->key, {.data = writer->copy, .size = writer->size}, cache->newest};
        cache->newest = held;
    } else {
        free(writer->copy);
    }
    Error error;
    if (writer->entry &&
        !entry_end(cache->options.folder, writer->key, writer->entry, whole, &error)) {
        folder_give_up(cache, &error);
    } else if (writer->entry) {
        entries_trim(cache->options.folder, cache->options.most_bytes);
    }
    free(writer);
}
