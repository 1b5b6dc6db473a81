/* Plans, sticky errors, timings and the twin check. */
#include "device/device.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "device/memory_kernel.h"

#include <stdlib.h>

enum { WORDS = 50000 };

static uint32_t *small_job(Device *device) {
    uint32_t *kept = DEVICE_NEW(device, uint32_t, WORDS);
    for (int round = 0; round < 3; round++) {
        const int mark = device_mark(device);
        uint32_t *scratch = DEVICE_NEW(device, uint32_t, WORDS);
        device_step(device, round ? "later" : "first");
        device_fill(device, scratch, 7, WORDS);
        device_copy(device, kept, scratch, WORDS);
        device_release(device, mark);
    }
    return kept;
}

static Plan small_plan(void) {
    Device *planner = device_open_planner();
    small_job(planner);
    const Plan plan = device_record(planner).used;
    device_close(planner);
    return plan;
}

static void a_plan_is_exactly_what_the_job_needs(void **state) {
    (void)state;
    const Plan plan = small_plan();
    assert_in_range(plan.peak_bytes, 8 * WORDS, 8 * WORDS + 1024);
    Device *device = test_device_open(plan.peak_bytes);
    uint32_t *words = test_download(device, small_job(device), sizeof(uint32_t) * WORDS);
    assert_int_equal(words[WORDS - 1], 7);
    assert_int_equal(device_record(device).used.peak_bytes, plan.peak_bytes);
    free(words);
    test_device_close(device);
}

static void an_error_sticks_and_stops_all_work(void **state) {
    (void)state;
    Device *device = test_device_open(small_plan().peak_bytes - 1);
    uint32_t word = 1;
    device_download(device, &word, small_job(device), sizeof word);
    assert_int_equal(word, 0);
    for (int ask = 0; ask < 2; ask++) {
        Error error;
        assert_false(device_finish(device, &error));
        assert_contains(error.message, "outgrew its plan");
    }
    device_close(device);
}

static void more_than_the_memory_is_refused_before_reserving(void **state) {
    (void)state;
    Error error;
    assert_null(device_open(
        &(DeviceOptions){.choice = {.kind = DEVICE_CPU}, .plan = {(size_t)1 << 50, 0}}, &error));
    assert_contains(error.message, "needs 1048576.00 GiB of memory");
    assert_int_equal(error.kind, ERROR_INPUT);
}

static double last_fraction;

static void progress_note(const char *step, double fraction) {
    (void)step;
    assert_true(fraction > last_fraction);
    last_fraction = fraction;
}

static void steps_kernels_and_progress_are_accounted(void **state) {
    (void)state;
    Error error;
    const DeviceOptions options = {.choice = {.kind = DEVICE_CPU},
                                   .time_kernels = true,
                                   .plan = small_plan(),
                                   .progress = progress_note};
    Device *device = device_open(&options, &error);
    assert_ok(device, error);
    small_job(device);
    assert_ok(device_finish(device, &error), error);
    const DeviceRecord record = device_record(device);
    assert_int_equal(record.steps.count, 2);
    assert_string_equal(record.steps.rows[1].name, "later");
    assert_string_equal(record.kernels.rows[1].name, "words_copy");
    assert_int_equal(record.kernels.rows[1].count, 3);
    assert_true(record.kernels.rows[1].ms > 0 && last_fraction == 1);
    device_close(device);
}

/* The twin is launched second, and gets one word wrong. */
static void flawed_fill(const Launch *launch) {
    static int launches;
    const words_fill_args *args = launch->args;
    for (int i = 0; i < launch->width; i++) {
        args->to[i] = args->word + (i == 5 && launches == 1);
    }
    launches++;
}

static void the_twin_check_names_the_first_kernel_that_differs(void **state) {
    (void)state;
    const Kernel flawed = {.name = "flawed",
                           .args_bytes = sizeof(words_fill_args),
                           .launchers = {flawed_fill, flawed_fill}};
    Error error;
    const DeviceOptions options = {
        .choice = {.kind = DEVICE_CPU}, .twin = {.kind = DEVICE_PORTABLE}, .plan = small_plan()};
    Device *device = device_open(&options, &error);
    assert_ok(device, error);
    uint32_t *words = small_job(device);
    assert_ok(device_finish(device, &error), error);
    device_run(device, &flawed, &(words_fill_args){.to = words, .word = 1}, WORDS, 1);
    device_fill(device, words, 0, 3);
    assert_false(device_finish(device, &error));
    assert_contains(error.message, "kernel flawed differs");
    assert_contains(error.message, "at byte 20 ");
    device_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_is_exactly_what_the_job_needs),
        cmocka_unit_test(an_error_sticks_and_stops_all_work),
        cmocka_unit_test(more_than_the_memory_is_refused_before_reserving),
        cmocka_unit_test(steps_kernels_and_progress_are_accounted),
        cmocka_unit_test(the_twin_check_names_the_first_kernel_that_differs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
