/* The laws of the walker and of what is thrown. */
#include "base/test.h"
#include "orbit/story_fixture.h"

#define GLOBE "{ 'type': 'sphere', 'radius_m': 40, 'density_kg_m3': 8.76e8 }"
#define WORLD(more_layers) "{ 'size': 48, 'extent_m': 120, 'layers': [" GLOBE more_layers "], "
#define HILLS ", { 'type': 'noise' }"

static const double GM = 6.6743e-11 * 8.76e8 * 4 * PRECISE_PI / 3 * 40 * 40 * 40;

static double clearance_m(const TestStory *test, Vec3d at_m) {
    const Sculpture solid = sculptor_on_host(&test->place.volume.sculptor);
    return (double)sculpture_distance_m(&solid, vec3d_narrowed(at_m));
}

static double apart_m(Posture a, Posture b) {
    return vec3d_length(vec3d_sub(a.position_m, b.position_m));
}

static void walker_at_rest_stays_at_rest(void **state) {
    (void)state;
    for (int latitude = -90; latitude <= 90; latitude += 45) {
        TestStory test;
        test_story_open(
            &test,
            WORLD(HILLS) "'walker': { 'latitude_deg': %d, 'longitude_deg': 17, 'friction': 3 } }",
            latitude);
        const Posture first = test_story_posture(&test, 0, 0);
        const Posture last = test_story_posture(&test, 0, 10);
        assert_true(first.is_grounded && last.is_grounded);
        assert_between(clearance_m(&test, last.position_m), 0.3, 0.31);
        assert_between(apart_m(first, last), 0, 0.005);
        assert_between(apart_m(last, test_story_posture(&test, 0, 20)), 0, 0);
        assert_between(vec3d_length(last.velocity_m_s), 0, 0);
        test_story_close(&test);
    }
}

/* A plank without mass, tilted by 30 degrees over the pole. */
static void slope_holds_or_lets_slide_by_coulombs_law(void **state) {
    (void)state;
    const double frictions[] = {0.62, 0.3};
    for (int i = 0; i < 2; i++) {
        TestStory test;
        test_story_open(
            &test,
            WORLD(", { 'type': 'slab', 'density_kg_m3': 1, 'thickness_m': 0.2, 'a_m': [-5, "
                  "-8.660254, 40], "
                  "'b_m': [5, -8.660254, 40], 'c_m': [0, 8.660254, 50] }") "'walker': { "
                                                                           "'latitude_deg': 90, "
                                                                           "'friction': %g } }",
            frictions[i]);
        const Posture last = test_story_posture(&test, 0, 0.2);
        const double g = GM / vec3d_dot(last.position_m, last.position_m);
        const double speed_m_s = 0.2 * g * maxd(0.5 - frictions[i] * sqrt(0.75), 0);
        assert_between(vec3d_length(last.velocity_m_s), 0.96 * speed_m_s, 1.04 * speed_m_s);
        test_story_close(&test);
    }
}

static void walker_circles_the_planet_over_its_poles(void **state) {
    (void)state;
    const double lap_s = 2 * PRECISE_PI * 40.3 / 8;
    TestStory test;
    test_story_open(&test,
                    WORLD("") "'walker': { 'moves': [ { 'duration_s': 40, 'walk_m_s': 8 } ] } }");
    const Posture first = test_story_posture(&test, 0, 2);
    for (int n = 1; n <= 16; n++) {
        const Posture now = test_story_posture(&test, 0, 2 + lap_s * n / 16);
        assert_between(vec3d_length(now.position_m), 40.3, 40.32);
        assert_between(apart_m(first, now) - 2 * 40.3 * sin(PRECISE_PI * n / 16), -0.3, 0.3);
        assert_between(vec3d_dot(test.story.eye.up, vec3d_unit(now.position_m)), 0.9995, 1.0001);
    }
    test_story_close(&test);
}

