/* Bodies with steps of their own, against Kepler and against radau. */
#include "base/test.h"
#include "orbit/system/system_fixture.h"

#define HERMITE "'G': 1, 'integrator': 'hermite', "
#define CLUSTER "'G': 1, 'bodies': [{'type': 'plummer', 'count': 260, 'radius': %g}]"

static double kepler_miss(double tolerance) {
    TestSystem test;
    test_system_open(&test,
                     HERMITE "'tolerance': %g, 'bodies': [{'mass': 1},"
                             "{'orbit': {'a': 1, 'e': 0.99, 'mean_anomaly_deg': 180}}]",
                     tolerance);
    const double miss =
        test_distance(test_system_body(&test, 2 * PRECISE_PI, 1), test.charter.roster.bodies[1].at);
    test_system_close(&test);
    return miss;
}

static void half_the_step_gains_six_orders(void **state) {
    (void)state;
    assert_between(kepler_miss(1e-9), 0, 3e-6);
    assert_between(kepler_miss(1e-9) / kepler_miss(1e-9 / 128), 50, 300);
}

static void a_cluster_without_softening_is_accurate_by_default(void **state) {
    (void)state;
    TestSystem test;
    TestSystem exact;
    test_system_open(&test, CLUSTER, 0.0);
    test_system_open(&exact, "'integrator': 'radau', " CLUSTER, 0.0);
    assert_int_equal(test.charter.regime.laws.integrator, INTEGRATOR_HERMITE);
    for (int body = 0; body < 260; body++) {
        assert_between(test_distance(test_system_body(&test, 0.13, body),
                                     test_system_body(&exact, 0.13, body).at),
                       0, 1e-8);
    }
    test_system_body(&test, 1.3, 0);
    assert_between(test_system_energy_drift(&test), 0, 1e-8);
    test_system_close(&exact);
    test_system_close(&test);
}

static void merges_keep_the_totals_whichever_times_are_sought(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, CLUSTER, 0.05);
    Orbiter alone[260];
    Orbiter after[260];
    test_system_body(&test, 1.3, 0);
    system_read(test.system, 0, 260, alone);
    for (int n = 0; n <= 13; n++) {
        test_system_body(&test, n / 10.0, 0);
    }
    device_download(test.device, after, system_bodies(test.system), sizeof after);
    assert_memory_equal(alone, after, sizeof alone);
    double mass = 0;
    int gone = 0;
    for (int body = 0; body < 260; body++) {
        mass += after[body].mass;
        gone += orbiter_is_gone(&after[body]);
    }
    Impacts impacts = system_impacts_new(test.system);
    assert_int_equal(impacts.count, gone);
    assert_between(gone, 30, 200);
    assert_between(mass, 1 - 1e-14, 1 + 1e-14);
    assert_between(test_system_energy_drift(&test), 0, 1e-6);
    assert_between(vec3d_length(system_totals(test.system).momentum), 0, 1e-6);
    impacts_free(&impacts);
    test_system_close(&test);
}

static void a_fast_body_without_mass_is_taken_in_only_if_it_hits(void **state) {
    (void)state;
    for (int misses = 0; misses < 2; misses++) {
        TestSystem test;
        test_system_open(&test,
                         HERMITE "'bodies': [{'mass': 1e-9, 'radius': 0.001},"
                                 "{'position': [-1.37, %g, 0], 'velocity': [1, 0, 0]}]",
                         misses ? 0.00101 : 0.00099);
        assert_int_equal(test_system_body(&test, 3, 1).radius < 0, !misses);
        test_system_close(&test);
    }
}

static void points_that_meet_are_named(void **state) {
    (void)state;
    const char *const words[] = {"\"a\" and \"b\" are at one place",
                                 "\"a\" and \"b\" come too close to follow at time 0.785"};
    for (int apart = 0; apart < 2; apart++) {
        TestSystem test;
        test_system_open(&test,
                         HERMITE "'bodies': [{'position': [0, 99, 0]}, {'name': 'a', 'mass': 1},"
                                 "{'name': 'b', 'mass': 1, 'position': [%d, 0, 0]}]",
                         apart);
        Error error;
        assert_false(system_seek(test.system, 1, &error));
        assert_contains(error.message, words[apart]);
        test_system_close(&test);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_the_step_gains_six_orders),
        cmocka_unit_test(a_cluster_without_softening_is_accurate_by_default),
        cmocka_unit_test(merges_keep_the_totals_whichever_times_are_sought),
        cmocka_unit_test(a_fast_body_without_mass_is_taken_in_only_if_it_hits),
        cmocka_unit_test(points_that_meet_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
