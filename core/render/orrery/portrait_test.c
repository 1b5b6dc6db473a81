/* Planets and volumes in a system's pictures. */
#include "base/test.h"
#include "render/orrery/orrery_fixture.h"

#define GLOBE "'planet': {'radius_m': 1e6, 'mass_kg': 1e22, 'layers': []}"
#define AIRY                                                                                       \
    "'planet': {'radius_m': 1e6, 'mass_kg': 1e22, 'layers': [], 'scene': {'air': {'kind': "        \
    "'earth'}}}"
#define HILLY                                                                                      \
    "'planet': {'radius_m': 1e6, 'mass_kg': 1e22, 'layers': [{'type': 'noise', 'height_m': 5e4}]}"
#define ROCK                                                                                       \
    "'volume': {'size': 12, 'layers': [{'type': 'sphere', 'center_m': [30, 0, 0], 'radius_m': "    \
    "100}]}"
#define SUN "{'star': true, 'radius': 1e9, 'position': [1e11, 0, 0]}"

enum { SIDE = TEST_ORRERY_SIDE, PIXELS = TEST_ORRERY_PIXELS, MIDDLE = TEST_ORRERY_MIDDLE };

static TestPlanes seen, other;

static void the_lit_share_of_a_disc_is_that_of_its_phase(void **state) {
    (void)state;
    const char *bodies[] = {GLOBE ", 'spin_axis': [1, 2, 1], 'spin_phase_deg': 70",
                            "'radius': 1e6"};
    for (int n = 0; n < 6; n++) {
        const int phase_deg = 50 + 40 * (n / 2);
        /* In the second picture, all is night. */
        for (int k = 0; k < 2; k++) {
            test_orrery_still(
                k ? &other : &seen,
                "'bodies': [{%s}, {'star': true, 'position': [1e11, 0, 0]}, {'radius': %g, "
                "'position': [5e10, 0, 0]}], "
                "'scene': {'camera': {'follow': 'body-1', 'distance': 1e9, 'azimuth_deg': %d, "
                "'elevation_deg': 0, 'roll_deg': 20, 'fov_deg': 0.12}}",
                bodies[n % 2], k * 1e7, phase_deg);
        }
        int lit = 0;
        for (int i = 0; i < PIXELS; i++) {
            lit += seen.green[i] > other.green[i] + 1e-4f;
        }
        const double share = 0.5 + 0.5 * precise_cos(phase_deg * PRECISE_DEGREE);
        const double disc = PRECISE_PI * 0.25 * SIDE * SIDE * (0.1146 / 0.12) * (0.1146 / 0.12);
        assert_between(test_planes_count(&seen, 1), 0.98 * disc, 1.02 * disc);
        assert_between(lit / disc, share - 0.02, share + 0.02);
    }
}

static void a_full_moon_is_hardly_brighter_than_a_gibbous_one(void **state) {
    (void)state;
    for (int n = 0; n < 2; n++) {
        test_orrery_still(n ? &other : &seen,
                          "'bodies': [{" GLOBE "}, " SUN
                          "], 'scene': {'camera': {'follow': 'body-1', 'distance': 1e8, "
                          "'azimuth_deg': %d, 'elevation_deg': 0, 'fov_deg': 2}}",
                          25 * n);
    }
    assert_between(seen.green[MIDDLE] / other.green[MIDDLE], 0.85, 1.15);
}

/* The moon is 30,000 km off, where the star's disc spans 300 km in radius. The picture is 2,050 km
 * wide, and the camera is on the planet's side of the moon. */
static void a_moon_casts_its_umbra_and_penumbra_on_ground_and_air(void **state) {
    (void)state;
    for (int n = 0; n < 2; n++) {
        test_orrery_still(n ? &other : &seen,
                          "'bodies': [{" AIRY "}, " SUN
                          ", {'radius': 4.5e5, 'position': [3.1e7, 0, %g]}], "
                          "'scene': {'camera': {'position': [2.1e7, 0, 0], 'target': [0, 0, 0], "
                          "'fov_deg': 5.868}}",
                          n ? 1e7 : 0);
    }
    float last = 0;
    for (int step = 0; step <= 17; step++) {
        const float left = seen.blue[MIDDLE + step] / other.blue[MIDDLE + step];
        if (step <= 2) {
            assert_between(left, 0, 0.005);
        } else if (step == 9) {
            assert_between(left, 0.55, 0.6); /* its limb crosses the star's middle */
        } else if (step >= 16) {
            assert_true(left == 1);
        }
        assert_between(left, last - 1e-4f, 1);
        last = left;
    }
}

static void the_nearest_of_planets_volumes_and_props_is_seen(void **state) {
    (void)state;
    const char *things[] = {"'radius': 1e6", GLOBE};
    for (int n = 0; n < 4; n++) {
        const double y = n < 2 ? -5e5 : 5e5;
        test_orrery_still(&seen,
                          "'bodies': [{" GLOBE "}, {%s, 'position': [0, %g, 0]}, " SUN
                          "], 'scene': "
                          "{'camera': {'position': [0, -6e6, 0], 'target': [0, 0, 0]}}",
                          things[n % 2], y);
        assert_int_equal(seen.object[MIDDLE], y < 0 ? 2 : 1);
        assert_between(seen.depth[MIDDLE], 5e6 + mind(y, 0) - 500, 5e6 + mind(y, 0) + 500);
        assert_between(seen.normal[1][MIDDLE], -1.001, -0.999);
    }
    /* A volume stands on its centre of mass, and a ball sticks out of it. */
    test_orrery_still(
        &seen,
        "'bodies': [{" ROCK "}, {'radius': 30, 'position': [40, -80, 0]}, " SUN "], 'scene': "
        "{'camera': {'position': [0, -1000, 0], 'target': [0, 0, 0], 'fov_deg': 15}}");
    assert_int_equal(seen.object[MIDDLE], 1);
    assert_between(seen.depth[MIDDLE], 897, 903);
    assert_int_equal(seen.object[MIDDLE + 7], 2);
    assert_int_equal(seen.object[MIDDLE + 19], 0);
}

