/* The broad phase finds what trying every pair finds, in the same order. */
#include "orbit/collide/broad.h"

#include "base/array.h"
#include "base/test.h"
#include "orbit/collide/convex_fixture.h"

static Envelope envelopes[3000];

static void assert_finds_all_pairs(int count, size_t least) {
    List pairs = {0};
    LIST_ADD(&pairs, EnvelopePair) = (EnvelopePair){7, 7};
    envelopes_pair(envelopes, count, &pairs);
    const EnvelopePair *found = pairs.items;
    size_t seen = 0;
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count; j++) {
            if (sqrt(vec3d_chord2(envelopes[i].at, envelopes[j].at)) <=
                envelopes[i].radius + envelopes[j].radius) {
                assert_true(seen < pairs.count && found[seen].first == i &&
                            found[seen].second == j);
                seen++;
            }
        }
    }
    assert_int_equal(pairs.count, seen);
    assert_true(seen >= least);
    free(pairs.items);
}

static void balls_of_mixed_sizes_are_all_paired(void **state) {
    (void)state;
    uint32_t seed = 1;
    for (int i = 0; i < COUNT_OF(envelopes); i++) {
        envelopes[i].at = vec3d_add(convex_draw_vector(&seed, i % 3 ? 100 : 5), vec3d(1e11, 0, 0));
        envelopes[i].radius = i % 50 ? convex_draw(&seed, 0, 1) : ldexp(1, 7 - i / 50 % 20);
    }
    for (int count = 0; count < 140; count++) {
        assert_finds_all_pairs(count, 0);
    }
    assert_finds_all_pairs(COUNT_OF(envelopes), 10000);
}

static void balls_that_touch_or_coincide_are_paired(void **state) {
    (void)state;
    for (int i = 0; i < 1000; i++) {
        envelopes[i] = (Envelope){{0, i, 0}, 0.5};
    }
    assert_finds_all_pairs(1000, 999);
    memset(envelopes, 0, sizeof envelopes);
    assert_finds_all_pairs(200, 200 * 199 / 2);
}

static void one_that_is_lost_hides_no_other(void **state) {
    (void)state;
    for (int i = 0; i < 500; i++) {
        envelopes[i] = (Envelope){{i % 9 ? i : (double)NAN, 0, 0}, 0.6};
    }
    assert_finds_all_pairs(500, 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(balls_of_mixed_sizes_are_all_paired),
        cmocka_unit_test(balls_that_touch_or_coincide_are_paired),
        cmocka_unit_test(one_that_is_lost_hides_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
