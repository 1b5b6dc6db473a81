/* Hits, slides and landings. */
#include "base/test.h"
#include "orbit/collide/landfall.h"
#include "orbit/ships/fleet_fixture.h"

/* Its gravity is 10. */
#define WORLD "'bodies': [{'name': 'world', 'mass': 1e13, 'radius': 1e6}]"

static void drop_open(TestFleet *test, const char *ship, const char *part) {
    test_fleet_open(test,
                    WORLD ", 'ships': [{'on': 'world', 'site_deg': [90, -90], %s 'parts': [{%s "
                          "'mass': 3}]}]",
                    ship, part);
}

static void a_ball_bounces_to_the_square_of_its_bounce(void **state) {
    (void)state;
    TestFleet test;
    drop_open(&test, "'height': 5,", "'shape': 'sphere', 'bounce': 0.6,");
    assert_between(test_fleet_at(&test, 1.6).ships->at.z - 1e6 - 0.5, 1.797, 1.803);
    assert_int_equal(test.impacts.count, 1);
    const Impact *landing = test_fleet_impact(&test, IMPACT_LANDING, 0);
    assert_between(landing->time, 0.9995, 1.0005);
    assert_between(landing->speed, 9.995, 10.005);
    assert_string_equal(landing->other, "world");
    assert_between(test_fleet_at(&test, 1e5).ships->at.z - 1e6, 0.499, 0.501);
    assert_in_range(test.impacts.count, 7, 10);
    test_fleet_close(&test);
}

static void a_box_slides_as_far_as_its_friction_lets_it(void **state) {
    (void)state;
    TestFleet test;
    drop_open(&test, "'velocity': [3, 4, 0],", "'size': [2, 2, 1], 'friction': 0.25,");
    const Vec3d at = test_fleet_at(&test, 100).ships->at;
    assert_between(at.x, 2.99, 3.01);
    assert_between(at.y, 3.99, 4.01);
    assert_int_equal(test.impacts.count, 0);
    test_fleet_close(&test);
}

static void a_sliding_ball_comes_to_roll(void **state) {
    (void)state;
    TestFleet test;
    drop_open(&test, "'velocity': [7, 0, 0],", "'shape': 'sphere', 'rolling': 0,");
    assert_between(test_fleet_at(&test, 2).ships->velocity.x, 4.99, 5.01);
    test_fleet_close(&test);
}

/* A ball that rolls slows by 5/7 of the coefficient times gravity. */
static void a_rolling_ball_stops(void **state) {
    (void)state;
    TestFleet test;
    drop_open(&test, "'velocity': [1, 0, 0], 'spin_deg': [0, 114.59156, 0],", "'shape': 'sphere',");
    assert_between(test_fleet_at(&test, 3.5).ships->velocity.x, 0.495, 0.505);
    assert_between(test_fleet_at(&test, 20).ships->at.x, 3.48, 3.52);
    assert_true(vec3d_length(test_fleet_at(&test, 20).ships->velocity) == 0);
    test_fleet_close(&test);
}

#define CRATE(height)                                                                              \
    "{'on': 'world', 'site_deg': [90, 0], 'height': " #height ", 'parts': [{'mass': 9}]}"

static void a_tall_pile_comes_to_rest(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test, WORLD ", 'ships': [%s, %s, %s, %s, %s, %s]", CRATE(0), CRATE(1.005),
                    CRATE(2.01), CRATE(3.015), CRATE(4.02), CRATE(5.025));
    const PartState top = test_fleet_at(&test, 20).ships[5];
    assert_between(top.at.z - 1e6, 5.49, 5.51);
    assert_true(vec3d_length(top.velocity) == 0);
    test_fleet_close(&test);
}