static void jump_goes_straight_up_at_a_pole_and_at_the_equator(void **state) {
    (void)state;
    const int latitudes[] = {90, 0, -90};
    for (int i = 0; i < 3; i++) {
        TestStory test;
        test_story_open(&test,
                        WORLD("") "'walker': { 'latitude_deg': %d, 'moves': [ {}, { 'duration_s': "
                                  "3, 'jump_m_s': 8 } ] } }",
                        latitudes[i]);
        const Posture first = test_story_posture(&test, 0, 1);
        const Vec3d up = vec3d_unit(first.position_m);
        double highest_m = 0;
        for (int n = 1; n <= 100; n++) {
            const Vec3d at_m = test_story_posture(&test, 0, 1 + 0.03 * n).position_m;
            highest_m = maxd(highest_m, vec3d_length(at_m));
            assert_between(vec3d_length(vec3d_cross(at_m, up)), 0, 0.005);
        }
        const double ground_m = vec3d_length(first.position_m);
        const double height_m = 1 / (1 / ground_m - 32 / GM) - ground_m;
        assert_between(highest_m - ground_m, 0.98 * height_m, 1.02 * height_m);
        assert_between(apart_m(first, test_story_posture(&test, 0, 4)), 0, 0.01);
        test_story_close(&test);
    }
}

/* With no gravity, the walker faces +X. */
static void nothing_tunnels_through_a_thin_wall(void **state) {
    (void)state;
    for (int power = 1; power <= 7; power += 2) {
        TestStory test;
        test_story_open(&test,
                        "{ 'size': 8, 'extent_m': 100, 'layers': [ { 'type': 'box', "
                        "'density_kg_m3': 0, 'size_m': [0.001, 90, 90] } ], "
                        "'walker': { 'position_m': [-1, 0, 0], 'moves': [ { 'fly_m_s': [1e%d, 0, "
                        "0] } ] }, 'particles': [ "
                        "{ 'position_m': [-3, 1, 2], 'velocity_m_s': [1e%d, 1, 2], 'radius_m': "
                        "0.002, 'bounce': 0 } ] }",
                        power, power);
        for (int n = 1; n <= 10; n++) {
            assert_true(test_story_posture(&test, 0, 0.1 * n).position_m.x <= -0.3);
            assert_true(test_story_posture(&test, 1, 0.1 * n).position_m.x <= -0.002);
        }
        assert_between(test_story_posture(&test, 0, 1).position_m.x, -0.31, -0.3);
        assert_between(test_story_posture(&test, 1, 1).position_m.x, -0.01, -0.002);
        test_story_close(&test);
    }
}

static void flight_goes_on_from_the_speed_of_a_fall(void **state) {
    (void)state;
    TestStory test;
    test_story_open(&test, WORLD("") "'walker': { 'position_m': [0, 0, 55], 'moves': [ {}, { "
                                     "'fly_m_s': [0, 0, 2] } ] } }");
    const double falling_m_s = test_story_posture(&test, 0, 1).velocity_m_s.z;
    assert_true(falling_m_s < -5);
    assert_between(test_story_posture(&test, 0, 1.02).velocity_m_s.z - falling_m_s, 0, 0.05);
    assert_between(test_story_posture(&test, 0, 2).velocity_m_s.z, 1.99, 2.01);
    test_story_close(&test);
}

static void runner_over_rough_ground_never_enters_it(void **state) {
    (void)state;
    TestStory test;
    test_story_open(
        &test,
        WORLD(HILLS
              ", { 'type': 'craters' }") "'walker': { 'moves': [ "
                                         "{ 'duration_s': 4, 'walk_m_s': 12, 'turn_deg': 200 }, { "
                                         "'duration_s': 4, 'walk_m_s': 6, 'jump_m_s': 9 }, "
                                         "{ 'duration_s': 2, 'fly_m_s': [30, 0, -900] } ] } }");
    double travelled_m = 0;
    Posture last = test_story_posture(&test, 0, 0);
    for (int n = 1; n <= 400; n++) {
        const Posture now = test_story_posture(&test, 0, n / 40.0);
        assert_true(clearance_m(&test, now.position_m) >= 0.2999);
        travelled_m += apart_m(last, now);
        last = now;
    }
    assert_true(travelled_m > 30);
    test_story_close(&test);
}

