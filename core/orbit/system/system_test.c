/* Known answers of celestial mechanics, and the orders of the integrators. */
#include "base/test.h"
#include "orbit/system/system_fixture.h"

#define FIGURE_EIGHT                                                                               \
    "'G': 1, 'duration': 6.32591398, 'bodies': ["                                                  \
    "{'mass': 1, 'position': [0.97000436, -0.24308753, 0],"                                        \
    " 'velocity': [0.466203685, 0.43236573, 0]},"                                                  \
    "{'mass': 1, 'position': [-0.97000436, 0.24308753, 0],"                                        \
    " 'velocity': [0.466203685, 0.43236573, 0]},"                                                  \
    "{'mass': 1, 'velocity': [-0.93240737, -0.86473146, 0]}]"

/* For an eccentricity. Its period is 2π, and it starts at its farthest. */
#define KEPLER                                                                                     \
    "'G': 1, 'duration': 6.283185307179586, 'bodies': [{'mass': 1},"                               \
    "{'orbit': {'a': 1, 'e': %g, 'mean_anomaly_deg': 180}}]"

static void the_figure_eight_closes(void **state) {
    (void)state;
    const char *const integrators[] = {"auto", "symplectic", "radau"};
    for (int i = 0; i < 3; i++) {
        TestSystem test;
        test_system_open(&test, "'integrator': '%s', " FIGURE_EIGHT, integrators[i]);
        assert_between(test.first.kinetic + test.first.potential, -1.287141993, -1.287141991);
        assert_true(test_distance(test_system_body(&test, 2, 2), vec3d(0, 0, 0)) > 0.5);
        for (int body = 0; body < 3; body++) {
            const Orbiter first = test.charter.roster.bodies[body];
            const Orbiter last = test_system_body(&test, 6.32591398, body);
            assert_between(test_distance(last, first.at), 0, 1e-6);
            assert_between(sqrt(vec3d_chord2(last.velocity, first.velocity)), 0, 1e-6);
        }
        test_system_close(&test);
    }
}

static void jupiter_and_saturn_stand_where_they_should(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, "'extends': 'outer-planets', 'duration': 365250");
    assert_between(test.first.kinetic + test.first.potential, -3.217748287e-8, -3.217748285e-8);
    assert_between(
        test_distance(test_system_body(&test, 1e4, 1), vec3d(-5.0120516, 2.0060732, -0.0161183)), 0,
        3e-7);
    assert_between(
        test_distance(test_system_body(&test, 1e4, 2), vec3d(8.9631371, 2.7602352, -0.1340704)), 0,
        3e-7);
    test_system_body(&test, 365250, 0);
    assert_between(test_system_energy_drift(&test), 0, 1e-14);
    const Totals last = system_totals(test.system);
    assert_between(sqrt(vec3d_chord2(last.momentum, test.first.momentum)) / last.momentum_size, 0,
                   1e-14);
    assert_between(sqrt(vec3d_chord2(last.angular_momentum, test.first.angular_momentum)) /
                       last.angular_size,
                   0, 1e-14);
    test_system_close(&test);
}

static double kepler_miss(const char *keys, double e) {
    TestSystem test;
    test_system_open(&test, "%s" KEPLER, keys, e);
    const double miss =
        test_distance(test_system_body(&test, 2 * PRECISE_PI, 1), test.charter.roster.bodies[1].at);
    test_system_close(&test);
    return miss;
}

static void a_very_eccentric_orbit_returns_to_its_start(void **state) {
    (void)state;
    assert_between(kepler_miss("", 0.99), 0, 1e-12);
    assert_between(kepler_miss("'step': 0.01,", 0.99), 0, 1e-12);
    assert_between(kepler_miss("", 0.999999), 0, 1e-9);
    assert_between(kepler_miss("'integrator': 'symplectic',", 0.99), 0, 1e-7);
}

static void each_integrator_has_its_order(void **state) {
    (void)state;
    assert_between(kepler_miss("'integrator': 'leapfrog', 'step': 0.01,", 0.5) /
                       kepler_miss("'integrator': 'leapfrog', 'step': 0.005,", 0.5),
                   3.9, 4.1);
    assert_between(kepler_miss("'integrator': 'symplectic', 'step': 0.0625,", 0.5) /
                       kepler_miss("'integrator': 'symplectic', 'step': 0.03125,", 0.5),
                   200, 320);
    assert_between(kepler_miss("'tolerance': 1e-6,", 0.5), 1e-13, 1e-10);
}