static void every_shape_comes_to_rest(void **state) {
    (void)state;
    const char *const shapes[] = {"'size': [1, 2, 0.5],", "'shape': 'cylinder', 'length': 0.4,",
                                  "'shape': 'cone', 'length': 0.5,"};
    for (int i = 0; i < 3; i++) {
        TestFleet test;
        drop_open(&test, "'height': 1, 'attitude_deg': [20, 15, 0],", shapes[i]);
        const PartState *ship = test_fleet_at(&test, 1e4).ships;
        assert_between(ship->axes.z.z, 0.99999, 1.00001);
        assert_between(test_fleet_at(&test, 1e4).parts->at.z - 1e6, i == 1 ? 0.198 : 0.248, 0.252);
        assert_true(vec3d_length(ship->velocity) == 0);
        test_fleet_close(&test);
    }
}

/* A plank too heavy to move lies across a prop, at 20 degrees. */
static double slid_on_slope(double friction) {
    TestFleet test;
    test_fleet_open(&test,
                    WORLD ", 'ships': [{'position': [0, 0, 1000002.0001], 'parts': [{'mass': 1e9, "
                          "'size': [40, 40, 4]}, {'mass': 1e-9, 'size': [12, 12, 1], "
                          "'position': [0, 0, 6], 'rotation_deg': [0, 20, 0], 'friction': 1}]}, "
                          "{'position': [0.342020, 0, 1000008.9398], 'attitude_deg': [0, 20, 0], "
                          "'parts': [{'mass': 1, 'size': [2, 2, 1], 'friction': %.17g}]}]",
                    friction * friction);
    const Vec3d start = test_fleet_at(&test, 0).ships[1].at;
    const double slid = test_apart(test_fleet_at(&test, 2).ships[1].at, start);
    test_fleet_close(&test);
    return slid;
}

static void a_box_stays_on_a_slope_within_its_friction(void **state) {
    (void)state;
    assert_between(slid_on_slope(0.37), 0, 0.002);
    assert_between(slid_on_slope(0.3), 1.19, 1.215);
}

static void a_hit_keeps_both_momenta_and_is_reported_once(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test,
                    "'ships': [{'name': 'a', 'velocity': [2, 0, 0], 'spin_deg': [5, 9, 30], "
                    "'parts': [{'mass': 2, 'bounce': 0.8}]}, {'name': 'b', 'position': [9, "
                    "0.4, 0.2], 'attitude_deg': [10, 20, 30], 'parts': [{'mass': 5, 'shape': "
                    "'capsule', 'bounce': 0.8}]}]");
    const Totals first = test_fleet_totals(&test, 0);
    const Totals last = test_fleet_totals(&test, 20);
    assert_between(test_apart(first.momentum, last.momentum), 0, 1e-12);
    assert_between(test_apart(first.angular_momentum, last.angular_momentum), 0, 1e-11);
    assert_between(last.kinetic / first.kinetic, 0.6, 0.99);
    assert_int_equal(test.impacts.count, 1);
    assert_string_equal(test_fleet_impact(&test, IMPACT_HIT, 0)->other, "b/part-1");
    test_fleet_close(&test);
}

static void nothing_is_too_fast_to_hit(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test, TEST_EARTH
                    ", 'ships': [{'orbit': {'a': 7e6}, 'parts': [{'mass': 1, 'shape': 'sphere', "
                    "'radius': 0.05}]}, {'orbit': {'a': 7e6, 'inclination_deg': 180, "
                    "'true_anomaly_deg': 170}, 'parts': [{'mass': 1, 'size': [0.2, 0.2, 0.2]}]}]");
    test_fleet_at(&test, 1600);
    assert_between(test_fleet_impact(&test, IMPACT_HIT, 0)->time, 1538, 1538.2);
    assert_between(test_fleet_impact(&test, IMPACT_HIT, 0)->speed, 7000, 15093);
    test_fleet_close(&test);
    drop_open(&test, "'height': 1e6, 'velocity': [0, 0, -1e5],", "'bounce': 0,");
    assert_between(test_fleet_at(&test, 20).ships->at.z - 1e6, 0.49, 0.51);
    test_fleet_close(&test);
}

