#include "base/array.h"
#include "base/test.h"
#include "render/orrery/cinema_fixture.h"

enum { WIDTH = TEST_CINEMA_WIDTH, HEIGHT = TEST_CINEMA_HEIGHT };

#define SUN "'G': 1, 'duration': 20, 'bodies': [{'name': 'sun', 'mass': 1, 'radius': 0.01}, "

/* The comet starts near, and goes out to 3.6. */
#define PLANETS                                                                                    \
    SUN "{'name': 'inner', 'mass': 1e-4, 'radius': 0.001, 'position': [1, 0, 0], 'velocity': "     \
        "[0, 0.8, 0.6], 'spin_period': 3}, {'name': 'comet', 'position': [-0.4, 0, 0], "           \
        "'velocity': [0, -2.12, 0]}"

static void assert_near(Vec3d seen, Vec3d wanted, double by) {
    assert_between(vec3d_length(vec3d_sub(seen, wanted)), 0, by);
}

/* The share of the way to the picture's edge that those bodies reach in the film. */
static double film_reach(TestCinema *test, int bodies) {
    double reach = 0;
    for (int frame = 0; frame < test->scene.motion.length; frame++) {
        test_cinema_seek(test, frame);
        for (int i = 0; i < bodies; i++) {
            const Vec3d dot = test_cinema_body(test, i);
            assert_true(dot.z > 0);
            reach = maxd(reach, maxd(fabs(2 * dot.x / WIDTH - 1), fabs(2 * dot.y / HEIGHT - 1)));
        }
    }
    return reach;
}

static void the_usual_view_holds_the_whole_run_and_no_more(void **state) {
    (void)state;
    static const char *const SCENES[] = {"'length': 60, 'pace': 8",
                                         "'length': 60, 'pace': 8, 'path': 'turntable'",
                                         "'length': 60, 'pace': 8, 'rotating': ['sun', 'inner']"};
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        TestCinema test;
        test_cinema_open(&test, PLANETS "]", SCENES[i]);
        assert_between(film_reach(&test, 3), 0.55, 0.95);
        test_cinema_close(&test);
    }
}

static void one_far_body_does_not_shrink_the_rest(void **state) {
    (void)state;
    static const char *const SYSTEMS[] = {
        PLANETS ", {'name': 'far', 'mass': 5, 'position': [1e9, 0, 1e8]}]",
        PLANETS ", {'name': 'fast', 'position': [0, 2, 0], 'velocity': [0, 500, 0]}]"};
    for (int i = 0; i < COUNT_OF(SYSTEMS); i++) {
        TestCinema test;
        test_cinema_open(&test, SYSTEMS[i], "'length': 60, 'pace': 8");
        assert_between(film_reach(&test, 3), 0.55, 0.95);
        test_cinema_close(&test);
    }
}

static void a_swarm_is_framed_without_being_played(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(
        &test, SUN "{'type': 'belt', 'name': 'belt', 'around': 'sun', 'count': 200, 'a': [2, 3]}]",
        "'length': 4, 'pace': 50");
    assert_true(system_time(test.world.system) == 0);
    assert_between(film_reach(&test, 201), 0.7, 1);
    test_cinema_close(&test);
}

static void a_lone_point_gives_a_finite_view(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test, "'duration': 1, 'bodies': [{'name': 'a', 'velocity': [5, 0, 0]}]",
                     "'length': 9");
    test_cinema_seek(&test, 8);
    assert_near(test_cinema_body(&test, 0), vec3d(WIDTH / 2.0, HEIGHT / 2.0, 1), 1e-3);
    test_cinema_close(&test);
}

static void the_camera_keeps_its_place_by_what_it_follows(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test, PLANETS "]",
                     "'length': 9, 'pace': 8, 'camera': {'follow': 'inner', 'distance': 0.5, "
                     "'azimuth_deg': 90, 'elevation_deg': 30}");
    test_cinema_seek(&test, 7);
    const Vec3d at = actor_state(test.world.system, actor_of_body(1)).at;
    assert_near(vec3d_sub(test.viewpoint.at, at), vec3d(0, 0.25 * sqrt(3), 0.25), 1e-12);
    assert_near(test_cinema_body(&test, 1), vec3d(WIDTH / 2.0, HEIGHT / 2.0, 0.5), 1e-3);
    assert_near(test.viewpoint.axes.x, vec3d(-1, 0, 0), 1e-12);
    test_cinema_close(&test);
}

