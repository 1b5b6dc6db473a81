/* Edits in time, bubbles, and that a moment depends on its time alone. */
#include "base/test.h"
#include "orbit/story_fixture.h"

#define WORLD                                                                                      \
    "{ 'size': 32, 'extent_m': 120, 'layers': [ { 'type': 'sphere', 'radius_m': 40, "              \
    "'density_kg_m3': 8.76e8 } ], "

static double gm_now(const TestStory *test) {
    return psi_view(test->place.volume.psi).gm_m3_s2;
}

static const Piece *edit_made(const TestStory *test, int edit) {
    const Volume *volume = &test->place.volume;
    assert_true(volume->first_edit + edit < volume->sculptor.count);
    return &volume->sculptor.pieces[volume->first_edit + edit];
}

static void edit_changes_the_field_at_its_time(void **state) {
    (void)state;
    TestStory test;
    test_story_open(&test, WORLD
                    "'edits': [ { 'time_s': 0.7, 'type': 'sphere', 'op': 'dig', 'radius_m': 20 }, "
                    "{ 'time_s': 0.1, 'type': 'sphere', 'op': 'dig', 'radius_m': 10 } ] }");
    const double whole = gm_now(&test);
    const double times_s[] = {0.0999, 0.1, 0.6999, 0.7, 1e6, 0.3};
    const double shares[] = {1, 63 / 64.0, 63 / 64.0, 7 / 8.0, 7 / 8.0, 63 / 64.0};
    for (int i = 0; i < 6; i++) {
        story_seek(&test.story, times_s[i]);
        assert_between(gm_now(&test) / whole, shares[i] - 0.001, shares[i] + 0.001);
    }
    test_story_close(&test);
}

static void aimed_edit_stands_on_the_ground_that_the_camera_sees(void **state) {
    (void)state;
    TestStory test;
    test_story_open(&test, WORLD
                    "'edits': [ { 'time_s': 1, 'at': 'camera', 'type': 'sphere', 'radius_m': 1 }, "
                    "{ 'time_s': 2, 'at': 'last', 'type': 'box', 'center_m': [0, 0, 5], 'size_m': "
                    "[1, 1, 10] }, "
                    "{ 'time_s': 3, 'at': 'camera', 'type': 'sphere', 'radius_m': 1 } ] }");
    test.eye.position_m.z = 24;
    story_seek(&test.story, 2);
    assert_between(vec3_length(vec3_sub(edit_made(&test, 0)->center_m, vec3(0, -32, 24))), 0, 0.05);
    assert_between(vec3_length(vec3_sub(edit_made(&test, 1)->center_m, vec3(0, -36, 27))), 0, 0.2);
    assert_between(vec3_dot(edit_made(&test, 1)->axes.z, vec3(0, -0.8f, 0.6f)), 0.999, 1.001);
    assert_between(edit_made(&test, 1)->axes.x.x, 0.999, 1.001);
    test.eye.position_m.z = 90;
    story_seek(&test.story, 3);
    assert_int_equal(test.place.volume.sculptor.count, test.place.volume.first_edit + 2);
    test_story_close(&test);
}

static void moment_depends_on_its_time_alone(void **state) {
    (void)state;
    const char *const fields[] = {"'field': {}", "'field': { 'solver': 'jacobi' }",
                                  "'c': 200, 'field': { 'solver': 'wave' }"};
    for (int i = 0; i < 3; i++) {
        TestStory test;
        test_story_open(
            &test,
            WORLD
            "%s, 'walker': { 'pitch_deg': -50, 'moves': [ { 'duration_s': 0.33, 'walk_m_s': 3 }, "
            "{ 'walk_m_s': 4, 'turn_deg': 30, 'jump_m_s': 1 } ] }, 'particles': [ { 'time_s': 0.2 "
            "} ], "
            "'edits': [ { 'time_s': 0.25, 'at': 'walker', 'type': 'sphere', 'op': 'dig', "
            "'radius_m': 9 } ] }",
            fields[i]);
        const double time_s = 0.777;
        const Posture direct[] = {test_story_posture(&test, 0, time_s),
                                  test_story_posture(&test, 1, time_s)};
        assert_false(direct[0].is_grounded);
        for (int n = 0; n < 12; n++) {
            story_seek(&test.story, n * 0.0625);
        }
        const Posture stepped[] = {test_story_posture(&test, 0, time_s),
                                   test_story_posture(&test, 1, time_s)};
        assert_memory_equal(direct, stepped, sizeof direct);
        test_story_close(&test);
    }
}