static void what_starts_in_each_other_parts_freely(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test, "'ships': [{'parts': [{'mass': 1}]}, {'position': [0.5, 0, 0], "
                           "'velocity': [-1, 0, 0], 'parts': [{'mass': 1}], 'burns': [{'start': 3, "
                           "'delta_v': 2, 'direction': [1, 0, 0]}]}]");
    assert_true(vec3d_length(test_fleet_at(&test, 4).ships->velocity) < 1e-12);
    assert_between(test_fleet_at(&test, 6).ships->velocity.x, 0.6 - 1e-6, 0.6 + 1e-6);
    test_fleet_close(&test);
}

#define LEG(n, at) "{'from': 'hull', 'from_at': [" at ", 0], 'to': 'foot-" #n "', %s}"

static void lander_open(TestFleet *test, double height, const char *leg) {
    test_fleet_open(test,
                    WORLD
                    ", 'ships': [{'on': 'world', 'site_deg': [90, 0], 'height': %g, 'parts': "
                    "[{'name': 'hull', 'mass': 4000, 'size': [2, 2, 2]}, {'name': 'foot', "
                    "'mass': 4, 'shape': 'sphere', 'radius': 0.3, 'position': [2, 0, -2], "
                    "'copies': 4, 'copy_turn_deg': [0, 0, 90]}], 'links': [" LEG(1, "2, 0") "," LEG(
                        2, "0, 2") "," LEG(3, "-2, 0") "," LEG(4, "0, -2") "]}]",
                    height, leg, leg, leg, leg);
}

static void light_legs_bear_a_heavy_hull_unless_it_falls_too_hard(void **state) {
    (void)state;
    TestFleet test;
    const char *leg = "'stiffness': 1e5, 'damping': 2e4, 'breaking_load': 9e4";
    lander_open(&test, 0.1, leg);
    assert_between(test_fleet_at(&test, 1e4).parts->at.z - 1e6, 2.1, 2.3);
    assert_int_equal(test_fleet_impact_count(&test, IMPACT_BREAK), 0);
    test_fleet_close(&test);
    lander_open(&test, 20, leg);
    assert_between(test_fleet_at(&test, 5).parts->at.z - 1e6, 0.99, 1.01);
    assert_int_equal(test_fleet_impact_count(&test, IMPACT_BREAK), 4);
    test_fleet_close(&test);
}

/* Where the ship is in the first body's own axes. */
static Vec3d site_at(TestFleet *test, double time) {
    const Attractor body = test_fleet_body(test, 0, time);
    return basis_into(&body.axes, vec3d_sub(test_fleet_at(test, time).ships->at, body.at));
}

static void a_lander_turns_with_a_far_planet_and_lifts_off(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test,
                    "'bodies': [{'name': 'world', 'mass': 1e13, 'radius': 1e6, 'spin_period': 3e4, "
                    "'spin_axis': [0, 1, 2], 'position': [1.5e11, 0, 0]}, {'mass': 1.3e20}], "
                    "'ships': [{'on': 'world', 'site_deg': [30, 40], 'height': 0.2, 'parts': "
                    "[{'mass': 100}], 'burns': [{'start': 1e6, 'duration': 10, 'force': 1500}]}]");
    const Vec3d site = site_at(&test, 3);
    assert_between(site.z, 0.5e6 - 0.5, 0.5e6 + 0.5);
    assert_between(test_apart(site_at(&test, 1e6), site), 0, 1e-3);
    assert_between(vec3d_length(site_at(&test, 1e6 + 10)) - vec3d_length(site), 251, 253);
    test_fleet_close(&test);
}

