/* Orbits, burns and seeking. */
#include "base/test.h"
#include "orbit/ships/fleet_fixture.h"

static const double LOW_M = 6778137, HIGH_M = 42164000;

static double period_of(double a) {
    return 2 * PRECISE_PI * sqrt(a * a * a / TEST_EARTH_GM);
}

static void an_eccentric_orbit_closes(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test, TEST_EARTH ", 'ships': [{'parts': [{'mass': 5}], 'orbit': {'a': 7e8, "
                                      "'e': 0.99, 'inclination_deg': 30}}]");
    const Vec3d start = test_fleet_at(&test, 0).ships->at;
    assert_between(test_apart(test_fleet_at(&test, 3 * period_of(7e8)).ships->at, start), 0, 1);
    test_fleet_close(&test);
}

static void two_burns_make_a_hohmann_transfer(void **state) {
    (void)state;
    const double a = 0.5 * (LOW_M + HIGH_M);
    const double first = sqrt(TEST_EARTH_GM / LOW_M) * (sqrt(HIGH_M / a) - 1);
    const double second = sqrt(TEST_EARTH_GM / HIGH_M) * (1 - sqrt(LOW_M / a));
    const double arrival = 100.3 + 0.5 * period_of(a);
    for (int duration = 0; duration <= 10; duration += 10) {
        TestFleet test;
        test_fleet_open(&test,
                        TEST_EARTH
                        ", 'ships': [{'parts': [{'mass': 900}], 'orbit': {'a': %.17g}, 'burns': ["
                        "{'start': %.17g, 'duration': %d, 'delta_v': %.17g, 'toward': 'prograde'},"
                        "{'start': %.17g, 'delta_v': %.17g, 'toward': 'prograde'}]}]",
                        LOW_M, 100.3 - 0.5 * duration, duration, first, arrival, second);
        const double allowed = duration ? 1e-4 : 1e-10;
        for (int quarter = 0; quarter < 4; quarter++) {
            const Vec3d at = test_fleet_at(&test, arrival + quarter * 21000).ships->at;
            assert_between(vec3d_length(at) / HIGH_M - 1, -allowed, allowed);
        }
        test_fleet_close(&test);
    }
}

static void a_burn_gives_its_impulse_whatever_the_tick(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test,
                    "'tick': 7, 'ships': [{'attitude_deg': [0, 90, 0], 'parts': [{'mass': 3},"
                    "{'name': 'aft', 'mass': 1, 'position': [0, 0, -2]}], 'burns': ["
                    "{'start': 1.3, 'duration': 0.77, 'force': 8},"
                    "{'start': 20, 'duration': 3.3, 'torque': 2}]}]");
    const FleetState lit = test_fleet_at(&test, 1.5);
    assert_between(test_apart(lit.parts[1].thrust, vec3d(8, 0, 0)), 0, 1e-12);
    const PartState ship = *test_fleet_at(&test, 10).ships;
    assert_between(test_apart(ship.velocity, vec3d(2 * 0.77, 0, 0)), 0, 1e-12);
    assert_between(test_apart(ship.at, vec3d(2 * 0.77 * (10 - 1.3 - 0.385), 0, 0)), 0, 1e-12);
    assert_true(vec3d_length(ship.thrust) == 0);
    assert_between(test_apart(test_fleet_totals(&test, 40).angular_momentum, vec3d(6.6, 0, 0)), 0,
                   1e-11);
    test_fleet_close(&test);
}

static void a_force_off_the_centre_turns_the_ship(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test, "'ships': [{'parts': [{'mass': 1, 'position': [-2, 0, 0]}, {'name': "
                           "'jet', 'mass': 1, 'position': [2, 0, 0]}], 'burns': [{'part': 'jet', "
                           "'duration': 5, 'force': 1, 'direction': [0, 1, 0]}, {'start': 9, "
                           "'duration': 2, 'spin_deg': -10}]}]");
    const double spin = 2 * 5 / (8 + 2 / 6.0);
    assert_between(test_fleet_at(&test, 8).ships->spin.z - spin, -1e-12, 1e-12);
    assert_between(test_fleet_at(&test, 12).ships->spin.z - spin + 10 * PRECISE_DEGREE, -1e-12,
                   1e-12);
    test_fleet_close(&test);
}

