/* Slices, on a card that is only arithmetic. */
#include "device/slices.h"

#include "base/memory.h"
#include "base/test.h"

#include <stdlib.h>

enum { BLOCK_ITEMS = 128, LEAST_ITEMS = 100 * BLOCK_ITEMS, MOST_MS = 50 };

typedef struct {
    unsigned columns, rows;
    double block_ms;
    unsigned free_rows; /* the first so many take no time, as a sky */
    double tail_ms;     /* what every slice waits for its slowest thread */
    int failing_slice;
} Work;

static struct {
    int slices, waits, overlong;
    double longest_ms;
} seen;
static uint8_t *visits;

static double work_run(const void *context, const Slice *slice, bool is_timed) {
    const Work *work = context;
    double ms = work->tail_ms;
    assert_in_range(slice->count[1], 1, SLICE_MOST_ROWS);
    for (unsigned row = 0; row < slice->count[1]; row++) {
        for (unsigned column = 0; column < slice->count[0]; column++) {
            const unsigned x = slice->first[0] + column * slice->stride[0];
            const unsigned y = slice->first[1] + row * slice->stride[1];
            assert_true(x < work->columns && y < work->rows);
            visits[y * work->columns + x]++;
            ms += y < work->free_rows ? 0 : work->block_ms;
        }
    }
    seen.waits += is_timed;
    seen.overlong += ms > MOST_MS;
    seen.longest_ms = ms > seen.longest_ms ? ms : seen.longest_ms;
    return ++seen.slices == work->failing_slice ? -1 : is_timed ? ms : 0;
}

/* Also holds that each block runs once. */
static void launch(Pacer *pacer, Work work) {
    const size_t blocks = (size_t)work.columns * work.rows;
    memset(&seen, 0, sizeof seen);
    visits = memory_new(blocks, 1);
    slices_run(pacer, &(Sliceable){.blocks = {work.columns, work.rows},
                                   .block_items = BLOCK_ITEMS,
                                   .run = work_run,
                                   .context = &work});
    for (size_t i = 0; i < blocks && !work.failing_slice; i++) {
        assert_int_equal(visits[i], 1);
    }
    free(visits);
}

static Pacer usual(void) {
    return (Pacer){.most_ms = MOST_MS, .least_items = LEAST_ITEMS};
}

static void only_one_trial_outlasts_the_limit_whatever_the_shape(void **state) {
    (void)state;
    const unsigned shapes[][2] = {{100000, 1}, {1, 140000}, {513, 257}, {2, 70001}, {101, 1}};
    for (int i = 0; i < 5; i++) {
        Pacer pacer = usual();
        launch(&pacer, (Work){.columns = shapes[i][0], .rows = shapes[i][1], .block_ms = 0.5});
        assert_in_range(seen.overlong, 0, 1);
        assert_between(seen.longest_ms, 1, 3 * MOST_MS);
        assert_true(pacer.longest_ms == seen.longest_ms);
    }
}

static void a_cheap_start_does_not_mislead(void **state) {
    (void)state;
    Pacer pacer = usual();
    launch(&pacer, (Work){.columns = 512, .rows = 512, .block_ms = 0.02, .free_rows = 300});
    assert_between(seen.longest_ms, 0.25 * MOST_MS, 1.5 * MOST_MS);
}

static void a_small_launch_is_whole_and_a_short_one_is_awaited_once(void **state) {
    (void)state;
    Pacer pacer = usual();
    launch(&pacer, (Work){.columns = 10, .rows = 10, .block_ms = 0.001});
    assert_true(seen.slices == 1 && seen.waits == 0);
    launch(&pacer, (Work){.columns = 90, .rows = 80, .block_ms = 0.0005});
    assert_true(seen.slices > 1 && seen.waits == 1);
}

static void a_slow_thread_in_every_slice_does_not_multiply_the_slices(void **state) {
    (void)state;
    static const double tails_ms[] = {20, 45, 120};
    for (int i = 0; i < 3; i++) {
        Pacer pacer = usual();
        launch(&pacer,
               (Work){.columns = 200000, .rows = 1, .block_ms = 0.001, .tail_ms = tails_ms[i]});
        assert_in_range(seen.slices, 2, 30); /* of the least size there would be 2,187 */
        assert_between(seen.longest_ms, tails_ms[i], SLICE_MOST_STRETCH * MOST_MS);
    }
    Pacer pacer = usual();
    launch(&pacer, (Work){.columns = 900, .rows = 1, .block_ms = 1, .tail_ms = 300});
    assert_true(seen.longest_ms == 400);
}

static void without_a_limit_nothing_is_cut_or_awaited(void **state) {
    (void)state;
    Pacer pacer = {.most_ms = -1, .least_items = LEAST_ITEMS, .times_all = true};
    launch(&pacer, (Work){.columns = 512, .rows = 512, .block_ms = 1});
    assert_true(seen.slices == 1 && seen.waits == 0);
    assert_true(pacer_shift_ms(&pacer, 100 * LEAST_ITEMS) < 0);
}

static void a_quick_launch_is_still_cut_to_the_rows_that_cuda_takes(void **state) {
    (void)state;
    Pacer pacer = {.most_ms = -1};
    launch(&pacer, (Work){.columns = 1, .rows = 2 * SLICE_MOST_ROWS, .block_ms = 1e-6});
    assert_int_equal(seen.slices, 3);
}

static void a_failure_ends_the_launch(void **state) {
    (void)state;
    Pacer pacer = usual();
    launch(&pacer, (Work){.columns = 90, .rows = 80, .block_ms = 0.4, .failing_slice = 2});
    assert_int_equal(seen.slices, 2);
}

static void a_limit_of_0_cuts_even_the_small_and_rests_every_team(void **state) {
    (void)state;
    Pacer pacer = usual();
    assert_true(pacer_shift_ms(&pacer, LEAST_ITEMS) < 0);
    assert_true(pacer_shift_ms(&pacer, 100 * LEAST_ITEMS) == MOST_MS);
    pacer.most_ms = 0;
    assert_true(pacer_shift_ms(&pacer, 1) == 0);
    launch(&pacer, (Work){.columns = 4, .rows = 5});
    assert_int_equal(seen.slices, 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_one_trial_outlasts_the_limit_whatever_the_shape),
        cmocka_unit_test(a_cheap_start_does_not_mislead),
        cmocka_unit_test(a_small_launch_is_whole_and_a_short_one_is_awaited_once),
        cmocka_unit_test(a_slow_thread_in_every_slice_does_not_multiply_the_slices),
        cmocka_unit_test(without_a_limit_nothing_is_cut_or_awaited),
        cmocka_unit_test(a_quick_launch_is_still_cut_to_the_rows_that_cuda_takes),
        cmocka_unit_test(a_failure_ends_the_launch),
        cmocka_unit_test(a_limit_of_0_cuts_even_the_small_and_rests_every_team),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
