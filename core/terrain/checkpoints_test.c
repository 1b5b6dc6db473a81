/* Every checkpoint that a stack can write leads to the bytes of an unbroken run, with less work. */
#include "base/array.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/list.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "io/checkpoint_fixture.h"
#include "stack/merge.h"
#include "stack/stack.h"
#include "terrain/catalog.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIDE = 40, LEVELS = 3, NEVER_S = 1000000 };

#define GROUND "{'id': 'base', 'type': 'noise', 'feature_m': 2000}, {'type': 'sea', 'level_m': 300}"
#define PATCHES "{'noise': 'perlin', 'feature_m': 900, 'from': 0.4, 'fade': 0.3}"
#define SLOPES "{'map': 'slope', 'from': 10, 'fade': 20}"

typedef struct {
    uint64_t digest;
    int launches;
} Outcome;

static List written; /* the names of checkpoints, which are linked into the folder "all" */

static void checkpoint_hold(const char *path) {
    char *held = text_new("all/%s", path_name(path));
    assert_int_equal(link(path, held), 0);
    LIST_ADD(&written, char *) = held;
}

static void written_forget(void) {
    for (size_t i = 0; i < written.count; i++) {
        unlink(((char **)written.items)[i]);
        free(((char **)written.items)[i]);
    }
    free(written.items);
    written = (List){0};
}

static void preset_make(Preset *preset, const char *layers) {
    char *text =
        text_new("{'size': %d, 'base_size': 12, 'extent_m': 4000, 'layers': [%s]}", SIDE, layers);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Error error;
    *preset = (Preset){0};
    assert_ok(draft_parse(&preset->draft, "test", text, &error) &&
                  preset_resolve(preset, &TERRAIN_CATALOG, (SizeRequest){0}, &error),
              error);
    free(text);
}

/* With just the memory of an unbroken run. One that writes runs on the test device, and one that
 * does not on the portable one, so that each checkpoint changes device. */
static Device *device_for(const Preset *preset, bool writes) {
    Device *planner = device_open_planner();
    stack_evaluate(planner, preset);
    DeviceOptions options = {.choice.kind = DEVICE_PORTABLE,
                             .threads = 1,
                             .time_kernels = true,
                             .plan = device_record(planner).used};
    device_close(planner);
    Error error;
    Device *device =
        writes ? test_device_open(options.plan.peak_bytes) : device_open(&options, &error);
    assert_non_null(device);
    return device;
}

static Outcome outcome_of(Preset *preset, const char *folder, double every_s) {
    preset->checkpoints = checkpoints_open(&(CheckpointOptions){
        .folder = folder, .recipe = "test", .every_s = every_s, .is_shared = true});
    Device *device = device_for(preset, every_s < NEVER_S);
    const Terrain terrain = stack_evaluate(device, preset);
    const size_t bytes = sizeof(float) * (size_t)grid_cells(terrain.grid);
    Outcome outcome = {digest_bytes(terrain.has_history, &terrain.grid.sea, sizeof(Sea)), 0};
    for (int f = 0; f < FIELD_COUNT + (terrain.valid != NULL); f++) {
        float *plane =
            test_download(device, f < FIELD_COUNT ? terrain.fields[f] : terrain.valid, bytes);
        outcome.digest = digest_bytes(outcome.digest, plane, bytes);
        free(plane);
    }
    const Timings kernels = device_record(device).kernels;
    for (int i = 0; i < kernels.count; i++) {
        outcome.launches += kernels.rows[i].count;
    }
    test_device_close(device);
    checkpoints_close(preset->checkpoints, true);
    return outcome;
}

/* Leaves every checkpoint of a run in `written`. */
static Outcome unbroken_outcome(Preset *preset) {
    written_forget(); /* of a test that failed */
    const Outcome outcome = outcome_of(preset, "none", NEVER_S);
    mkdir("all", ACCESSPERMS);
    mkdir("one", ACCESSPERMS);
    file_batch_listen(checkpoint_hold);
    assert_int_equal(outcome_of(preset, "latest", 0).digest, outcome.digest);
    file_batch_listen(NULL);
    scratch_take_notices();
    return outcome;
}

static Outcome outcome_from(Preset *preset, const char *path) {
    char *only = text_new("one/%s", path_name(path));
    assert_int_equal(link(path, only), 0);
    const Outcome outcome = outcome_of(preset, "one", NEVER_S);
    unlink(only);
    free(only);
    return outcome;
}

