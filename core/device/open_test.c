/* Which GPU is taken, what is said when none can be, and what counts as its loss. */
#include "base/test.h"
#include "device/mock_gpu_fixture.h"

#include <stdio.h>
#include <stdlib.h>

enum { WORDS = 1000, PLAN_BYTES = 1 << 16 };

static const DeviceChoice AUTO = {.kind = DEVICE_AUTO};
static const DeviceChoice CUDA = {.kind = DEVICE_CUDA};

static int notices;
static char last_notice[1024];
static Error error;

static void notice_keep(const char *message) {
    notices++;
    snprintf(last_notice, sizeof last_notice, "%s", message);
}

static DeviceOptions options_of(DeviceChoice choice, MockGpus gpus) {
    notices = 0;
    notice_listen(notice_keep);
    return (DeviceOptions){
        .choice = choice, .threads = 1, .plan = {PLAN_BYTES, 0}, .open_gpu = mock_gpus(gpus)};
}

typedef struct {
    bool is_open, is_on_gpu, is_done, is_lost;
    int ordinal;
} Outcome;

static Outcome job(const DeviceOptions *options) {
    Device *device = device_open(options, &error);
    if (!device) {
        return (Outcome){0};
    }
    uint32_t *zeros = device_alloc_zeros(device, WORDS);
    uint32_t *copy = DEVICE_NEW(device, uint32_t, WORDS);
    uint32_t words[2] = {0, 7};
    device_upload(device, zeros + 1, &words[1], sizeof *words);
    device_copy(device, copy, zeros, WORDS);
    device_download(device, words, copy, sizeof words);
    Outcome outcome = {.is_open = true, .is_done = device_finish(device, &error)};
    outcome.is_on_gpu = strcmp(device_record(device).kind, "cuda") == 0;
    outcome.ordinal = device_record(device).ordinal;
    outcome.is_lost = device_is_lost(device);
    device_close(device);
    assert_true(!outcome.is_done || (words[0] == 0 && words[1] == 7));
    assert_int_equal(mock_gpu_use().held_bytes, 0);
    return outcome;
}

static void shards_count_round_the_gpus_unless_one_is_named(void **state) {
    (void)state;
    for (int shard = 0; shard < 7; shard++) {
        DeviceOptions options = options_of(shard % 2 ? AUTO : CUDA, (MockGpus){.count = 3});
        options.choice.ordinal = shard;
        const Outcome outcome = job(&options);
        assert_true(outcome.is_done && outcome.is_on_gpu);
        assert_int_equal(outcome.ordinal, shard % 3);
    }
    DeviceOptions options = options_of(CUDA, (MockGpus){.count = 3});
    assert_ok(device_choice_parse("cuda:3", &options.choice, &error), error);
    assert_false(job(&options).is_open);
    assert_contains(error.message, "cannot use cuda:3");
}

static void only_a_gpu_that_is_there_earns_a_notice_and_only_one(void **state) {
    (void)state;
    for (int count = 0; count < 2; count++) {
        const DeviceOptions options =
            options_of(AUTO, (MockGpus){.count = count, .refusal = "busy"});
        for (int seed = 0; seed < 3; seed++) {
            const Outcome outcome = job(&options);
            assert_true(outcome.is_done && !outcome.is_on_gpu);
        }
        assert_int_equal(notices, count);
    }
    assert_contains(last_notice, "using the CPU: cannot use cuda:0: busy");
}

static void a_gpu_short_of_memory_leaves_the_job_to_the_cpu(void **state) {
    (void)state;
    const MockGpus short_ones[] = {{.count = 1, .bytes = PLAN_BYTES},
                                   {.count = 1, .failing_reservation = 1}};
    for (int i = 0; i < 2; i++) {
        DeviceOptions options = options_of(AUTO, short_ones[i]);
        const Outcome outcome = job(&options);
        assert_true(outcome.is_done && !outcome.is_on_gpu && notices == 1);
        assert_contains(last_notice, "GPU memory");
        options.plan.peak_bytes /= 2;
        assert_true(job(&options).is_on_gpu);
        options = options_of(CUDA, short_ones[i]);
        assert_false(job(&options).is_open);
    }
}

static void any_failed_launch_or_transfer_loses_the_gpu_for_later_jobs_too(void **state) {
    (void)state;
    for (int n = 0; n < 4; n++) {
        const DeviceOptions options =
            options_of(AUTO, (MockGpus){.count = 1,
                                        .failing_launch = n < 2 ? n + 1 : 0,
                                        .failing_transfer = n < 2 ? 0 : n - 1});
        const Outcome first = job(&options);
        assert_true(first.is_lost && !first.is_done && error.kind == ERROR_RUNNING);
        const Outcome second = job(&options);
        assert_true(second.is_done && !second.is_on_gpu && notices == 0);
        assert_int_equal(mock_gpu_use().opens, 1);
    }
}

static void what_would_fail_on_a_cpu_too_is_no_loss(void **state) {
    (void)state;
    DeviceOptions options = options_of(AUTO, (MockGpus){.count = 1});
    options.plan.peak_bytes = WORDS;
    Outcome outcome = job(&options);
    assert_true(outcome.is_on_gpu && !outcome.is_done && !outcome.is_lost);
    assert_contains(error.message, "outgrew its plan");

    options = options_of((DeviceChoice){.kind = DEVICE_CPU}, (MockGpus){1, .failing_launch = 1});
    options.twin = CUDA;
    outcome = job(&options);
    assert_true(outcome.is_open && !outcome.is_done && !outcome.is_lost);
}

static void blocks_apart_have_a_reservation_each(void **state) {
    (void)state;
    setenv("TELLUS_GPU_BLOCKS_APART", "1", 1);
    DeviceOptions options = options_of(CUDA, (MockGpus){.count = 1});
    assert_true(job(&options).is_done);
    assert_int_equal(mock_gpu_use().reservations, 3);
    options = options_of(CUDA, (MockGpus){.count = 1, .failing_reservation = 3});
    assert_true(job(&options).is_lost);
    unsetenv("TELLUS_GPU_BLOCKS_APART");
}

static void a_bad_variable_is_named(void **state) {
    (void)state;
    const char *const cases[][2] = {{"TELLUS_GPU_FAULT", "trap"},
                                    {"TELLUS_GPU_FAULT", "trap:0"},
                                    {"TELLUS_GPU_FAULT", "memory:99999999999"},
                                    {"TELLUS_GPU_SLICE_MS", "-1"},
                                    {"TELLUS_GPU_BLOCKS_APART", "yes"}};
    const DeviceOptions options = options_of(CUDA, (MockGpus){.count = 1});
    for (int i = 0; i < 5; i++) {
        setenv(cases[i][0], cases[i][1], 1);
        assert_true(!job(&options).is_open && error.kind == ERROR_INPUT);
        assert_contains(error.message, cases[i][0]);
        unsetenv(cases[i][0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_count_round_the_gpus_unless_one_is_named),
        cmocka_unit_test(only_a_gpu_that_is_there_earns_a_notice_and_only_one),
        cmocka_unit_test(a_gpu_short_of_memory_leaves_the_job_to_the_cpu),
        cmocka_unit_test(any_failed_launch_or_transfer_loses_the_gpu_for_later_jobs_too),
        cmocka_unit_test(what_would_fail_on_a_cpu_too_is_no_loss),
        cmocka_unit_test(blocks_apart_have_a_reservation_each),
        cmocka_unit_test(a_bad_variable_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
