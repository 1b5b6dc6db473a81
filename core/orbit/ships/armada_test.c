/* How ships are put together, and what is refused. */
#include "base/array.h"
#include "base/test.h"
#include "orbit/ships/fleet_fixture.h"
#include "orbit/ships/rigging.h"

static void copies_are_turned_and_moved_in_turn(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test, "'ships': [{'name': 's', 'position': [0, 0, 1.5], 'parts': [{'name': "
                           "'step', 'mass': 1, 'position': [2, 0, 0], 'copies': 4, "
                           "'copy_turn_deg': [0, 0, 90], 'copy_step': [0, 0, 1]}]}]");
    assert_string_equal(test.armada.parts[3].name, "s/step-4");
    const PartState last = test_fleet_at(&test, 0).parts[3];
    assert_between(test_apart(last.at, vec3d(0, -2, 3)), 0, 1e-14);
    assert_between(test_apart(last.axes.x, vec3d(0, -1, 0)), 0, 1e-14);
    assert_between(test.armada.ships->reach, 3.366, 3.367);
    test_fleet_close(&test);
}

static void a_part_that_no_link_names_goes_with_the_one_before(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test,
                    "'ships': [{'parts': [{'mass': 1}, {'name': 'a', 'mass': 1}, {'mass': 1},"
                    "{'name': 'b', 'mass': 1, 'position': [0, 0, 3]}, {'mass': 1}, {'name': "
                    "'c', 'mass': 1}], 'links': [{'from': 'a', 'to': 'b', 'stiffness': 1}, "
                    "{'from': 'c', 'to': 'a'}]}]");
    const int rigids[] = {0, 0, 0, 1, 1, 0};
    for (int i = 0; i < COUNT_OF(rigids); i++) {
        assert_int_equal(test.armada.rigging->mounts[i].rigid, rigids[i]);
    }
    test_fleet_close(&test);
}

static void a_ship_starts_in_the_axes_of_its_orbit(void **state) {
    (void)state;
    TestFleet test;
    test_fleet_open(&test, TEST_EARTH
                    ", 'ships': [{'position': [0, 0, 7e6], 'velocity': [7000, 0, 0], 'frame': "
                    "'orbit', 'attitude_deg': [0, 0, 90], 'turn_with_orbit': true, 'parts': "
                    "[{'mass': 1}]}, {'beside': 'ship-1', 'position': [10, 0, 2], 'parts': "
                    "[{'mass': 1}]}]");
    const PartState *ships = test_fleet_at(&test, 0).ships;
    assert_between(test_apart(ships[0].axes.x, vec3d(1, 0, 0)), 0, 1e-14);
    assert_between(test_apart(ships[0].spin, vec3d(0, 1e-3, 0)), 0, 1e-17);
    assert_between(test_apart(ships[1].at, vec3d(0, 2, 7e6 + 10)), 0, 1e-9);
    assert_between(test_apart(ships[1].velocity, vec3d(7000.01, 0, 0)), 0, 1e-11);
    test_fleet_close(&test);
}

#define PARTS "'parts': [{'name': 'hull', 'mass': 1}, {'name': 'wing', 'mass': 1}]"
#define SHIP(keys) "'ships': [{'name': 's', " PARTS ", " keys "}]"
#define ROPE(keys) SHIP("'trail': false") ", 'ropes': [{" keys "}]"

static void bad_keys_are_refused_with_their_place(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"'ships': [{'parts': []}]", "ships[0]: a ship needs a part"},
        {"'ships': [{'parts': [{}]}]", "ships[0].parts[0]: \"mass\" is missing"},
        {"'ships': [{'parts': [{'mass': 0}]}]", "\"mass\" is 0"},
        {"'ships': [{'parts': [{'mass': 1, 'radius': 2}]}]", "a box has no \"radius\""},
        {"'ships': [{'parts': [{'mass': 1, 'shape': 'capsule', 'length': 0.5}]}]", "1 or more"},
        {"'ships': [{'parts': [{'mass': 1, 'model': 'absent.obj'}]}]", "absent.obj"},
        {"'ships': [{'parts': [{'mass': 1}, {'mass': 1, 'copies': 4096}]}]", "4096 parts"},
        {"'ships': [{'parts': [{'mass': 1}, {'mass': 1, 'name': 'part-1'}]}]", "two parts"},
        {"'ships': [{'name': 'earth', " PARTS "}]", "is named \"earth\" too"},
        {"'ships': [{'name': 'a/b', " PARTS "}]", "cannot be empty or hold"},
        {SHIP("'links': [{'from': 'hull', 'to': 'wimg'}]"), "did you mean \"wing\"?"},
        {SHIP("'links': [{'from': 'hull', 'to': 'hull'}]"), "links[0]: joins a part to itself"},
        {SHIP("'links': [{'from': 'hull', 'to': 'wing', 'stiffness': 1}]"), "at one point"},
        {SHIP("'burns': [{'force': 1}]"), "needs a \"duration\""},
        {SHIP("'burns': [{'delta_v': 1, 'spin_deg': 1}]"), "burns[0]: give one of"},
        {SHIP("'burns': [{'delta_v': 1, 'direction': [0, 0, 0]}]"), "has no length"},
        {SHIP("'burns': [{'delta_v': 1, 'toward': 'normal', 'frame': 'ship'}]"), "not both"},
        {SHIP("'burns': [{'delta_v': 1, 'toward': 'normal', 'about': 'eart'}]"), "\"earth\""},
        {SHIP("'on': 'earth'"), "needs \"site_deg\""},
        {SHIP("'on': 'earth', 'site_deg': [91, 0]"), "-90 to 90"},
        {SHIP("'on': 'earth', 'around': 'earth'"), "give one of them"},
        {SHIP("'height': 3"), "need \"on\""},
        {SHIP("'beside': 's'"), "no earlier ship"},
        {ROPE("'from': 's/hul'"), "ropes[0]: no ship or part is named \"s/hul\"; did you mean"},
        {ROPE("'from': 's'"), "needs a \"length\""},
        {ROPE("'from': 's', 'to': 'earth'"), "needs \"site_deg\""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        TestFleet test;
        test_fleet_open(&test, TEST_EARTH ", %s", cases[i][0]);
        assert_contains(test.error.message, cases[i][1]);
        assert_null(test.fleet);
        assert_int_equal(test.error.kind, ERROR_INPUT);
        test_fleet_close(&test);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_are_turned_and_moved_in_turn),
        cmocka_unit_test(a_part_that_no_link_names_goes_with_the_one_before),
        cmocka_unit_test(a_ship_starts_in_the_axes_of_its_orbit),
        cmocka_unit_test(bad_keys_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