static void bubble_follows_the_walker_over_an_earth(void **state) {
    (void)state;
    TestStory test;
    test_story_open(
        &test,
        "{ 'size': 16, 'extent_m': 64, 'bubble': {}, 'layers': [], 'walker': { 'heading_deg': 90, "
        "'moves': [ "
        "{ 'duration_s': 20, 'walk_m_s': 10 }, { 'duration_s': 2 }, { 'jump_m_s': 9.81 } ] } }");
    const Posture stood = test_story_posture(&test, 0, 22);
    assert_between(stood.position_m.x, 199, 201);
    assert_between(stood.position_m.z + 200 * 200 / (2 * 6371e3), 0.3, 0.31);
    assert_between((double)test.place.volume.voxels.center_m.x - stood.position_m.x, -8, 8);
    assert_between(gm_now(&test), 0, 0);
    assert_between(test_story_posture(&test, 0, 23).position_m.z - stood.position_m.z, 4.88, 4.92);
    test_story_close(&test);
}

/* A cave in the bubble pulls as a ball of less than nothing, also after the grid has moved. */
static void bubble_adds_what_differs_from_its_body(void **state) {
    (void)state;
    TestStory test;
    test_story_open(&test, "{ 'size': 32, 'extent_m': 128, 'G': 1e-3, 'bubble': { 'radius_m': 1e4, "
                           "'density_kg_m3': 1 }, "
                           "'layers': [ { 'type': 'sphere', 'op': 'dig', 'center_m': [20, 0, -20], "
                           "'radius_m': 12 } ], 'tick_s': 0.001, "
                           "'particles': [ { 'camera': true, 'position_m': [20, 0, 10], "
                           "'velocity_m_s': [0, 0, 0] } ] }");
    assert_between(test.place.volume.voxels.center_m.x, 20, 20);
    const double ball = 1e-3 * 4 * PRECISE_PI / 3;
    const double body_m_s2 = ball * 1e12 / (10010.0 * 10010.0 + 400);
    const double cave_m_s2 = ball * 12 * 12 * 12 / (30 * 30);
    const double felt_m_s2 = -test_story_posture(&test, 0, 0.01).velocity_m_s.z / 0.01;
    assert_between((body_m_s2 - felt_m_s2) / cave_m_s2, 0.95, 1.05);
    test_story_close(&test);
}

static void faulty_scripts_are_refused_by_place(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {WORLD "'edits': [ { 'type': 'noise' } ] }", "edits[0]: an edit needs the type"},
        {WORLD "'edits': [ 3 ] }", "edits[0]: an edit needs the type"},
        {WORLD "'edits': [ { 'type': 'box', 'at': 'last' } ] }", "no earlier edit is aimed"},
        {WORLD "'edits': [ { 'type': 'box', 'at': 'walker' } ] }", "has no \"walker\""},
        {WORLD "'walker': { 'moves': [ {}, { 'wolk_m_s': 1 } ] } }",
         "walker.moves[1]: unknown key"},
        {WORLD "'walker': { 'moves': [ { 'walk_m_s': 1, 'fly_m_s': [0, 0, 1] } ] } }",
         "while it flies"},
        {WORLD "'walker': {}, 'particles': [ { 'name': 'walker' } ] }", "another has that name"},
        {WORLD "'particles': [ { 'camera': true } ] }", "must start at time 0"},
        {WORLD "'particles': [ { 'orbit_m': 60, 'throw_m_s': 1 } ] }", "give velocity_m_s"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        TestVolume test;
        Script script;
        Error error;
        assert_ok(test_design_read(&test, cases[i][0], &error), error);
        assert_false(script_read(&script, &test.preset, &test.design, &error));
        assert_contains(error.message, cases[i][1]);
        script_free(&script);
        test_volume_close(&test);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edit_changes_the_field_at_its_time),
        cmocka_unit_test(aimed_edit_stands_on_the_ground_that_the_camera_sees),
        cmocka_unit_test(moment_depends_on_its_time_alone),
        cmocka_unit_test(bubble_follows_the_walker_over_an_earth),
        cmocka_unit_test(bubble_adds_what_differs_from_its_body),
        cmocka_unit_test(faulty_scripts_are_refused_by_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