/* The layer "it" must stop at the start of each level, and within its loop on so many of them. */
static void resumes_anywhere(int looping_levels, const char *layers) {
    Preset preset;
    preset_make(&preset, layers);
    const Outcome unbroken = unbroken_outcome(&preset);
    bool stops[LEVELS][2] = {0};
    int level_launches = INT_MAX;
    for (size_t i = 0; i < written.count; i++) {
        const Outcome resumed = outcome_from(&preset, ((char **)written.items)[i]);
        const char *said = scratch_take_notices();
        assert_contains(said, "going on from a checkpoint");
        if (resumed.digest != unbroken.digest || resumed.launches >= unbroken.launches) {
            fail_msg("%d launches of %d, and %s bytes, after %s", resumed.launches,
                     unbroken.launches, resumed.digest == unbroken.digest ? "the same" : "other",
                     said);
        }
        static const char WITHIN[] = "in layer it, on level ";
        if (strstr(said, WITHIN)) {
            const bool in_loop = !strstr(said, "at step 0");
            stops[strstr(said, WITHIN)[sizeof WITHIN - 1] - '1'][in_loop] = true;
            assert_true(in_loop ? resumed.launches < level_launches
                                : resumed.launches <= level_launches);
            level_launches = resumed.launches;
        }
    }
    for (int l = 0; l < LEVELS; l++) {
        assert_true(stops[l][0]);
        assert_int_equal(stops[l][1], l < looping_levels);
    }
    written_forget();
    preset_free(&preset);
}

static void droplet_resumes_anywhere(void **state) {
    (void)state;
    resumes_anywhere(LEVELS, GROUND ", {'id': 'it', 'type': 'droplet', 'droplets': 70, "
                                    "'capacity_m': 40, 'rain_mask': " SLOPES "}");
}

static void pipe_resumes_anywhere(void **state) {
    (void)state;
    resumes_anywhere(LEVELS, "{'type': 'noise', 'feature_m': 2000}, {'id': 'it', 'type': 'pipe', "
                             "'steps': 21, 'strength_m': 3000, 'hardness_mask': " SLOPES "}");
    /* Its outlets sink as far as the first relief lets them. */
    resumes_anywhere(LEVELS, "{'type': 'noise', 'feature_m': 2000, 'height_m': 5}, {'id': 'it', "
                             "'type': 'pipe', 'steps': 40, 'strength_m': 1e4, 'erosion': 1}");
}

static void stream_power_resumes_anywhere(void **state) {
    (void)state;
    resumes_anywhere(LEVELS, GROUND ", {'id': 'it', 'type': 'stream_power', 'steps': 4, "
                                    "'uplift_m_yr': 0.01, 'uplift_mask': " SLOPES "}");
    resumes_anywhere(LEVELS, GROUND ", {'id': 'it', 'type': 'stream_power', 'steps': 3, "
                                    "'diffusion_m2_yr': 0.01, 'bed_contrast': 0.5, "
                                    "'river_detail': 1, 'hardness_mask': " PATCHES "}");
}

static void thermal_resumes_anywhere(void **state) {
    (void)state;
    resumes_anywhere(LEVELS, GROUND ", {'id': 'it', 'type': 'thermal', 'angle_deg': 8, "
                                    "'repose_deg': 5, 'steps': 7, 'mask': " SLOPES "}");
}

static void snow_resumes_anywhere(void **state) {
    (void)state;
    resumes_anywhere(1, GROUND ", {'id': 'it', 'type': 'snow', 'cycles': 3, 'rest_deg': 5, "
                               "'opacity': 0.7}");
}

static void wind_resumes_anywhere(void **state) {
    (void)state;
    resumes_anywhere(1, GROUND ", {'id': 'it', 'type': 'wind', 'travel': 0.07}");
    resumes_anywhere(1, GROUND ", {'id': 'it', 'type': 'wind', 'travel': 0.02, "
                               "'wavelength_m': 30000, 'hardness_mask': " SLOPES "}");
}

static void glacier_resumes_anywhere(void **state) {
    (void)state;
    resumes_anywhere(1, GROUND ", {'id': 'it', 'type': 'glacier', 'line': 0.1, 'width_m': 900, "
                               "'leave_ice': true}");
}

static void groups_and_masks_of_earlier_layers_resume_too(void **state) {
    (void)state;
    resumes_anywhere(LEVELS,
                     GROUND ", {'id': 'outer', 'type': 'group', 'mask': " PATCHES ", 'layers': ["
                            "  {'id': 'first', 'type': 'snow', 'cycles': 2},"
                            "  {'id': 'inner', 'type': 'group', 'opacity': 0.6, 'layers': ["
                            "    {'id': 'it', 'type': 'thermal', 'angle_deg': 8, 'steps': 4,"
                            "     'mask': {'layer': 'base', 'from': 500, 'fade': 200}}]}]},"
                            "{'id': 'last', 'type': 'noise', 'blend': 'add', 'mask': ["
                            "  {'layer': 'it', 'of': 'change', 'to': 0, 'fade': 20},"
                            "  {'layer': 'it', 'from': 400, 'fade': 200},"
                            "  {'layer': 'outer', 'of': 'change', 'to': 0, 'fade': 20}]}");
}