static void a_small_ship_far_out_keeps_its_shape_and_its_orbit(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(
        &test, "'bodies': [{'name': 'earth', 'mass': 3.986004418e14, 'position': [1.5e11, 0, 0]"
               "}, {'mass': 1.32712440018e20}], 'ships': [{'around': "
               "'earth', 'orbit': {'a': 7e6}, 'spin_deg': [0, 0, 3], 'parts': [{'name': 'a', "
               "'mass': 1, 'shape': 'sphere', 'radius': 0.01}, {'name': 'b', 'mass': 1, 'shape': "
               "'sphere', 'radius': 0.01, 'position': [0.1, 0, 0]}], 'links': [{'from': 'a', 'to': "
               "'b', 'breaking_load': 2e-4}]}]");
    const double time = period_of(7e6);
    const FleetState now = test_fleet_at(&test, time);
    assert_between(test_apart(now.ships->at, test_fleet_body(&test, 0, time).at), 7e6 - 5, 7e6 + 5);
    assert_between(now.ships->spin.z / PRECISE_DEGREE, 2.99, 3.01);
    /* It bears 1.4e-4, and one rounding of its place would load it with as much again. */
    assert_int_equal(test.impacts.count, 0);
    test_fleet_close(&test);
}

static void a_long_coast_takes_few_steps(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test, "'bodies': [{'mass': 1.3e20}], 'ships': [{'orbit': {'a': 1.5e11}, "
                           "'spin_deg': [1, 0, 30], 'parts': [{'mass': 5, 'shape': 'cylinder'}]}]");
    assert_between(fleet_tick(test.fleet), 5e4, 2e5);
    assert_between(vec3d_length(test_fleet_at(&test, 3e8).ships->spin) / PRECISE_DEGREE, 30, 30.02);
    assert_in_range(test.asked_count, 2, 100);
    test_fleet_close(&test);
}

static const char BUSY[] =
    TEST_EARTH ", 'ships': [{'name': 'hub', 'orbit': {'a': 7e6}, 'spin_deg': [1, 2, 9], 'parts': "
               "[{'name': 'a', 'mass': 50}, {'name': 'b', 'mass': 9, 'position': [3, 0, 0]}], "
               "'links': [{'from': 'a', 'to': 'b', 'stiffness': 40, 'breaking_load': 30}]},"
               "{'name': 'ram', 'beside': 'hub', 'position': [0, 0, -9], 'parts': [{'mass': 40, "
               "'size': [9, 9, 1]}], 'burns': [{'start': 3.3, 'duration': 1, 'delta_v': 2}]}], "
               "'ropes': [{'from': 'hub', 'length': 12, 'to_at': [0, 0, 1], 'breeze': 0.01}]";

static void a_state_does_not_depend_on_what_was_sought(void **state) {
    (void)state;
    TestFleet straight;
    TestFleet halting;
    test_fleet_open(&straight, "%s", BUSY);
    test_fleet_open(&halting, "%s", BUSY);
    test_fleet_at(&halting, 30);
    halting.asked_time = 0;
    impacts_free(&halting.impacts);
    fleet_restart(halting.fleet);
    for (int i = 0; i < 200; i++) {
        test_fleet_at(&halting, 0.0997 * i);
    }
    const FleetState one = test_fleet_at(&straight, 20.01);
    const FleetState other = test_fleet_at(&halting, 20.01);
    assert_memory_equal(one.parts, other.parts, 3 * sizeof *one.parts);
    assert_memory_equal(&one.knots[16].at, &other.knots[16].at, sizeof(Vec3d));
    assert_true(test_fleet_impact_count(&straight, IMPACT_HIT) > 0);
    assert_int_equal(straight.impacts.count, halting.impacts.count);
    test_fleet_close(&halting);
    test_fleet_close(&straight);
}

