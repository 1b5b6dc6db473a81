/* Stars, dots and the exposure. */
#include "base/test.h"
#include "render/orrery/orrery_fixture.h"

#define FROM_SOUTH "'camera': {'position': [0, -10, 0], 'target': [0, 0, 0], 'fov_deg': 30}"

enum { SIDE = TEST_ORRERY_SIDE, PIXELS = TEST_ORRERY_PIXELS, MIDDLE = TEST_ORRERY_MIDDLE };

static TestPlanes seen, other;

static Vec3 light_in_all(const TestPlanes *planes) {
    Vec3 sum = vec3_all(0);
    for (int i = 0; i < PIXELS; i++) {
        sum = vec3_add(sum, vec3(planes->red[i], planes->green[i], planes->blue[i]));
    }
    return sum;
}

static void a_star_has_its_true_size_but_is_never_lost(void **state) {
    (void)state;
    const double radius = 0.5 * SIDE * (2 / sqrt(96)) / 0.267949;
    const double disc = PRECISE_PI * radius * radius;
    test_orrery_still(&seen, "'bodies': [{'star': true, 'radius': 2}], 'scene': {" FROM_SOUTH "}");
    assert_between(test_planes_count(&seen, 1), 0.97 * disc, 1.03 * disc);
    test_orrery_still(&seen,
                      "'bodies': [{'star': true, 'radius': 1e-9}], 'scene': {" FROM_SOUTH "}");
    assert_between(test_planes_count(&seen, 1), 1, 9);
    assert_between(seen.green[MIDDLE], 10, 1e5);
}

/* The right side of a ball over its left. */
static float lopsidedness(const char *heavy, const char *scene) {
    test_orrery_still(
        &seen,
        "'bodies': [{'mass': 1, 'radius': 2}, {%s, 'position': [90, 0, 0]}], 'scene': {" FROM_SOUTH
        "%s}",
        heavy, scene);
    return seen.green[MIDDLE + 9] / seen.green[MIDDLE - 9];
}

static void the_light_is_a_marked_star_a_lone_heavy_body_or_a_distant_sun(void **state) {
    (void)state;
    assert_between(lopsidedness("'star': true", ""), 10, 1e9);
    assert_between(lopsidedness("'mass': 1000", ""), 10, 1e9);
    assert_between(lopsidedness("'mass': 80", ""), 0, 0.5);
    assert_between(lopsidedness("'mass': 1000, 'radius': 30", ""), 0, 0.5);
    assert_between(
        lopsidedness("'mass': 1000", ", 'sun': {'azimuth_deg': 270, 'elevation_deg': 0}"), 0, 0.1);
    assert_between(lopsidedness("'mass': 1", ""), 0.999, 1.001); /* they glow */
}

static void a_comet_that_starts_close_by_does_not_put_a_star_out(void **state) {
    (void)state;
    for (int n = 0; n < 2; n++) {
        test_orrery_still(n ? &other : &seen,
                          "'G': 1, 'bodies': [{'mass': 1, 'radius': 2}, {'orbit': {'periapsis': 6, "
                          "'e': %g}}], 'scene': {" FROM_SOUTH "}",
                          n ? 0.1 : 0.9);
    }
    assert_between(seen.green[MIDDLE + 9] / seen.green[MIDDLE - 9], 0.99, 1.01);
    assert_between(other.green[MIDDLE + 9] / other.green[MIDDLE - 9], 0, 0.5);
}

static void a_picture_is_the_same_in_any_units_and_as_bright_far_from_the_star(void **state) {
    (void)state;
    const double units[] = {1, 1e-18, 1e25, 1};
    for (int n = 0; n < 4; n++) {
        const double unit = units[n];
        test_orrery_still(
            n ? &other : &seen,
            "'bodies': [{'radius': %g}, {'star': true, 'position': [%g, 0, 0]}], 'scene': "
            "{'camera': {'follow': 'body-1', 'distance': %g, 'azimuth_deg': 30}}",
            unit, (n == 3 ? 1e9 : 1e4) * unit, 4 * unit);
        const float light = light_in_all(&seen).y;
        assert_between(light_in_all(n ? &other : &seen).y, 0.999f * light, 1.001f * light);
        assert_between(n ? other.depth[MIDDLE] : seen.depth[MIDDLE], 2.99 * unit, 3.01 * unit);
    }
}

static void a_dot_keeps_its_light_as_it_crosses_a_pixel(void **state) {
    (void)state;
    TestOrrery test;
    test_orrery_open(
        &test, "'bodies': [{'velocity': [0.7, 0, 0.4]}, {'star': true, 'position': [0, -1e4, 0]}], "
               "'scene': {'length': 5, " FROM_SOUTH "}");
    test_orrery_shoot(&test, 0, &seen);
    const float light = light_in_all(&seen).y;
    for (int frame = 1; frame < 5; frame++) {
        test_orrery_shoot(&test, frame, &other);
        assert_between(light_in_all(&other).y, 0.85f * light, 1.15f * light);
    }
    assert_between(light, 0.5, 20);
    test_orrery_close(&test);
}

static void a_far_planet_is_a_dot_of_its_own_colour(void **state) {
    (void)state;
    test_orrery_still(
        &seen,
        "'bodies': [{'color': '#0000ff', 'planet': {'radius_m': 1e6, 'mass_kg': 1e22, 'layers': "
        "[{'type': 'regolith', 'soil_color': '#c04010'}]}}], 'scene': {'camera': {'follow': "
        "'body-1', "
        "'distance': 1e12}}");
    const Vec3 light = light_in_all(&seen);
    assert_int_equal(seen.object[MIDDLE], 1);
    assert_between(light.x, 3 * light.z + 0.5f, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_star_has_its_true_size_but_is_never_lost),
        cmocka_unit_test(the_light_is_a_marked_star_a_lone_heavy_body_or_a_distant_sun),
        cmocka_unit_test(a_comet_that_starts_close_by_does_not_put_a_star_out),
        cmocka_unit_test(a_picture_is_the_same_in_any_units_and_as_bright_far_from_the_star),
        cmocka_unit_test(a_dot_keeps_its_light_as_it_crosses_a_pixel),
        cmocka_unit_test(a_far_planet_is_a_dot_of_its_own_colour)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
