/* What ropes do to ships. */
#include "base/test.h"
#include "orbit/ships/fleet_fixture.h"

static double ships_apart(TestFleet *test, double time) {
    const PartState *ships = test_fleet_at(test, time).ships;
    return test_apart(ships[0].at, ships[1].at);
}

static void pair_open(TestFleet *test, const char *velocity, const char *rope) {
    test_fleet_open(test,
                    "'ships': [{'name': 'a', 'parts': [{'mass': 3e5}]}, {'name': 'b', 'position': "
                    "[100, 0, 0], 'velocity': [%s], 'parts': [{'mass': 1e5}]}], 'ropes': [{'from': "
                    "'a', 'to': 'b', 'mass': 1 %s}]",
                    velocity, rope);
}

static void a_light_rope_whirls_heavy_ships_without_loss(void **state) {
    (void)state;
    TestFleet test;
    pair_open(&test, "0, 10, 0", "");
    const Totals first = test_fleet_totals(&test, 0);
    const Totals last = test_fleet_totals(&test, 1000.1);
    assert_between(ships_apart(&test, 1000.1), 99.99, 100.01);
    assert_between(test_apart(first.momentum, last.momentum) / first.momentum_size, 0, 1e-12);
    assert_between(test_apart(first.angular_momentum, last.angular_momentum) / first.angular_size,
                   0, 1e-3);
    assert_between(last.kinetic / first.kinetic, 0.999, 1.001);
    test_fleet_close(&test);
}

static void a_slack_rope_pulls_only_once_it_is_taut(void **state) {
    (void)state;
    TestFleet test;
    pair_open(&test, "1, 0, 0", ", 'length': 120");
    const Totals first = test_fleet_totals(&test, 0);
    assert_between(ships_apart(&test, 18), 117.99, 118);
    for (int time = 19; time < 60; time++) {
        assert_between(ships_apart(&test, time), 70, 120.01);
    }
    const Totals last = test_fleet_totals(&test, 60);
    assert_between(test_fleet_at(&test, 60).ships->velocity.x, 0.249, 0.5);
    assert_between(test_apart(first.momentum, last.momentum) / first.momentum_size, 0, 1e-12);
    test_fleet_close(&test);
}

/* The tension is 75,000 kg × (10 m/s)² / 100 m. */
static void a_rope_stretches_by_its_stiffness_and_parts_at_its_load(void **state) {
    (void)state;
    TestFleet test;
    pair_open(&test, "0, 10, 0", ", 'stiffness': 7.5e4, 'length': 99, 'breaking_load': 7.7e4");
    assert_between(ships_apart(&test, 100), 99.99, 100.01);
    test_fleet_close(&test);
    pair_open(&test, "0, 10, 0", ", 'breaking_load': 7.3e4");
    assert_between(ships_apart(&test, 100), 1000, 1010);
    assert_int_equal(test.impacts.count, 1);
    assert_between(test_fleet_impact(&test, IMPACT_BREAK, 0)->load, 7.4e4, 7.6e4);
    int parted = 0;
    for (int k = 0; k < 17; k++) {
        parted += test_fleet_at(&test, 100).knots[k].is_parted;
    }
    assert_int_equal(parted, 1);
    test_fleet_close(&test);
}

static void tides_hold_a_tethered_craft_below_its_station(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(
        &test,
        TEST_EARTH ", 'ships': [{'name': 'a', 'orbit': {'a': 7e6}, 'turn_with_orbit': true, "
                   "'parts': [{'mass': 1e5, 'size': [9, 3, 3]}]}, {'name': 'b', 'beside': 'a', "
                   "'position': [-500, 0, 0], 'turn_with_orbit': true, 'parts': [{'mass': 500}]}], "
                   "'ropes': [{'from': 'a', 'from_at': [-4.5, 0, 0], 'to': 'b', 'to_at': [0.5, 0, "
                   "0]}]");
    for (int i = 1; i < 12; i++) {
        const PartState *ships = test_fleet_at(&test, 1000.1 * i).ships;
        assert_between(vec3d_length(ships[0].at) - vec3d_length(ships[1].at), 499.9, 500.01);
    }
    test_fleet_close(&test);
}

static void a_rope_holds_a_ship_to_the_ground(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test, "'bodies': [{'name': 'world', 'mass': 1e13, 'radius': 1e6, "
                           "'spin_period': 1e5}], 'ships': [{'on': 'world', 'site_deg': [0, 0], "
                           "'height': 20, 'parts': [{'mass': 10}], 'burns': [{'duration': 10, "
                           "'force': 200}]}], 'ropes': [{'from': 'ship-1', 'to': 'world', "
                           "'site_deg': [0, 0], 'length': 30, 'damping': 1}]");
    double highest = 0;
    for (int i = 0; i < 500; i++) {
        highest = maxd(highest, vec3d_length(test_fleet_at(&test, 0.02 * i).ships->at) - 1e6);
    }
    assert_between(highest, 29.9, 30.01);
    const FleetState fallen = test_fleet_at(&test, 16);
    assert_between(vec3d_length(fallen.ships->at) - 1e6, 0.49, 0.51);
    for (int k = 0; k < 17; k++) {
        assert_between(vec3d_length(fallen.knots[k].at) - 1e6, -1e-6, 10);
    }
    test_fleet_close(&test);
}