static void assert_seek_fails(const char *text, double time, ErrorKind kind, const char *part) {
    TestFleet test;
    test_fleet_open(&test, "%s", text);
    assert_non_null(test.fleet);
    assert_false(fleet_seek(test.fleet, time, &test.error));
    assert_contains(test.error.message, part);
    assert_int_equal(test.error.kind, kind);
    test_fleet_close(&test);
}

static void a_state_that_is_not_finite_names_its_part(void **state) {
    (void)state;
    assert_seek_fails("'ships': [{'name': 'calm', 'parts': [{'mass': 1}]}, {'name': 'wild', "
                      "'position': [9, 0, 0], 'velocity': [1e90, 0, 0], 'parts': [{'name': 'bolt', "
                      "'mass': 1}]}]",
                      1e90, ERROR_RUNNING, "\"wild/bolt\" has no finite state");
}

static void what_cannot_be_followed_is_refused(void **state) {
    (void)state;
    assert_seek_fails(TEST_EARTH ", 'ships': [{'orbit': {'a': 7e6}, 'parts': [{'mass': 1}]}]", 1e12,
                      ERROR_INPUT, "steps away");
    assert_seek_fails("'bodies': [{'mass': 1}], 'ships': [{'parts': [{'mass': 1}]}]", 1,
                      ERROR_INPUT, "centre of a body");
    assert_seek_fails("'bodies': [{'mass': 1}], 'ships': [{'position': [9, 0, 0], 'parts': "
                      "[{'mass': 1, 'shape': 'sphere', 'radius': 1e-30}]}]",
                      40, ERROR_RUNNING, "\"ship-1/part-1\" needs steps");
    assert_seek_fails(
        "'ships': [{'parts': [{'mass': 1}], 'burns': [{'force': 1e60, 'duration': 1}]}]", 1,
        ERROR_RUNNING, "will not bring them to 1");
    assert_seek_fails(TEST_EARTH ", 'ships': [{'position': [6e6, 0, 0], 'parts': [{'mass': 1}]}]",
                      1, ERROR_INPUT, "starts inside \"earth\"");
    assert_seek_fails("'ships': [{'parts': [{'mass': 1}]}, {'position': [9, 0, 0], 'parts': "
                      "[{'mass': 1}]}], 'ropes': [{'from': 'ship-1', 'to': 'ship-2', 'length': 8}]",
                      1, ERROR_INPUT, "start 9 apart");
}

static void a_plan_has_room_to_fetch_ground_beside_what_came_later(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test, "'G': 6.6743e-11, 'bodies': [{'planet': {'radius_m': 1e6, 'layers': "
                           "[{'type': 'noise'}]}}], "
                           "'ships': [{'position': [2e6, 0, 0], 'parts': [{'mass': 1}]}]");
    Device *planner = device_open_planner();
    Embodiment planned;
    embodiment_begin(&planned, planner, test.roster.cohorts->guise);
    const Embodiment *embodiments[] = {&planned};
    Surroundings surroundings = test.surroundings;
    surroundings.embodiments = embodiments;
    Fleet *fleet = fleet_begin(planner, &test.armada, &surroundings, (double)NAN, &test.impacts);
    DEVICE_NEW(planner, float, 1 << 28);
    const size_t before = device_record(planner).used.peak_bytes;
    assert_ok(fleet_seek(fleet, 1e-6, &test.error), test.error);
    assert_true(device_record(planner).used.peak_bytes > before);
    fleet_end(fleet);
    embodiment_end(&planned);
    device_close(planner);
    test_fleet_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_eccentric_orbit_closes),
        cmocka_unit_test(two_burns_make_a_hohmann_transfer),
        cmocka_unit_test(a_burn_gives_its_impulse_whatever_the_tick),
        cmocka_unit_test(a_force_off_the_centre_turns_the_ship),
        cmocka_unit_test(a_small_ship_far_out_keeps_its_shape_and_its_orbit),
        cmocka_unit_test(a_long_coast_takes_few_steps),
        cmocka_unit_test(a_state_does_not_depend_on_what_was_sought),
        cmocka_unit_test(a_state_that_is_not_finite_names_its_part),
        cmocka_unit_test(what_cannot_be_followed_is_refused),
        cmocka_unit_test(a_plan_has_room_to_fetch_ground_beside_what_came_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
