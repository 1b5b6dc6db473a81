/* The device's massless bodies, against the same bodies on the host. */
#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "orbit/system/swarm.h"
#include "orbit/system/system_fixture.h"

#include <stdlib.h>

enum { COUNT = 150 };

/* A list's entries for so many bodies, more than the host takes, on orbits of all shapes. */
static char *dust_new(double least_a, double most_e) {
    char *text = text_new("%s", "");
    for (int i = 0; i < COUNT; i++) {
        char *longer = text_new("%s, {'orbit': {'a': %g, 'e': %g, 'inclination_deg': %d,"
                                " 'node_deg': %d, 'mean_anomaly_deg': %d}}",
                                text, least_a * (1 + i * 0.004), most_e * (i * 37 % 100) / 99,
                                i * 7 % 180, i * 53 % 360, 120 + i * 91 % 120);
        free(text);
        text = longer;
    }
    return text;
}

typedef struct {
    Orbiter bodies[COUNT + 2];
    Impacts impacts;
} Outcome;

static void outcome_find(Outcome *outcome, const char *keys, const char *pullers, const char *dust,
                         double time, bool is_hosted) {
    TestSystem test;
    test_system_open(&test, "%s 'duration': %g, 'bodies': [%s%s]", keys, time, pullers, dust);
    assert_int_equal(test.charter.regime.swarm_count == 0, is_hosted);
    test_system_body(&test, time, 0);
    system_read(test.system, 0, test.charter.roster.count, outcome->bodies);
    outcome->impacts = system_impacts_new(test.system);
    test_system_close(&test);
}

static Outcome host, device;

/* Returns the farthest apart of those that are left on both. */
static double outcomes_compare(int count, int most_disputed) {
    double worst = 0;
    int disputed = 0;
    for (int i = 0; i < count; i++) {
        const int gone = orbiter_is_gone(&host.bodies[i]) + orbiter_is_gone(&device.bodies[i]);
        disputed += gone == 1;
        worst = maxd(gone ? 0 : test_distance(host.bodies[i], device.bodies[i].at), worst);
    }
    assert_between(disputed, 0, most_disputed);
    impacts_free(&host.impacts);
    impacts_free(&device.impacts);
    return worst;
}

#define PAIR "{'mass': 1, 'radius': %g}, {'mass': 0.003, 'orbit': {'a': 1.2, 'e': 0.1}}"

static void each_body_takes_the_steps_that_it_needs(void **state) {
    (void)state;
    char *dust = dust_new(1, 0.99);
    char *pair = text_new(PAIR, 0.0);
    outcome_find(&host, "'G': 1, 'integrator': 'radau',", pair, dust, 9, true);
    outcome_find(&device, "'G': 1,", pair, dust, 9, false);
    assert_between(outcomes_compare(COUNT + 2, 0), 1e-16, 1e-6);
    free(pair);
    free(dust);
}

static void fixed_steps_have_their_order(void **state) {
    (void)state;
    char *dust = dust_new(2, 0.1);
    char *pair = text_new(PAIR, 0.0);
    double misses[2];
    for (int i = 0; i < 2; i++) {
        outcome_find(&host, "'G': 1, 'integrator': 'radau',", pair, dust, 4, true);
        outcome_find(&device,
                     i ? "'G': 1, 'integrator': 'leapfrog', 'step': 0.01,"
                       : "'G': 1, 'integrator': 'leapfrog', 'step': 0.02,",
                     pair, dust, 4, false);
        misses[i] = outcomes_compare(COUNT + 2, 0);
    }
    assert_between(misses[0] / misses[1], 3.9, 4.1);
    free(pair);
    free(dust);
}

static void those_that_touch_are_taken_in_at_that_time(void **state) {
    (void)state;
    char *dust = dust_new(1, 0.99);
    char *pair = text_new(PAIR, 0.25);
    outcome_find(&host, "'G': 1, 'integrator': 'radau',", pair, dust, 9, true);
    outcome_find(&device, "'G': 1,", pair, dust, 9, false);
    assert_between(host.impacts.count, 15, 50);
    assert_int_equal(device.impacts.count, host.impacts.count);
    for (int i = 0; i < host.impacts.count; i++) {
        const Impact *exact = (const Impact *)host.impacts.kept.items + i;
        const Impact *found = (const Impact *)device.impacts.kept.items + i;
        assert_string_equal(found->one, exact->one);
        assert_between(found->time - exact->time, -1e-4, 1e-4);
        assert_between(found->speed / exact->speed, 0.999, 1.001);
    }
    assert_between(outcomes_compare(COUNT + 2, 0), 0, 1e-6);
    free(pair);
    free(dust);
}

