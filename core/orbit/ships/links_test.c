/* What links hold, what tides do to them, and when they break. */
#include "base/test.h"
#include "orbit/ships/fleet_fixture.h"

static const double RADIUS_M = 6778137, ORBIT_S = 5553.6, LIBRATION_S = 3206.4;

/* Two balls of 100 kg, 100 m apart. */
static void dumbbell_open(TestFleet *test, const char *attitude, const char *link) {
    test_fleet_open(test,
                    TEST_EARTH ", 'ships': [{'orbit': {'a': %.17g}, 'frame': 'orbit', "
                               "'turn_with_orbit': true, 'attitude_deg': [%s], 'parts': [{'name': "
                               "'low', 'mass': 100, 'shape': 'sphere', 'radius': 0.1}, {'name': "
                               "'high', 'mass': 100, 'shape': 'sphere', 'radius': 0.1, 'position': "
                               "[100, 0, 0]}], 'links': [{'from': 'low', 'to': 'high' %s}]}]",
                    RADIUS_M, attitude, link);
}

/* From the vertical, about the orbit's normal. */
static double pitch_at(TestFleet *test, double time) {
    const FleetState state = test_fleet_at(test, time);
    const Vec3d along = vec3d_sub(state.parts[1].at, state.parts[0].at);
    return precise_atan2(vec3d_cross(state.ships->at, along).z, vec3d_dot(state.ships->at, along));
}

static double roll_at(TestFleet *test, double time) {
    const FleetState state = test_fleet_at(test, time);
    return (state.parts[0].at.z - state.parts[1].at.z) / 100;
}

/* It starts at its greatest. */
static double period_measure(TestFleet *test, double (*angle_at)(TestFleet *, double)) {
    double before = angle_at(test, 0);
    for (int time = 20, crossings = 0; time < 20000; time += 20) {
        const double now = angle_at(test, time);
        if (now * before < 0 && ++crossings == 7) {
            return (time - 20 * now / (now - before)) / 3.25;
        }
        before = now;
    }
    return 0;
}

static void a_dumbbell_librates_at_root_three_times_its_orbital_rate(void **state) {
    (void)state;
    const char *const links[] = {"", ", 'breaking_load': 1e3", ", 'bend_stiffness': 0"};
    for (int i = 0; i < 3; i++) {
        TestFleet test;
        dumbbell_open(&test, "0, 0, 0.5", links[i]);
        assert_between(period_measure(&test, pitch_at), LIBRATION_S - 0.3, LIBRATION_S + 0.3);
        test_fleet_close(&test);
        dumbbell_open(&test, "0, 0.5, 0", links[i]);
        assert_between(period_measure(&test, roll_at), ORBIT_S / 2 - 0.3, ORBIT_S / 2 + 0.3);
        test_fleet_close(&test);
    }
}

static void one_long_part_librates_too(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test,
                    TEST_EARTH ", 'ships': [{'orbit': {'a': %.17g}, 'turn_with_orbit': true, "
                               "'attitude_deg': [0, 0, 1], 'parts': [{'mass': 1, 'size': [9, 0.01, "
                               "0.01]}]}]",
                    RADIUS_M);
    const PartState *ship = test_fleet_at(&test, 0.5 * LIBRATION_S).ships;
    assert_between(vec3d_cross(vec3d_unit(ship->at), ship->axes.x).z / PRECISE_DEGREE, -1.001,
                   -0.999);
    test_fleet_close(&test);
}

static double widest_pitch_deg(TestFleet *test, double from) {
    double widest = 0;
    for (int i = 0; i < 100; i++) {
        widest = maxd(widest, fabs(pitch_at(test, from + 0.01 * i * ORBIT_S)));
    }
    return widest / PRECISE_DEGREE;
}

/* Its swing stretches the link, whose damper alone takes the energy. */
static void a_dumbbell_locks_to_the_vertical_when_damped(void **state) {
    (void)state;
    TestFleet test;
    dumbbell_open(&test, "0, 0, 40", ", 'stiffness': 1e-3, 'damping': 0.3");
    assert_between(widest_pitch_deg(&test, 0), 39.9, 45);
    assert_between(widest_pitch_deg(&test, 12 * ORBIT_S), 0, 0.1);
    test_fleet_close(&test);
    dumbbell_open(&test, "0, 0, 40", ", 'stiffness': 1e-2");
    assert_between(widest_pitch_deg(&test, 12 * ORBIT_S), 38, 42);
    test_fleet_close(&test);
}