static void offsets_turn_with_an_orbit_a_horizon_and_a_spin(void **state) {
    (void)state;
    static const char *const SCENES[] = {
        "'start_s': 0.75, 'camera': {'follow': 'inner', 'axes': 'orbit', 'position': [0.5, 0, 0]}",
        "'start_s': 0.75, 'camera': {'follow': 'inner', 'axes': 'horizon', 'position': [0, 0, "
        "0.5]}",
        "'start_s': 0.75, 'camera': {'follow': 'inner', 'axes': 'own', 'position': [0.5, 0, 0]}"};
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        TestCinema test;
        test_cinema_open(&test, PLANETS "]", SCENES[i]);
        test_cinema_seek(&test, 0);
        const Vec3d at = actor_state(test.world.system, actor_of_body(1)).at;
        const Vec3d way = i < 2 ? vec3d_unit(at) : vec3d(0, 1, 0);
        assert_near(test.viewpoint.at, vec3d_step(at, way, 0.5), 1e-3);
        assert_near(test.viewpoint.axes.y, vec3d_scale(way, -1), 1e-3);
        assert_between(vec3d_length(test.viewpoint.axes.z), 0.999, 1.001);
        test_cinema_close(&test);
    }
}

static void looking_at_one_body_keeps_the_followed_one_in_front(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test, PLANETS "]",
                     "'length': 9, 'pace': 8, 'camera': {'follow': 'inner', 'look_at': 'sun'}");
    assert_between(film_reach(&test, 2), 0.2, 0.7);
    assert_near(test_cinema_body(&test, 0), vec3d(WIDTH / 2.0, HEIGHT / 2.0, 1), 0.05);
    test_cinema_close(&test);
}

static void a_rotating_frame_holds_its_pair_still(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test, PLANETS "]", "'length': 9, 'pace': 8, 'rotating': ['sun', 'inner']");
    test_cinema_seek(&test, 0);
    const Vec3d first = test_cinema_body(&test, 1);
    test_cinema_seek(&test, 8);
    assert_near(test_cinema_body(&test, 1), first, 0.05);
    test_cinema_close(&test);
}

static void the_camera_goes_on_with_what_took_its_body_in(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test,
                     "'G': 1, 'duration': 5, 'merge': true, 'bodies': [{'name': 'big', 'mass': 1, "
                     "'radius': 0.1, 'velocity': [0, 1, 0]}, {'name': 'small', 'mass': 0.1, "
                     "'radius': 0.05, 'position': [1, 0, 0], 'velocity': [0, 1, 0]}]",
                     "'start_s': 5, 'camera': {'follow': 'small', 'distance': 2}");
    test_cinema_seek(&test, 0);
    assert_near(test_cinema_body(&test, 0), vec3d(WIDTH / 2.0, HEIGHT / 2.0, 2), 1e-3);
    test_cinema_close(&test);
}

static void a_camera_that_follows_stays_out_of_other_bodies(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test,
                     "'G': 1, 'duration': 3, 'bodies': [{'mass': 1, 'radius': 1}, {'name': "
                     "'small', 'radius': 0.1, 'position': [0, 2, -0.5]}]",
                     "'length': 100, 'pace': 0.75, 'camera': {'follow': 'small'}");
    for (int frame = 0; frame < 100; frame++) {
        test_cinema_seek(&test, frame);
        assert_between(vec3d_length(test.viewpoint.at), 1.01, 10);
    }
    assert_between(test.viewpoint.range, 2, 10);
    test_cinema_close(&test);
}

static void a_still_holds_the_orbits_that_led_to_it(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test, "'G': 1, 'bodies': [{'mass': 1}, {'orbit': {'a': 1, 'e': 0.9}}]", "");
    test_cinema_seek(&test, 0);
    assert_between(test_cinema_place(&test, vec3d(-1.9, 0, 0)).x, 0, 0.2 * WIDTH);
    assert_between(test_cinema_body(&test, 1).x, 0.8 * WIDTH, WIDTH);
    test_cinema_close(&test);
}