static void voids_resume_too(void **state) {
    (void)state;
    FILE *file = fopen("holed.asc", "we");
    fprintf(file, "ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize 100\nNODATA_value -9\n",
            SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE;
        const int y = i / SIDE;
        const bool is_void = x + y < 14 || (abs(x - 25) < 5 && abs(y - 22) < 4);
        fprintf(file, "%d\n", is_void ? -9 : 20 * x + 9 * y + x * y % 7 * 10);
    }
    fclose(file);
    resumes_anywhere(LEVELS, "{'type': 'import', 'file': 'holed.asc'},"
                             "{'id': 'it', 'type': 'pipe', 'steps': 5, 'opacity': 0.9},"
                             "{'type': 'droplet', 'droplets': 20}");
}

static const char *written_at(const char *position) {
    char *pattern = text_new("all/*-%s.*", position);
    const char *path = test_file_only(pattern);
    free(pattern);
    return path;
}

static void starts_afresh(Preset *preset, const char *path, Outcome unbroken) {
    const Outcome outcome = outcome_from(preset, path);
    assert_contains(scratch_take_notices(), "does not fit the simulation");
    assert_int_equal(outcome.digest, unbroken.digest);
    assert_int_equal(outcome.launches, unbroken.launches);
}

static void a_checkpoint_with_a_wrong_block_is_passed_over(void **state) {
    (void)state;
    Preset preset;
    preset_make(&preset, GROUND ", {'type': 'stream_power', 'steps': 7}");
    const Outcome unbroken = unbroken_outcome(&preset);
    const uint64_t short_bytes = 4 * 12 * 12 - 4;
    const float not_a_number = NAN;
    test_checkpoint_forge(written_at("201000000001"), "loop/0/uncut_m", 0, "x", 1);
    test_checkpoint_forge(written_at("201000000002"), "loop/0/rock", -8, &short_bytes, 8);
    test_checkpoint_forge(written_at("201000000003"), "loop/0/uplift", 16, &not_a_number, 4);
    test_checkpoint_forge(written_at("201000000004"), "terrain/2/height_m", 32, &not_a_number, 4);
    test_checkpoint_forge(written_at("202000000000"), "note/0/lowest_m", 0, "x", 1);
    static const char *const FORGED[] = {"201000000001", "201000000002", "201000000003",
                                         "201000000004", "202000000000"};
    for (int i = 0; i < COUNT_OF(FORGED); i++) {
        starts_afresh(&preset, written_at(FORGED[i]), unbroken);
    }
    written_forget();
    preset_free(&preset);
}

static void a_checkpoint_from_off_the_way_is_passed_over(void **state) {
    (void)state;
    Preset preset;
    preset_make(&preset, GROUND ", {'type': 'thermal', 'steps': 6}");
    const Outcome unbroken = unbroken_outcome(&preset);
    /* An odd step, one past the end, a level, layers, and a layer that is no simulation. */
    static const int64_t POSITIONS[] = {201000000003, 201000000006, 204000000000, 200000000001,
                                        301000000000, 400000000000, 101000000002, 1};
    char *path = text_new("%s", written_at("201000000002"));
    for (int i = 0; i < COUNT_OF(POSITIONS); i++) {
        char *moved = text_new("%.*s-%lld.tellus-checkpoint", (int)strcspn(path, "-"), path,
                               (long long)POSITIONS[i]);
        assert_int_equal(link(path, moved), 0);
        test_checkpoint_forge(moved, "tellus.position", 16, &POSITIONS[i], sizeof *POSITIONS);
        starts_afresh(&preset, moved, unbroken);
        free(moved);
    }
    free(path);
    written_forget();
    preset_free(&preset);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(droplet_resumes_anywhere),
        scratch_test(pipe_resumes_anywhere),
        scratch_test(stream_power_resumes_anywhere),
        scratch_test(thermal_resumes_anywhere),
        scratch_test(snow_resumes_anywhere),
        scratch_test(wind_resumes_anywhere),
        scratch_test(glacier_resumes_anywhere),
        scratch_test(groups_and_masks_of_earlier_layers_resume_too),
        scratch_test(voids_resume_too),
        scratch_test(a_checkpoint_with_a_wrong_block_is_passed_over),
        scratch_test(a_checkpoint_from_off_the_way_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
