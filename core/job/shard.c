/* Item j of the M that seed s has lies at (s + j / M) / S along the row. So the shards divide every
 * seed exactly, even if M differs from one to the next. */
#include "job/shard.h"

static int64_t at_least_one(int count) {
    return count > 0 ? count : 1;
}

static int64_t item_first_of(Shard shard, int64_t index, int64_t items) {
    const int64_t shards = at_least_one(shard.count);
    const int64_t ahead = index * at_least_one(shard.seed_count) - shard.seed_index * shards;
    return ahead <= 0 ? 0 : ahead >= shards ? items : (ahead * items + shards - 1) / shards;
}

ItemSpan shard_items(Shard shard, int64_t items) {
    return (ItemSpan){item_first_of(shard, shard.index, items),
                      item_first_of(shard, shard.index + 1, items)};
}

ItemSpan shard_seeds(Shard shard) {
    const int64_t shards = at_least_one(shard.count);
    const int64_t seeds = at_least_one(shard.seed_count);
    return (ItemSpan){shard.index * seeds / shards,
                      ((shard.index + 1) * seeds + shards - 1) / shards};
}
