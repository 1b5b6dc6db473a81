/* Shards divide any row of items exactly, and evenly. */
#include "base/test.h"
#include "job/shard.h"

enum { MOST = 9 };

static void every_item_falls_to_one_shard_in_order(void **state) {
    (void)state;
    for (int shards = 1; shards < 3 * MOST; shards++) {
        for (int seeds = 1; seeds < MOST; seeds++) {
            for (int seed = 0; seed < seeds; seed++) {
                const int items = 1 + (7 * seed + shards) % MOST;
                int64_t next = 0;
                for (int index = 0; index < shards; index++) {
                    const Shard shard = {index, shards, seed, seeds};
                    const ItemSpan own = shard_items(shard, items);
                    const ItemSpan visited = shard_seeds(shard);
                    assert_int_equal(own.first, next);
                    assert_true(visited.first < visited.end && visited.end <= seeds);
                    assert_true(own.end == own.first ||
                                (seed >= visited.first && seed < visited.end));
                    next = own.end;
                }
                assert_int_equal(next, items);
            }
        }
    }
}

static void blocks_differ_by_one_item_at_most(void **state) {
    (void)state;
    static const int rows[][3] = {{7, 1, 240}, {16, 3, 10}, {5, 100, 1}, {SHARDS_MOST, 3, 1000000}};
    for (const int(*row)[3] = rows; row < rows + sizeof rows / sizeof *rows; row++) {
        const int64_t least = (int64_t)(*row)[1] * (*row)[2] / (*row)[0];
        for (Shard shard = {.count = (*row)[0], .seed_count = (*row)[1]}; shard.index < shard.count;
             shard.index++) {
            int64_t count = 0;
            for (shard.seed_index = 0; shard.seed_index < shard.seed_count; shard.seed_index++) {
                const ItemSpan own = shard_items(shard, (*row)[2]);
                count += own.end - own.first;
            }
            assert_between(count, least, least + 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_falls_to_one_shard_in_order),
        cmocka_unit_test(blocks_differ_by_one_item_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