static double energy_of_loose_rope(const char *keys) {
    TestFleet test;
    test_fleet_open(&test,
                    "'ships': [{'parts': [{'mass': 1e3}]}], 'ropes': [{'from': 'ship-1', "
                    "'length': 10 %s}]",
                    keys);
    const double energy = test_fleet_totals(&test, 30).kinetic;
    const KnotState *knots = test_fleet_at(&test, 30).knots;
    for (int k = 0; k < 16; k++) {
        assert_between(test_apart(knots[k].at, knots[k + 1].at), 0, 1.01 * 10 / 16);
    }
    test_fleet_close(&test);
    return energy;
}

static void a_breeze_stirs_a_rope_and_damping_calms_it(void **state) {
    (void)state;
    assert_between(energy_of_loose_rope(""), 0, 1e-20);
    const double stirred = energy_of_loose_rope(", 'breeze': 0.1");
    assert_between(stirred, 1e-3, 10);
    assert_between(energy_of_loose_rope(", 'breeze': 0.1, 'damping': 2"), 1e-5, 0.7 * stirred);
}

#define FIELD "'bodies': [{'name': 'world', 'mass': 1e13, 'radius': 1e6, 'spin_period': 1e5}]"

/* The light part's link undoes most of each pull, which leaves the rope stretched. */
static void a_jerk_on_a_light_part_of_a_heavy_ship_makes_no_energy(void **state) {
    (void)state;
    for (int knots = 3; knots < 10; knots += 3) {
        TestFleet test;
        test_fleet_open(&test,
                        "'ships': [{'name': 'a', 'parts': [{'name': 'eye', 'mass': 2}, {'name': "
                        "'hull', 'mass': 2000, 'position': [-2, 0, 0]}], 'links': [{'from': 'eye', "
                        "'to': 'hull', 'breaking_load': 1e30}]}, {'name': 'b', 'position': [20, 0, "
                        "0], 'velocity': [3, 0, 0], 'parts': [{'mass': 80}]}], 'ropes': [{'from': "
                        "'a', 'to': 'b', 'length': 24, 'knots': %d, 'from_at': [0.3, 0.2, 0]}]",
                        knots);
        const double first = test_fleet_totals(&test, 0).kinetic;
        assert_between(test_fleet_totals(&test, 4).kinetic / first, 0, 1.05);
        test_fleet_close(&test);
    }
}

static void a_rope_comes_to_rest_with_its_ship_and_leaves_with_it(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test,
                    FIELD ", 'ships': [{'name': 'a', 'on': 'world', 'site_deg': [90, 0], "
                          "'parts': [{'mass': 100}], 'burns': [{'start': 1e5, 'duration': 5, "
                          "'force': 1400}]}], 'ropes': [{'from': 'a', 'length': 8, 'knots': 9, "
                          "'to_at': [1, 0, 0], 'damping': 1}]");
    const Basis early = test_fleet_body(&test, 0, 100).axes;
    const Vec3d bed = basis_into(&early, test_fleet_at(&test, 100).knots[8].at);
    const Basis late = test_fleet_body(&test, 0, 9e4).axes;
    assert_between(test_apart(basis_into(&late, test_fleet_at(&test, 9e4).knots[8].at), bed), 0,
                   1e-8);
    const FleetState flying = test_fleet_at(&test, 1e5 + 5);
    assert_between(flying.knots[8].at.z - 1e6, 35, 60);
    assert_between(test_apart(flying.knots[8].at, flying.ships->at), 0, 8.02);
    test_fleet_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_light_rope_whirls_heavy_ships_without_loss),
        cmocka_unit_test(a_slack_rope_pulls_only_once_it_is_taut),
        cmocka_unit_test(a_rope_stretches_by_its_stiffness_and_parts_at_its_load),
        cmocka_unit_test(tides_hold_a_tethered_craft_below_its_station),
        cmocka_unit_test(a_jerk_on_a_light_part_of_a_heavy_ship_makes_no_energy),
        cmocka_unit_test(a_rope_comes_to_rest_with_its_ship_and_leaves_with_it),
        cmocka_unit_test(a_rope_holds_a_ship_to_the_ground),
        cmocka_unit_test(a_breeze_stirs_a_rope_and_damping_calms_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
