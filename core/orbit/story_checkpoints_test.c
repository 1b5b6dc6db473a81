/* A story goes on from a checkpoint to the very state that it reaches without one. */
#include "base/digest.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "io/logbook_fixture.h"
#include "orbit/story_fixture.h"

#include <stdlib.h>

enum { STARTS = 3 };

static const double END_S = 2;

#define BALL                                                                                       \
    "'size': 8, 'extent_m': 128, 'tick_s': 0.0625,"                                                \
    "'layers': [{'type': 'sphere', 'radius_m': 40, 'density_kg_m3': 8.8e8}],"
#define WALK                                                                                       \
    "'walker': {'pitch_deg': -30, 'moves': ["                                                      \
    "{'duration_s': 0.7, 'walk_m_s': 2}, {'duration_s': 0.6, 'jump_m_s': 1},"                      \
    "{'duration_s': 1, 'fly_m_s': [20, 0, 3]}]}, 'particles': [{'time_s': 0.3}], 'edits': ["       \
    "{'time_s': 0.2, 'at': 'walker', 'type': 'sphere', 'op': 'dig', 'radius_m': 9},"               \
    "{'time_s': 0.6, 'type': 'box', 'center_m': [0, 0, 40], 'size_m': [20, 20, 20]},"              \
    "{'time_s': 1.7, 'at': 'last', 'type': 'sphere', 'radius_m': 12}]"

static const char MULTIGRID[] = BALL WALK;
static const char JACOBI[] = BALL WALK ", 'field': {'solver': 'jacobi', 'sweeps': 1}";
static const char WAVE[] = BALL WALK ", 'c': 400, 'field': {'solver': 'wave'}";
static const char NONLINEAR[] = BALL WALK ", 'field': {'a0_m_s2': 1}";
static const char BUBBLE[] =
    "'size': 8, 'extent_m': 32, 'tick_s': 0.01, 'bubble': {}, 'layers': []," WALK;

static uint64_t device_digest(uint64_t digest, Device *device, const void *memory, size_t bytes) {
    void *copy = test_download(device, memory, bytes);
    digest = digest_bytes(digest, copy, bytes);
    free(copy);
    return digest;
}

/* Of the movers, the solid, the field and its history. */
static uint64_t end_digest(TestStory *test) {
    story_seek(&test->story, END_S);
    const Volume *volume = &test->place.volume;
    Device *device = volume->device;
    const PsiView view = psi_view(volume->psi);
    cJSON *history = psi_history(volume->psi);
    uint64_t digest = digest_json(0, history, NULL);
    cJSON_Delete(history);
    digest = device_digest(digest, device, test->story.troupe.poses,
                           (size_t)test->script.mover_count * sizeof(Posture));
    digest = device_digest(digest, device, view.nodes,
                           (size_t)lattice_count(view.nests[0].lattice) * sizeof(float));
    digest = device_digest(digest, device, view.shells, sizeof(float) * SHELLS * SHELL_NODES);
    assert_int_equal(volume->sculptor.count, volume->first_edit + test->script.edit_count);
    return digest_bytes(digest, volume->sculptor.pieces,
                        (size_t)volume->sculptor.count * sizeof(Piece));
}

/* And the work that it took. */
static uint64_t run_digest(TestStory *test, CheckpointStore *store, double *work_ns) {
    story_seek(&test->story, 0);
    story_keep(&test->story, store, "story");
    const double before_ns = device_record(test->place.device).used.work_ns;
    const uint64_t digest = end_digest(test);
    *work_ns = device_record(test->place.device).used.work_ns - before_ns;
    return digest;
}

static void resumed_equals_uninterrupted(void **state) {
    TestShelf shelf = test_shelf_open();
    TestStory test;
    test_story_open(&test, "{%s}", (const char *)*state);
    double whole_ns;
    double rest_ns;
    const uint64_t expected = run_digest(&test, NULL, &whole_ns);
    story_seek(&test.story, 0);
    story_keep(&test.story, shelf.eager, "story");
    for (int n = 1; n <= STARTS; n++) {
        story_seek(&test.story, END_S * n / STARTS - 0.03);
    }
    test_story_close(&test);

    test_story_open(&test, "{%s}", (const char *)*state);
    for (int n = 1; n <= STARTS; n++) {
        const double time_s = END_S * n / STARTS - 0.03;
        story_keep(&test.story, shelf.reader, "story");
        logbook_recall(&test.story.logbook, test.story.time_s, time_s);
        assert_between(test.story.time_s, time_s - END_S / STARTS, time_s);
        assert_true(test.story.logbook.is_used);
        story_keep(&test.story, NULL, "story");
        assert_int_equal(end_digest(&test), expected);
    }
    assert_int_equal(run_digest(&test, shelf.reader, &rest_ns), expected);
    assert_true(rest_ns < 0.5 * whole_ns);
    test_story_close(&test);
    test_shelf_close(&shelf);
}

typedef struct {
    TestStory test;
    TestShelf shelf;
} Trial;

static void forgery_try(void *context, Forgery forgery) {
    Trial *trial = context;
    Story *story = &trial->test.story;
    story_keep(story, trial->shelf.reader, "story");
    logbook_recall(&story->logbook, 0, END_S);
    if (story->logbook.is_distrusted) {
        assert_true(story->time_s == 0);
    } else {
        assert_int_not_equal(forgery, FORGE_MISSING);
    }
}

static void forged_checkpoints_do_no_harm(void **state) {
    Trial trial = {.shelf = test_shelf_open()};
    test_story_open(&trial.test, "{%s}", (const char *)*state);
    double work_ns;
    const uint64_t expected = run_digest(&trial.test, trial.shelf.eager, &work_ns);
    test_shelf_forge(&trial.shelf, forgery_try, &trial);
    assert_int_equal(run_digest(&trial.test, NULL, &work_ns), expected);
    test_story_close(&trial.test);
    test_shelf_close(&trial.shelf);
}

#define CASE(law, keys)                                                                            \
    { #law " " #keys, law, NULL, NULL, (void *)(keys) }

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(resumed_equals_uninterrupted, MULTIGRID),
        CASE(resumed_equals_uninterrupted, JACOBI),
        CASE(resumed_equals_uninterrupted, WAVE),
        CASE(resumed_equals_uninterrupted, NONLINEAR),
        CASE(resumed_equals_uninterrupted, BUBBLE),
        CASE(forged_checkpoints_do_no_harm, WAVE),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