static void a_spinning_volume_pulls_as_on_the_host(void **state) {
    (void)state;
    const char *bar = "{'spin_period': 20000, 'spin_axis': [1, 0, 2], 'volume': {'kind': 'volume',"
                      " 'size': 16, 'layers': [{'type': 'box', 'size_m': [3000, 1000, 1000]}]}}";
    char *dust = dust_new(2500, 0.9);
    outcome_find(&host, "'integrator': 'radau',", bar, dust, 2e4, true);
    outcome_find(&device, "", bar, dust, 2e4, false);
    assert_between(host.impacts.count, 3, 60);
    assert_between(outcomes_compare(COUNT + 1, 8), 0, 2);
    free(dust);
}

static void a_state_does_not_depend_on_the_times_sought_before(void **state) {
    (void)state;
    char *dust = dust_new(1, 0.9);
    TestSystem test;
    test_system_open(&test, "'G': 1, 'duration': 9, 'bodies': [" PAIR "%s]", 0.25, dust);
    test_system_body(&test, 5.4321, 0);
    system_read(test.system, 0, COUNT + 2, host.bodies);
    for (int n = 0; n < 18; n++) {
        test_system_body(&test, 0.3 * n, 0);
    }
    test_system_body(&test, 5.4321, 0);
    device_download(test.device, device.bodies, system_bodies(test.system), sizeof device.bodies);
    assert_memory_equal(host.bodies, device.bodies, sizeof host.bodies);
    Error error;
    for (int n = 1; n <= 18; n++) {
        assert_ok(system_skim(test.system, mind(0.31 * n, 5.4321), &error), error);
    }
    system_read(test.system, 0, COUNT + 2, device.bodies);
    assert_memory_equal(host.bodies, device.bodies, sizeof host.bodies);
    test_system_close(&test);
    free(dust);
}

/* With `most_steps` 0, as many as it would take anyway. */
static void swarm_fly(Outcome *outcome, const Charter *charter, int most_steps) {
    const double time = 2.345;
    Error error;
    Device *own = test_device_open((size_t)1 << 21);
    Flesh *fleshes = memory_new((size_t)charter->roster.cohort_count, sizeof *fleshes);
    Ephemeris ephemeris = ephemeris_new(charter, fleshes, NULL);
    Swarm swarm = swarm_new(own, &ephemeris);
    swarm.launch.most_steps = most_steps ? most_steps : swarm.launch.most_steps;
    assert_ok(swarm_approach(&swarm, time, &error), error);
    swarm_show(&swarm, time);
    device_download(own, outcome->bodies, swarm.shown, sizeof outcome->bodies);
    swarm_free(&swarm);
    ephemeris_free(&ephemeris);
    free(fleshes);
    test_device_close(own);
}

static void a_state_does_not_depend_on_where_launches_halt(void **state) {
    (void)state;
    char *dust = dust_new(1, 0.99);
    TestSystem test;
    test_system_open(&test, "'G': 1, 'duration': 9, 'bodies': [" PAIR "%s]", 0.25, dust);
    swarm_fly(&host, &test.charter, 0);
    for (int most_steps = 1; most_steps < 20; most_steps += 13) {
        swarm_fly(&device, &test.charter, most_steps);
        assert_memory_equal(host.bodies, device.bodies, sizeof host.bodies);
    }
    test_system_close(&test);
    free(dust);
}

static void a_state_that_is_not_finite_is_named(void **state) {
    (void)state;
    char *dust = dust_new(1e60, 0);
    TestSystem test;
    test_system_open(&test,
                     "'G': 1e90, 'integrator': 'leapfrog', 'step': 1e-10, 'bodies': [{'mass': 1e90}"
                     "%s, {'name': 'last', 'position': [1e-80, 0, 0]}]",
                     dust);
    Error error;
    assert_false(system_seek(test.system, 1e-9, &error));
    assert_contains(error.message, "\"last\" has no finite state");
    test_system_close(&test);
    free(dust);
}

static void one_that_meets_a_point_is_named(void **state) {
    (void)state;
    char *dust = dust_new(2, 0);
    for (int x = 0; x < 2; x++) {
        TestSystem test;
        test_system_open(
            &test, "'G': 1, 'bodies': [{'mass': 1}%s, {'name': 'last', 'position': [%d, 0, 0]}]",
            dust, x);
        Error error;
        assert_false(system_seek(test.system, 2, &error));
        assert_contains(error.message, "\"last\" comes too close");
        test_system_close(&test);
    }
    free(dust);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_body_takes_the_steps_that_it_needs),
        cmocka_unit_test(fixed_steps_have_their_order),
        cmocka_unit_test(those_that_touch_are_taken_in_at_that_time),
        cmocka_unit_test(a_spinning_volume_pulls_as_on_the_host),
        cmocka_unit_test(a_state_does_not_depend_on_the_times_sought_before),
        cmocka_unit_test(a_state_does_not_depend_on_where_launches_halt),
        cmocka_unit_test(a_state_that_is_not_finite_is_named),
        cmocka_unit_test(one_that_meets_a_point_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