static void assert_rests_on(const char *body, double height, double settled) {
    TestFleet test;
    test_fleet_open(
        &test,
        "'G': 6.6743e-11, 'bodies': [{'name': 'it', %s}], 'ships': [{'on': 'it', "
        "'site_deg': [20, 50], 'height': %g, 'parts': [{'mass': 100, 'size': [4, 4, 2], "
        "'friction': 1.5}]}]",
        body, height);
    const Vec3d site = site_at(&test, settled);
    assert_true(test_fleet_impact_count(&test, IMPACT_LANDING) > 0);
    assert_between(test_apart(site_at(&test, settled + 1e5), site), 0, 1e-6);
    Landfall *landfall = landfall_begin(test.device, &test.embodiment, 0.75);
    const Basis ground = test_fleet_body(&test, 0, settled + 1e5).axes;
    const Basis *axes = &test_fleet_at(&test, settled + 1e5).ships->axes;
    int standing = 0;
    for (int i = 0; i < 27; i++) {
        const int steps[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        const Vec3d arm = basis_out_of(axes, vec3d(2 * steps[0], 2 * steps[1], steps[2]));
        const double gap = landfall_gap(landfall, vec3d_add(site, basis_into(&ground, arm))).gap_m;
        assert_true(gap > -0.005);
        standing += gap < 0.005;
    }
    assert_true(standing >= 3);
    assert_true(fabs(vec3d_length(site) - test.roster.bodies->radius) > 10);
    landfall_end(landfall);
    test_fleet_close(&test);
}

static void a_box_lands_and_rests_on_a_planet(void **state) {
    (void)state;
    assert_rests_on(
        "'spin_period': 9e4, 'planet': {'radius_m': 1e6, 'layers': [{'type': 'noise'}]}", 3, 60);
}

static void a_box_lands_and_rests_on_a_volume(void **state) {
    (void)state;
    assert_rests_on("'spin_period': 4e4, 'volume': {'size': 16, 'extent_m': 3000, 'layers': "
                    "[{'type': 'sphere', 'radii_m': [1200, 900, 600]}]}",
                    3, 5000);
}

static void a_lander_starts_on_three_feet_on_rough_ground(void **state) {
    (void)state;
    for (int latitude = 0; latitude < 80; latitude += 20) {
        TestFleet test;
        test_fleet_open(&test,
                        "'G': 6.6743e-11, 'bodies': [{'name': 'moon', 'planet': 'luna'}], 'ships': "
                        "[{'on': 'moon', 'site_deg': [%d, 33], 'parts': [{'mass': 40, 'shape': "
                        "'sphere', 'radius': 0.2, 'position': [4, 0, 0], 'copies': 3, "
                        "'copy_turn_deg': [0, 0, 120]}]}]",
                        latitude);
        Landfall *landfall = landfall_begin(test.device, &test.embodiment, 0.25 * 4.2);
        const Attractor body = test_fleet_body(&test, 0, 0);
        for (int i = 0; i < 3; i++) {
            const Vec3d at = vec3d_sub(test_fleet_at(&test, 0).parts[i].at, body.at);
            assert_between(landfall_gap(landfall, basis_into(&body.axes, at)).gap_m, 0.19, 0.22);
        }
        landfall_end(landfall);
        test_fleet_close(&test);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_bounces_to_the_square_of_its_bounce),
        cmocka_unit_test(a_box_slides_as_far_as_its_friction_lets_it),
        cmocka_unit_test(a_sliding_ball_comes_to_roll),
        cmocka_unit_test(a_rolling_ball_stops),
        cmocka_unit_test(a_tall_pile_comes_to_rest),
        cmocka_unit_test(every_shape_comes_to_rest),
        cmocka_unit_test(a_box_stays_on_a_slope_within_its_friction),
        cmocka_unit_test(a_hit_keeps_both_momenta_and_is_reported_once),
        cmocka_unit_test(nothing_is_too_fast_to_hit),
        cmocka_unit_test(what_starts_in_each_other_parts_freely),
        cmocka_unit_test(light_legs_bear_a_heavy_hull_unless_it_falls_too_hard),
        cmocka_unit_test(a_lander_turns_with_a_far_planet_and_lifts_off),
        cmocka_unit_test(a_box_lands_and_rests_on_a_planet),
        cmocka_unit_test(a_box_lands_and_rests_on_a_volume),
        cmocka_unit_test(a_lander_starts_on_three_feet_on_rough_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
