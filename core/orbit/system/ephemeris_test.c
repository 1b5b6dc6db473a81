/* Close encounters, merges and volumes, and the faults that other codes have had. */
#include "base/test.h"
#include "orbit/system/system_fixture.h"

static void assert_fails(TestSystem *test, double time, ErrorKind kind, const char *words) {
    Error error = {0};
    assert_false(system_seek(test->system, time, &error));
    assert_int_equal(error.kind, kind);
    assert_contains(error.message, words);
    test_system_close(test);
}

#define TWINS "'G': 1, 'bodies': [{'name': 'a', 'mass': 1%s}, {'name': 'b', 'mass': 1%s}]"

static void coincident_bodies_give_a_result_or_their_names(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, TWINS, "", "");
    assert_fails(&test, 1, ERROR_INPUT, "\"a\" and \"b\" are at one place");

    test_system_open(&test, "'softening': 0.1, " TWINS, "", ", 'velocity': [0.02, 0, 0]");
    assert_between(test_system_body(&test, 1, 0).at.x, 0.009, 0.011);
    assert_between(test_system_energy_drift(&test), 0, 1e-13);
    test_system_close(&test);

    test_system_open(&test, TWINS, ", 'radius': 0.1", ", 'velocity': [2, 0, 0]");
    assert_between(test_system_body(&test, 1, 0).at.x, 1, 1);
    assert_true(test_system_body(&test, 1, 1).radius < 0);
    test_system_close(&test);
}

static void points_that_fall_onto_each_other_are_named(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, "'duration': 1, " TWINS, "", ", 'position': [1, 0, 0]");
    assert_fails(&test, 1, ERROR_RUNNING,
                 "\"a\" and \"b\" come too close to follow at time 0.7853");
}

static void a_state_that_is_not_finite_is_named(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, "'G': 1e90, 'integrator': 'leapfrog', 'step': 1e80, 'bodies': ["
                            "{'name': 'sun', 'mass': 1e90},"
                            "{'name': 'dust', 'position': [1e-80, 0, 0]}]");
    assert_fails(&test, 1e81, ERROR_RUNNING, "\"dust\" has no finite state");
}

static void a_far_body_changes_nothing(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, "'G': 1, 'duration': 7, 'bodies': [{'mass': 1}, {'orbit': {'a': 1}},"
                            "{'mass': 1, 'position': [1e80, 0, 0]}]");
    assert_between(test_distance(test_system_body(&test, 7, 1), vec3d(cos(7), sin(7), 0)), 0,
                   1e-13);
    assert_between(test_system_body(&test, 7, 2).at.x, 1e80, 1e80);
    test_system_close(&test);
}

static void a_nearly_straight_hyperbola_turns_by_its_small_angle(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, "'G': 1, 'duration': 2, 'bodies': [{'mass': 1},"
                            "{'position': [-1e6, 1, 0], 'velocity': [1e6, 0, 0]}]");
    const Orbiter last = test_system_body(&test, 2, 1);
    assert_between(last.velocity.y / last.velocity.x, -2.000001e-12, -1.999999e-12);
    test_system_close(&test);

    /* The other kind, which falls nearly straight in and turns nearly straight back. */
    test_system_open(&test, "'G': 1, 'duration': 1, 'bodies': [{'mass': 1},"
                            "{'position': [1, 0, 0], 'velocity': [-2, 1e-3, 0]}]");
    const Orbiter back = test_system_body(&test, 1, 1);
    assert_true(back.velocity.x > 0);
    assert_between(0.5 * vec3d_dot(back.velocity, back.velocity) - 1 / vec3d_length(back.at),
                   1.0000005 - 1e-8, 1.0000005 + 1e-8);
    test_system_close(&test);
}