static void buried_walker_is_lifted_out(void **state) {
    (void)state;
    TestStory test;
    test_story_open(&test,
                    WORLD("") "'walker': { 'position_m': [0, 0, 20] }, 'edits': [ { 'time_s': 1, "
                              "'type': 'box', 'center_m': [0, 0, 41], 'size_m': [6, 6, 8] } ] }");
    assert_between(test_story_posture(&test, 0, 0.9).position_m.z, 40.29, 40.33);
    assert_between(test_story_posture(&test, 0, 1.5).position_m.z, 45.29, 45.33);
    test_story_close(&test);
}

/* Of a sphere 32 cells in radius: within the grid, across its faces and edges, and beyond it. */
static void circular_orbit_keeps_its_radius_for_100_turns(void **state) {
    (void)state;
    const double radii_m[] = {50, 70, 300};
    for (int i = 0; i < 3; i++) {
        const double period_s = 2 * PRECISE_PI * sqrt(radii_m[i] * radii_m[i] * radii_m[i] / GM);
        TestStory test;
        test_story_open(&test,
                        "{ 'size': 96, 'extent_m': 120, 'layers': [" GLOBE "], "
                        "'tick_s': %.17g, 'particles': [ { 'orbit_m': %g, 'heading_deg': 57 } ] }",
                        period_s / 400, radii_m[i]);
        const Posture first = test_story_posture(&test, 0, 0);
        assert_between(apart_m(first, test_story_posture(&test, 0, period_s / 2)) / radii_m[i],
                       1.99, 2.01);
        for (int n = 1; n <= 270; n++) {
            assert_between(
                vec3d_length(test_story_posture(&test, 0, period_s * (0.5 + 0.37 * n)).position_m) /
                    radii_m[i],
                0.998, 1.002);
        }
        test_story_close(&test);
    }
}

static void thrown_ball_comes_round_and_dropped_one_comes_to_rest(void **state) {
    (void)state;
    TestStory test;
    test_story_open(
        &test,
        WORLD("") "'walker': { 'eye_m': 6, 'heading_deg': 30 }, 'particles': [ { 'time_s': 1 }, "
                  "{ 'throw_m_s': 3, 'bounce': 0.5 } ] }");
    assert_false(test_story_posture(&test, 1, 0.5).is_out);
    const Posture first = test_story_posture(&test, 1, 1);
    const double radius_m = vec3d_length(first.position_m);
    assert_true(vec3d_dot(vec3d_unit(first.velocity_m_s), test.story.eye.forward) > 0.99);
    const double period_s = 2 * PRECISE_PI * sqrt(radius_m * radius_m * radius_m / GM);
    assert_between(apart_m(first, test_story_posture(&test, 1, 1 + period_s)), 0, 1.5);
    const Posture dropped = test_story_posture(&test, 2, 20);
    assert_true(dropped.is_grounded);
    assert_between(vec3d_length(dropped.velocity_m_s), 0, 0);
    test_story_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walker_at_rest_stays_at_rest),
        cmocka_unit_test(slope_holds_or_lets_slide_by_coulombs_law),
        cmocka_unit_test(walker_circles_the_planet_over_its_poles),
        cmocka_unit_test(jump_goes_straight_up_at_a_pole_and_at_the_equator),
        cmocka_unit_test(nothing_tunnels_through_a_thin_wall),
        cmocka_unit_test(flight_goes_on_from_the_speed_of_a_fall),
        cmocka_unit_test(runner_over_rough_ground_never_enters_it),
        cmocka_unit_test(buried_walker_is_lifted_out),
        cmocka_unit_test(circular_orbit_keeps_its_radius_for_100_turns),
        cmocka_unit_test(thrown_ball_comes_round_and_dropped_one_comes_to_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