static void a_still_shows_some_of_the_way_that_a_stray_body_came(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test,
                     "'G': 1, 'duration': 1000, 'bodies': [{'mass': 1}, {'position': [-5, 0.1, 0], "
                     "'velocity': [2, 0, 0]}]",
                     "");
    test_cinema_seek(&test, 0);
    assert_between(test_cinema_body(&test, 1).x, 0.25 * WIDTH, 0.45 * WIDTH);
    test_cinema_close(&test);
}

static void keyframes_move_the_distance_by_ratios(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(
        &test, PLANETS "]",
        "'length': 3, 'keyframes': [{'camera': {'distance': 100}}, {'camera': {'distance': 1}}]");
    test_cinema_seek(&test, 1);
    assert_between(test.viewpoint.range, 9.99, 10.01);
    test_cinema_close(&test);
}

static void a_warp_meets_its_marks_and_never_runs_back(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test, PLANETS "]",
                     "'length': 401, 'warp': [{'at': 0.25, 'time': 0.001}, {'frame': 200, 'time': "
                     "15}, {'frame': 300, 'time': 15}]");
    double times[401];
    for (int frame = 0; frame < COUNT_OF(times); frame++) {
        times[frame] = outlook_time(&test.outlook, &test.scene.motion, frame);
        assert_true(frame == 0 || times[frame] >= times[frame - 1]);
        if (frame > 1) {
            assert_between(times[frame] - 2 * times[frame - 1] + times[frame - 2], -0.01, 0.01);
        }
    }
    assert_true(times[0] == 0 && times[100] == 0.001 && times[250] == 15 && times[400] == 20);
    test_cinema_close(&test);
}

static void a_scene_that_cannot_be_filmed_is_refused(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"'camera': {'follow': 'iner'}", "inner"},
        {"'keyframes': [{'camera': {'look_at': 'moon'}}]", "scene.keyframes[0].camera"},
        {"'camera': {'height_m': 5}", "use \"distance\""},
        {"'camera': {'axes': 'rotating'}", "scene.rotating"},
        {"'camera': {'axes': 'own'}", "\"follow\""},
        {"'rotating': ['sun']", "two bodies"},
        {"'rotating': ['sun', 'sun']", "twice"},
        {"'trails': {'around': 'nothing'}", "scene.trails"},
        {"'path': 'descent'", "turntable"},
        {"'warp': [{'time': 1}]", "give one of"},
        {"'warp': [{'at': 0.5, 'time': 2}, {'at': 0.6, 'time': 1}]", "run back"},
        {"'warp': [{'at': 0.5, 'time': 2}, {'at': 0.5, 'time': 3}]", "in order"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *message = test_cinema_refusal(PLANETS "]", CASES[i][0]);
        assert_contains(message, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_view_holds_the_whole_run_and_no_more),
        cmocka_unit_test(one_far_body_does_not_shrink_the_rest),
        cmocka_unit_test(a_swarm_is_framed_without_being_played),
        cmocka_unit_test(a_lone_point_gives_a_finite_view),
        cmocka_unit_test(the_camera_keeps_its_place_by_what_it_follows),
        cmocka_unit_test(offsets_turn_with_an_orbit_a_horizon_and_a_spin),
        cmocka_unit_test(looking_at_one_body_keeps_the_followed_one_in_front),
        cmocka_unit_test(a_rotating_frame_holds_its_pair_still),
        cmocka_unit_test(the_camera_goes_on_with_what_took_its_body_in),
        cmocka_unit_test(a_camera_that_follows_stays_out_of_other_bodies),
        cmocka_unit_test(a_still_holds_the_orbits_that_led_to_it),
        cmocka_unit_test(a_still_shows_some_of_the_way_that_a_stray_body_came),
        cmocka_unit_test(keyframes_move_the_distance_by_ratios),
        cmocka_unit_test(a_warp_meets_its_marks_and_never_runs_back),
        cmocka_unit_test(a_scene_that_cannot_be_filmed_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