static void air_lies_over_what_is_behind_it_and_not_over_what_is_before(void **state) {
    (void)state;
    TestOrrery test;
    test_orrery_open(&test,
                     "'merge': false, 'bodies': [{" AIRY
                     "}, {'star': true, 'position': [0, -1e11, 1e11]}, "
                     "{'radius': 2e4, 'color': '#ff0000', 'position': [0, 2e6, 1.01e6], "
                     "'velocity': [0, -4e6, 0]}], "
                     "'scene': {'length': 2, 'fps': 1, 'camera': {'position': [0, -4e6, 1.01e6], "
                     "'target': [0, 0, 1.01e6], 'fov_deg': 2}}");
    test_orrery_shoot(&test, 0, &seen);
    test_orrery_shoot(&test, 1, &other);
    test_orrery_close(&test);
    assert_true(seen.object[MIDDLE] == 3 && other.object[MIDDLE] == 3);
    assert_between(seen.blue[MIDDLE], 0.05, 10);
    assert_between(other.blue[MIDDLE], 0, 0.1f * seen.blue[MIDDLE]);
    assert_between(seen.red[MIDDLE] - seen.red[MIDDLE + 10], 0.3f * other.red[MIDDLE],
                   0.9f * other.red[MIDDLE]);
}

static void a_planet_turns_with_its_spin(void **state) {
    (void)state;
    TestOrrery test;
    test_orrery_open(&test, "'bodies': [{" HILLY ", 'spin_period': 4}, " SUN
                            "], 'scene': {'length': 3, 'fps': 1, "
                            "'camera': {'follow': 'body-1', 'distance': 3e6}, 'keyframes': ["
                            "{'camera': {'azimuth_deg': 10}}, {'camera': {'azimuth_deg': 100}}, "
                            "{'camera': {'azimuth_deg': 10}}]}");
    test_orrery_shoot(&test, 0, &seen);
    for (int frame = 1; frame < 3; frame++) {
        test_orrery_shoot(&test, frame, &other);
        float apart_m = 0;
        for (int i = MIDDLE - 8; i < MIDDLE + 8; i++) {
            apart_m = maxf(apart_m, fabsf(seen.depth[i] - other.depth[i]));
        }
        assert_between(apart_m, frame == 1 ? 0 : 1000, frame == 1 ? 20 : 1e6);
    }
    test_orrery_close(&test);
}

/* A ball of a plate's room would shade the ship where it does not, and not where it does. */
static void a_volume_casts_its_own_outline_on_a_ship(void **state) {
    (void)state;
    for (int n = 0; n < 2; n++) {
        test_orrery_still(
            n ? &other : &seen,
            "'bodies': [{'volume': {'size': 12, 'layers': [{'type': 'box', 'size_m': [300, 300, "
            "40]}]}}, " SUN "], "
            "'ships': [{'name': 's', 'position': [-170, %s], 'parts': [{'mass': 1}]}], "
            "'scene': {'camera': {'follow': 's', 'axes': 'system', 'position': [4, 0, 0]}}",
            n ? "0, 40" : "130, 0");
    }
    assert_true(seen.object[MIDDLE] == 3 && other.object[MIDDLE] == 3);
    assert_between(seen.green[MIDDLE], 0, 0.1f * other.green[MIDDLE]);
}

static void a_late_frame_alone_is_that_of_the_whole_run(void **state) {
    (void)state;
    for (int n = 0; n < 2; n++) {
        TestOrrery test;
        test_orrery_open(&test, "'bodies': [{" HILLY
                                ", 'spin_period': 9000}, {'name': 'm', 'radius': 2e5, "
                                "'orbit': {'a': 3e6, 'e': 0.5}}], 'scene': {'length': 4, 'pace': "
                                "5e4, 'camera': {'follow': 'm', 'look_at': 'body-1'}}");
        for (int frame = n ? 3 : 0; frame < 4; frame++) {
            test_orrery_shoot(&test, frame, n ? &other : &seen);
        }
        test_orrery_close(&test);
    }
    assert_true(test_planes_count(&seen, 1) > 20 && test_planes_count(&seen, 2) > 20);
    assert_memory_equal(&seen, &other, sizeof seen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lit_share_of_a_disc_is_that_of_its_phase),
        cmocka_unit_test(a_full_moon_is_hardly_brighter_than_a_gibbous_one),
        cmocka_unit_test(a_moon_casts_its_umbra_and_penumbra_on_ground_and_air),
        cmocka_unit_test(the_nearest_of_planets_volumes_and_props_is_seen),
        cmocka_unit_test(air_lies_over_what_is_behind_it_and_not_over_what_is_before),
        cmocka_unit_test(a_planet_turns_with_its_spin),
        cmocka_unit_test(a_volume_casts_its_own_outline_on_a_ship),
        cmocka_unit_test(a_late_frame_alone_is_that_of_the_whole_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
