/* One run's share of a command's work. The items of all its seeds stand in one row, and shard I of
 * N takes the Ith of N even blocks of that row. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { SHARDS_MOST = 1000000 };

/* All zero is the whole of a command with one seed. */
typedef struct {
    int index, count;
    int seed_index, seed_count; /* where this run's seed stands among the command's */
} Shard;

/* From `first` up to `end`, which is not part of it. */
typedef struct {
    int64_t first, end;
} ItemSpan;

/* The shard's own, among the `items` of this seed. It may be empty. */
ItemSpan shard_items(Shard shard, int64_t items);

/* The seeds of which it may have items. There is always one. */
ItemSpan shard_seeds(Shard shard);