/* A hub with arms that close a loop, so that there are more links than it needs. */
#define FRAME(link)                                                                                \
    "'parts': [{'name': 'hub', 'mass': 5000, 'shape': 'cylinder', 'radius': 1}, {'name': 'arm', "  \
    "'mass': 20, 'position': [9, 0, 1], 'copies': 3, 'copy_turn_deg': [0, 0, 120]}], 'links': ["   \
    "{'from': 'hub', 'to': 'arm-1', " link "}, {'from': 'hub', 'to': 'arm-2', " link "},"          \
    "{'from': 'hub', 'to': 'arm-3', " link "}, {'from': 'arm-1', 'to': 'arm-2', " link "}]"

static void a_spinning_station_keeps_its_rate(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test,
                    TEST_EARTH ", 'ships': [{'orbit': {'a': 7e6}, 'spin_deg': [0, 0, 1], " FRAME(
                        "'breaking_load': 1") "}]");
    assert_between(test_fleet_at(&test, 5 * 5828.5).ships->spin.z / PRECISE_DEGREE, 1 - 1e-5,
                   1 + 1e-5);
    assert_int_equal(test.impacts.count, 0);
    test_fleet_close(&test);
}

static double tumble_energy_kept(const char *ship) {
    TestFleet test;
    test_fleet_open(&test, "'ships': [{'velocity': [0.1, 0, 0], 'spin_deg': [9, 20, 30], %s}]",
                    ship);
    const Totals first = test_fleet_totals(&test, 0);
    const Totals last = test_fleet_totals(&test, 100.1);
    assert_between(test_apart(first.momentum, last.momentum) / first.momentum_size, 0, 1e-10);
    assert_between(test_apart(first.angular_momentum, last.angular_momentum) / first.angular_size,
                   0, 1e-10);
    test_fleet_close(&test);
    return last.kinetic / first.kinetic;
}

static void links_keep_both_momenta_and_only_dampers_take_energy(void **state) {
    (void)state;
    assert_between(tumble_energy_kept(FRAME("'damping': 0")), 1 - 1e-12, 1 + 1e-12);
    assert_between(tumble_energy_kept(FRAME("'breaking_load': 1e4")), 1 - 1e-4, 1 + 1e-4);
    assert_between(tumble_energy_kept(FRAME("'stiffness': 1e12")), 1 - 1e-4, 1 + 1e-4);
    assert_between(tumble_energy_kept(FRAME("'bend_stiffness': 0")), 1 - 1e-3, 1 + 1e-3);
    assert_between(tumble_energy_kept(FRAME("'bend_stiffness': 0, 'twist_stiffness': 1e9")), 0.9,
                   1.001);
    assert_between(tumble_energy_kept(FRAME("'bend_stiffness': 2e3, 'bend_damping': 1e3, "
                                            "'stiffness': 300, 'damping': 50")),
                   0.5, 0.99);
}

static void pair_open(TestFleet *test, const char *ship, const char *second, const char *link) {
    test_fleet_open(test,
                    "'ships': [{%s 'parts': [{'name': 'a', 'mass': 6}, {%s 'name': 'b', 'mass': 6, "
                    "'position': [0, 0, 4]}], 'links': [{'from': 'a', 'to': 'b', %s}]}]",
                    ship, second, link);
}

static double length_at(TestFleet *test, double time) {
    const PartState *parts = test_fleet_at(test, time).parts;
    return test_apart(parts[0].at, parts[1].at);
}

static double twist_deg_at(TestFleet *test, double time) {
    const PartState *parts = test_fleet_at(test, time).parts;
    const Vec3d x = basis_into(&parts[0].axes, parts[1].axes.x);
    return precise_atan2(x.y, x.x) / PRECISE_DEGREE;
}

static void a_spring_rings_at_its_rate_and_a_damper_stills_it(void **state) {
    (void)state;
    TestFleet test;
    pair_open(&test, "", "", "'length': 3, 'stiffness': 12");
    assert_between(length_at(&test, 10.25 * PRECISE_PI), 2.95, 3.05);
    assert_between(length_at(&test, 10.5 * PRECISE_PI), 1.998, 2.002);
    test_fleet_close(&test);
    pair_open(&test, "", "", "'length': 3, 'stiffness': 12, 'damping': 0.3");
    assert_between(length_at(&test, 4 * PRECISE_PI) - 3, 0.53, 0.537);
    test_fleet_close(&test);
    pair_open(&test, "", "", "'twist_deg': 30, 'twist_stiffness': 2");
    assert_between(twist_deg_at(&test, 2.5 * PRECISE_PI), 59.9, 60.1);
    test_fleet_close(&test);
}

