/* A GPU fails all along the way of every sort of job, and the CPU must finish with the same bytes.
 */
#include "base/array.h"
#include "base/digest.h"
#include "base/memory.h"
#include "device/mock_gpu_fixture.h"
#include "io/checkpoint.h"
#include "io/codec.h"
#include "io/raster_fixture.h"
#include "job/states.h"
#include "stack/resume.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Failures spread over a job's launches, and as many over its transfers. */
enum { FAILURES = 4 };

static const char HILL[] =
    "{\"size\": 24, \"base_size\": 0, \"layers\": [{\"type\": \"noise\"},"
    " {\"type\": \"thermal\", \"steps\": 200}], \"scene\": {\"path\": \"turntable\","
    " \"length\": 5, \"style\": {\"name\": \"relief\"}}}";
static const char MOON[] =
    "{\"kind\": \"planet\", \"radius_m\": 200000, \"layers\": [{\"type\": \"noise\"}]}";
static const char BALL[] =
    "{\"kind\": \"volume\", \"size\": 12, \"extent_m\": 4000, \"duration_s\": 600, \"layers\":"
    " [{\"type\": \"sphere\", \"radius_m\": 1000}], \"particles\": [{\"position_m\": [1500, 0, 0],"
    " \"velocity_m_s\": [0, 0.6, 0]}]}";

typedef struct {
    const char *preset, *output;
    WorldRequest world;
    JobWork *work;
    const void *request;
    bool is_cached, keeps_checkpoints;
} Case;

typedef struct {
    bool is_done;
    Error error;
    uint64_t
        digest; /* of standard output, of the files in out/, and of the report's list of them */
    bool ended_on_gpu;
} Outcome;

static uint64_t files_digest;

static int file_take(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)walk;
    uint64_t checksum;
    if (type == FTW_F && file_checksum(path, &checksum)) {
        files_digest += digest_text(checksum, path);
    }
    return remove(path);
}

static void report_take(Outcome *outcome) {
    Bytes text = scratch_get("report.json");
    cJSON *report = cJSON_Parse((const char *)text.data);
    assert_non_null(json_member(report, "outputs")->child);
    outcome->digest = digest_json(outcome->digest, json_member(report, "outputs"), NULL);
    outcome->ended_on_gpu = strcmp(json_text(report, "device"), "cuda") == 0;
    cJSON_Delete(report);
    bytes_free(&text);
}