static void a_symplectic_error_in_energy_stays_bounded(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test,
                     "'G': 1, 'integrator': 'leapfrog', 'step': 0.05, 'duration': 7000,"
                     "'bodies': [{'mass': 0.5}, {'mass': 0.5, 'orbit': {'a': 1, 'e': 0.5}}]");
    double early = 0;
    double late = 0;
    for (int n = 1; n <= 7000; n++) {
        test_system_body(&test, n, 0);
        double *worst = n <= 100 ? &early : &late;
        *worst = maxd(*worst, test_system_energy_drift(&test));
    }
    assert_between(late / early, 0.9, 1.1);
    test_system_close(&test);
}

static void times_within_a_hop_are_as_good_as_its_ends(void **state) {
    (void)state;
    const struct {
        const char *integrator;
        double miss;
    } cases[] = {{"radau", 1e-13}, {"symplectic", 1e-7}};
    for (int i = 0; i < 2; i++) {
        TestSystem test;
        test_system_open(&test, "'integrator': '%s', " KEPLER, cases[i].integrator, 0.0);
        for (int n = 1; n < 200; n++) {
            const double time = 0.0313 * n;
            const Orbiter body = test_system_body(&test, time, 1);
            assert_between(test_distance(body, vec3d(-cos(time), -sin(time), 0)), 0, cases[i].miss);
            assert_between(sqrt(vec3d_chord2(body.velocity, vec3d(sin(time), -cos(time), 0))), 0,
                           30 * cases[i].miss);
        }
        test_system_close(&test);
    }
}

static void the_totals_of_a_step_are_free_of_interpolation(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, FIGURE_EIGHT);
    const double energy = test.first.kinetic + test.first.potential;
    for (int n = 1; n < 60; n++) {
        test_system_body(&test, 0.1 * n, 0);
        const Totals totals = system_step_totals(test.system);
        assert_between(0.1 * n - system_step_time(test.system), 0, 0.2);
        assert_between(totals.kinetic + totals.potential - energy, -3e-15, 3e-15);
    }
    test_system_close(&test);
}

/* The farthest that a body which starts near L4 gets from it in 100 orbits. */
static double trojan_stray(double mu) {
    const double x = 0.5 - mu + 1e-4;
    const double y = sqrt(3) / 2;
    TestSystem test;
    test_system_open(&test,
                     "'G': 1, 'duration': 629, 'softening': 1e-4, 'bodies': ["
                     "{'mass': %.17g, 'position': [%.17g, 0, 0], 'velocity': [0, %.17g, 0]},"
                     "{'mass': %.17g, 'position': [%.17g, 0, 0], 'velocity': [0, %.17g, 0]},"
                     "{'position': [%.17g, %.17g, 0], 'velocity': [%.17g, %.17g, 0]}]",
                     1 - mu, -mu, -mu, mu, 1 - mu, 1 - mu, x, y, -y, x);
    double farthest = 0;
    for (int time = 1; time <= 629; time++) {
        const Vec3d point = {(0.5 - mu) * cos(time) - y * sin(time),
                             (0.5 - mu) * sin(time) + y * cos(time), 0};
        farthest = maxd(farthest, test_distance(test_system_body(&test, time, 2), point));
    }
    test_system_close(&test);
    return farthest;
}

static void l4_holds_only_below_the_critical_mass(void **state) {
    (void)state;
    assert_between(trojan_stray(0.03), 1e-4, 0.005);
    assert_true(trojan_stray(0.05) > 1);
}

static void a_state_does_not_depend_on_the_times_sought_before(void **state) {
    (void)state;
    const char *const keys[] = {"", "'integrator': 'leapfrog',", "'gravity': 'tree',"};
    for (int i = 0; i < 3; i++) {
        TestSystem test;
        test_system_open(&test, "%s" FIGURE_EIGHT, keys[i]);
        const Orbiter alone = test_system_body(&test, 1.2345, 0);
        for (int n = 0; n < 12; n++) {
            test_system_body(&test, 0.1 * n, 0);
        }
        const Orbiter after = test_system_body(&test, 1.2345, 0);
        assert_memory_equal(&alone, &after, sizeof alone);
        assert_true(test_distance(alone, test.charter.roster.bodies[0].at) > 0.5);
        test_system_close(&test);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_figure_eight_closes),
        cmocka_unit_test(jupiter_and_saturn_stand_where_they_should),
        cmocka_unit_test(a_very_eccentric_orbit_returns_to_its_start),
        cmocka_unit_test(each_integrator_has_its_order),
        cmocka_unit_test(a_symplectic_error_in_energy_stays_bounded),
        cmocka_unit_test(times_within_a_hop_are_as_good_as_its_ends),
        cmocka_unit_test(the_totals_of_a_step_are_free_of_interpolation),
        cmocka_unit_test(l4_holds_only_below_the_critical_mass),
        cmocka_unit_test(a_state_does_not_depend_on_the_times_sought_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