static void a_merge_comes_at_the_touch_and_conserves_the_totals(void **state) {
    (void)state;
    const char *const keys[] = {"", "'integrator': 'symplectic', 'step': 0.005,"};
    for (int i = 0; i < 2; i++) {
        TestSystem test;
        test_system_open(&test,
                         "%s 'G': 0.5, 'duration': 2, 'bodies': ["
                         "{'name': 'small', 'mass': 0.5, 'radius': 0.15, 'position': [1, 0, 0],"
                         " 'velocity': [0, 0, 1]},"
                         "{'name': 'large', 'mass': 1.5, 'radius': 0.35, 'velocity': [0, 0, 1]}]",
                         keys[i]);
        const Orbiter kept = test_system_body(&test, 2, 1);
        assert_between(test_distance(kept, vec3d(0.25, 0, 2)), 0, 1e-12);
        assert_between(kept.mass, 2, 2);
        assert_between(pow(kept.radius, 3) - pow(0.15, 3) - pow(0.35, 3), -1e-15, 1e-15);
        assert_between(test_system_energy_drift(&test), 0, 1e-8);
        Impacts impacts = system_impacts_new(test.system);
        const Impact *impact = impacts.kept.items;
        assert_int_equal(impacts.count, 1);
        assert_string_equal(impact->one, "small");
        /* A fall from rest to half the distance. */
        assert_between(impact->time - (0.5 + PRECISE_PI / 4) / sqrt(2), -1e-8, 1e-8);
        assert_between(impact->speed - sqrt(2), -1e-7, 1e-7);
        impacts_free(&impacts);
        test_system_close(&test);
    }
}

static void a_fast_body_does_not_pass_through_another_within_a_step(void **state) {
    (void)state;
    for (int misses = 0; misses < 2; misses++) {
        TestSystem test;
        test_system_open(&test,
                         "'G': 1e-9, 'integrator': 'leapfrog', 'step': 1, 'bodies': ["
                         "{'mass': 1, 'radius': 0.001},"
                         "{'position': [-1.37, %g, 0], 'velocity': [1, 0, 0]}]",
                         misses ? 0.0011 : 0.0005);
        assert_int_equal(test_system_body(&test, 3, 1).radius < 0, !misses);
        test_system_close(&test);
    }
}

#define BAR                                                                                        \
    "{'name': 'bar', 'spin_period': 20000, 'volume': {'kind': 'volume', 'size': 32, 'layers':"     \
    " [{'type': 'box', 'size_m': [3000, 1000, 1000], 'density_kg_m3': 2000}]}}"

static void a_spinning_volume_trades_energy_and_keeps_the_totals(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, "'duration': 1e5, 'bodies': [" BAR
                            ", {'mass': 1e11, 'orbit': {'a': 4000, 'inclination_deg': 140}}]");
    const double gm = 6.6743e-11 * (test.charter.roster.bodies[0].mass + 1e11);
    double least = 4000;
    double most = 4000;
    for (int n = 1; n <= 100; n++) {
        const Orbiter bar = test_system_body(&test, 1000 * n, 0);
        const Orbiter moon = test_system_body(&test, 1000 * n, 1);
        const double a =
            1 / (2 / test_distance(moon, bar.at) - vec3d_chord2(moon.velocity, bar.velocity) / gm);
        least = mind(least, a);
        most = maxd(most, a);
    }
    assert_between(most - least, 40, 1000);
    assert_between(test_system_energy_drift(&test), 0, 1e-4);
    const Totals last = system_totals(test.system);
    assert_between(sqrt(vec3d_chord2(last.angular_momentum, test.first.angular_momentum)) /
                       last.angular_size,
                   0, 1e-10);
    test_system_close(&test);
}

static void a_body_meets_a_volume_at_its_real_surface(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, "'duration': 100, 'bodies': [" BAR
                            ", {'position': [2000, 0, 0], 'velocity': [-100, 0, 0]}"
                            ", {'position': [0, 0, 2000], 'velocity': [0, 0, -100]}]");
    assert_between(test_system_body(&test, 100, 1).at.x, 1490, 1510);
    assert_between(test_system_body(&test, 100, 2).at.z, 490, 510);
    test_system_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coincident_bodies_give_a_result_or_their_names),
        cmocka_unit_test(points_that_fall_onto_each_other_are_named),
        cmocka_unit_test(a_state_that_is_not_finite_is_named),
        cmocka_unit_test(a_far_body_changes_nothing),
        cmocka_unit_test(a_nearly_straight_hyperbola_turns_by_its_small_angle),
        cmocka_unit_test(a_merge_comes_at_the_touch_and_conserves_the_totals),
        cmocka_unit_test(a_fast_body_does_not_pass_through_another_within_a_step),
        cmocka_unit_test(a_spinning_volume_trades_energy_and_keeps_the_totals),
        cmocka_unit_test(a_body_meets_a_volume_at_its_real_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