static Outcome case_run(const Case *which, DeviceKind kind, MockGpus gpus) {
    Outcome outcome = {0};
    scratch_put("preset.json", which->preset, strlen(which->preset));
    WorldRequest request = which->world;
    request.inputs = (const char *[]){"preset.json"};
    request.input_count = 1;
    World world;
    assert_ok(world_load(&world, &request, &outcome.error), outcome.error);
    Cache *cache = which->is_cached ? cache_open(&(CacheOptions){"cache", false, 1 << 24}) : NULL;
    if (cache) {
        preset_resume(&world.preset, cache);
    }
    const CheckpointOptions kept = {.folder = ".", .recipe = which->preset};
    world.preset.checkpoints = which->keeps_checkpoints ? checkpoints_open(&kept) : NULL;
    const JobOptions options = {
        .command = "test",
        .device = {.choice = {.kind = kind}, .threads = 2, .open_gpu = mock_gpus(gpus)},
        .report_path = "report.json",
        .output = which->output};
    fflush(stdout);
    const int terminal = dup(STDOUT_FILENO);
    const int stream = open("stream", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(stream, STDOUT_FILENO);
    outcome.is_done = job_run(&world, &options, which->work, which->request, &outcome.error);
    fflush(stdout);
    dup2(terminal, STDOUT_FILENO);
    close(stream);
    close(terminal);
    checkpoints_close(world.preset.checkpoints, true);
    world_free(&world);
    cache_close(cache);
    assert_true(file_checksum("stream", &files_digest));
    nftw("out", file_take, 8, FTW_DEPTH | FTW_PHYS);
    outcome.digest = files_digest;
    if (outcome.is_done) {
        report_take(&outcome);
    }
    return outcome;
}

static void assert_hands_over(const Case *which) {
    const Outcome canon = case_run(which, DEVICE_CPU, (MockGpus){0});
    assert_ok(canon.is_done, canon.error);
    const Outcome sound = case_run(which, DEVICE_AUTO, (MockGpus){.count = 1});
    const MockGpuUse use = mock_gpu_use();
    assert_true(sound.ended_on_gpu && sound.digest == canon.digest);
    for (int i = 0; i < 2 * FAILURES; i++) {
        MockGpus gpus = {.count = 1};
        if (i < FAILURES) {
            gpus.failing_launch = 1 + (use.launches - 1) * i / (FAILURES - 1);
        } else {
            gpus.failing_transfer = 1 + (use.transfers - 1) * (i - FAILURES) / (FAILURES - 1);
        }
        scratch_take_notices();
        const Outcome rescued = case_run(which, DEVICE_AUTO, gpus);
        assert_ok(rescued.is_done, rescued.error);
        const char *notices = scratch_take_notices();
        assert_contains(notices, "the GPU failed, so the CPU goes on");
        if (which->keeps_checkpoints && i == FAILURES - 1) {
            assert_contains(notices, "going on from");
        }
        assert_false(rescued.ended_on_gpu);
        assert_int_equal(rescued.digest, canon.digest);
    }
}

static void heights_survive(const char *path, Case which) {
    const HeightsRequest request = {
        .path = path, .write.format = &EXR_FORMAT, .tiling = which.world.tiling};
    which.output = path;
    which.work = heights_make;
    which.request = &request;
    assert_hands_over(&which);
}

static void heights_outlive_a_gpu(void **state) {
    (void)state;
    heights_survive("out/a.exr", (Case){.preset = HILL});
    heights_survive("-", (Case){.preset = HILL});
    heights_survive("out/a.exr", (Case){.preset = HILL, .is_cached = true});
}

static void tiles_outlive_a_gpu(void **state) {
    (void)state;
    const Case level = {.preset = MOON, .world.tiles = {.is_level = true}};
    heights_survive("out/{face}/{x}_{y}.exr", level);
    heights_survive("-", level);
}

static void frames_outlive_a_gpu_and_none_is_sent_twice(void **state) {
    (void)state;
    static const char *const paths[] = {"out/%d.png", "-"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        const PictureRequest request = {.path = paths[i],
                                        .write.format = &PNG_FORMAT,
                                        .frame = {.width = 16, .height = 9, .samples = 1}};
        assert_hands_over(
            &(Case){.preset = HILL, .output = paths[i], .work = picture_make, .request = &request});
    }
}

static void a_table_on_a_stream_goes_on_where_it_stopped(void **state) {
    (void)state;
    assert_hands_over(&(Case){.preset = BALL,
                              .output = "-",
                              .world.volume.orbits = true,
                              .work = orbit_make,
                              .request = &(OrbitRequest){.path = "-", .every_s = 1}});
}

static void the_cpu_goes_on_from_the_checkpoints_of_a_gpu(void **state) {
    (void)state;
    heights_survive("out/a.exr", (Case){.preset = HILL, .keeps_checkpoints = true});
    assert_hands_over(&(Case){.preset = BALL,
                              .output = "out/a.csv",
                              .world.volume.orbits = true,
                              .work = orbit_make,
                              .request = &(OrbitRequest){.path = "out/a.csv", .every_s = 60},
                              .keeps_checkpoints = true});
}

static void a_gpu_that_was_asked_for_by_name_fails_the_job_and_leaves_nothing(void **state) {
    (void)state;
    const HeightsRequest request = {.path = "out/a.exr", .write.format = &EXR_FORMAT};
    const Case which = {
        .preset = HILL, .output = request.path, .work = heights_make, .request = &request};
    const Outcome outcome =
        case_run(&which, DEVICE_CUDA, (MockGpus){.count = 1, .failing_launch = 2});
    assert_false(outcome.is_done);
    assert_int_equal(outcome.error.kind, ERROR_RUNNING);
    assert_int_equal(outcome.digest, digest_bytes(0, "", 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(heights_outlive_a_gpu),
        scratch_test(tiles_outlive_a_gpu),
        scratch_test(frames_outlive_a_gpu_and_none_is_sent_twice),
        scratch_test(a_table_on_a_stream_goes_on_where_it_stopped),
        scratch_test(the_cpu_goes_on_from_the_checkpoints_of_a_gpu),
        scratch_test(a_gpu_that_was_asked_for_by_name_fails_the_job_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