static void a_rigid_link_starts_at_its_length_and_twist(void **state) {
    (void)state;
    TestFleet test;
    pair_open(&test, "", "", "'length': 7, 'twist_deg': 150");
    assert_between(length_at(&test, 0), 7 - 1e-9, 7 + 1e-9);
    assert_between(twist_deg_at(&test, 0), 150 - 1e-7, 150 + 1e-7);
    assert_between(test_fleet_totals(&test, 5).kinetic, 0, 1e-15);
    test_fleet_close(&test);
}

static void an_axle_turns_freely_until_it_is_damped(void **state) {
    (void)state;
    TestFleet test;
    pair_open(&test, "", "'spin_deg': [0, 0, 50],", "'twist_stiffness': 0");
    assert_between(twist_deg_at(&test, 73), 50 - 1e-6, 50 + 1e-6);
    test_fleet_close(&test);
    pair_open(&test, "", "'spin_deg': [0, 0, 50],", "'twist_stiffness': 0, 'twist_damping': 0.05");
    assert_between(test_fleet_at(&test, 10).parts[0].spin.z / PRECISE_DEGREE, 15.7, 15.9);
    test_fleet_close(&test);
}

static void a_link_breaks_at_its_load(void **state) {
    (void)state;
    TestFleet test;
    /* The load is 12 ω², and ω is a tenth of the time. */
    pair_open(&test, "'burns': [{'duration': 15, 'spin_deg': 85.94367, 'direction': [1, 0, 0]}],",
              "", "'breaking_load': 12");
    assert_between(length_at(&test, 9.9), 4 - 1e-8, 4 + 1e-8);
    assert_between(length_at(&test, 30), 60, 100);
    const Impact *impact = test_fleet_impact(&test, IMPACT_BREAK, 0);
    assert_between(impact->time, 9.95, 10.15);
    assert_between(impact->load, 12, 12.3);
    assert_string_equal(impact->other, "ship-1/b");
    assert_int_equal(test.impacts.count, 1);
    test_fleet_close(&test);
}

/* Upright, it bears 3 n² × 100 kg × 50 m = 0.0192 N. */
static void tides_break_a_weak_link(void **state) {
    (void)state;
    TestFleet test;
    dumbbell_open(&test, "0, 0, 0", ", 'breaking_load': 0.0193");
    assert_between(length_at(&test, ORBIT_S), 100 - 1e-6, 100 + 1e-6);
    test_fleet_close(&test);
    dumbbell_open(&test, "0, 0, 0", ", 'breaking_load': 0.0191");
    /* By Hill's equations each drifts 12 π times its height in an orbit. */
    assert_between(length_at(&test, ORBIT_S) / (1200 * PRECISE_PI), 0.999, 1.001);
    test_fleet_close(&test);
}

/* It has 25 times the energy that would shut the spring. */
static void a_spring_bottoms_out_before_its_ends_meet(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test,
                    "'ships': [{'parts': [{'name': 'a', 'mass': 2}, {'name': 'b', 'mass': 2, "
                    "'position': [2, 0, 0]}], 'links': [{'from': 'a', 'to': 'b', 'stiffness': 1}], "
                    "'burns': [{'part': 'a', 'delta_v': 5, 'direction': [1, 0, 0]}]}]");
    const double first = test_fleet_totals(&test, 0).kinetic;
    for (int n = 1; n < 100; n++) {
        const PartState *parts = test_fleet_at(&test, 0.004 * n).parts;
        assert_between(parts[1].at.x - parts[0].at.x, 0.05, 2.1);
    }
    assert_between(test_fleet_totals(&test, 0.4).kinetic / first, 0.5, 1.02);
    test_fleet_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dumbbell_librates_at_root_three_times_its_orbital_rate),
        cmocka_unit_test(one_long_part_librates_too),
        cmocka_unit_test(a_dumbbell_locks_to_the_vertical_when_damped),
        cmocka_unit_test(a_spinning_station_keeps_its_rate),
        cmocka_unit_test(links_keep_both_momenta_and_only_dampers_take_energy),
        cmocka_unit_test(a_spring_rings_at_its_rate_and_a_damper_stills_it),
        cmocka_unit_test(a_rigid_link_starts_at_its_length_and_twist),
        cmocka_unit_test(an_axle_turns_freely_until_it_is_damped),
        cmocka_unit_test(a_link_breaks_at_its_load),
        cmocka_unit_test(tides_break_a_weak_link),
        cmocka_unit_test(a_spring_bottoms_out_before_its_ends_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
