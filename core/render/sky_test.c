/* Laws of the air. */
#include "base/test.h"
#include "render/daylight.h"
#include "render/scene_fixture.h"

static Sky sky_of(const char *members, float sun_deg) {
    const Scene scene = test_scene(members);
    return daylight_sky(&scene, (Subject){.floor_m = -200, .top_m = 2000, .extent_m = 12000},
                        vec3_bearing(2, sun_deg * RADIANS_PER_DEGREE));
}

static void haze_grows_with_distance_and_thins_with_height(void **state) {
    (void)state;
    const Sky sky = sky_of("", 25);
    const Ray low = {{0, 0, 0}, {0, 1, 0}};
    const Ray high = {{0, 0, 2000}, {0, 1, 0}};
    Veil last = sky_veil(&sky, low, 0);
    assert_true(last.clear.y == 1 && last.glow.y == 0);
    for (int doublings = 0; doublings < 12; doublings++) {
        const float distance_m = (float)(30 << doublings);
        const Veil veil = sky_veil(&sky, low, distance_m);
        assert_true(veil.clear.y < last.clear.y && veil.glow.y > last.glow.y);
        assert_true(veil.glow.z > veil.glow.x);
        assert_true(sky_veil(&sky, high, distance_m).clear.y > veil.clear.y);
        last = veil;
    }
}

static void two_percent_of_a_contrast_is_left_at_the_visibility(void **state) {
    (void)state;
    const Ray ray = {{0, 0, -200}, {1, 0, 0}};
    const Sky hazy = sky_of("\"air\": {\"visibility_m\": 5000}", 25);
    const Sky pure = sky_of("\"air\": {\"visibility_m\": 5e6}", 25);
    assert_between(sky_veil(&hazy, ray, 5000).clear.y, 0.0199, 0.0201);
    assert_between(sky_veil(&pure, ray, 5e6f).clear.y, 0.0199, 0.0201);
}

static void two_stretches_of_air_dim_as_their_sum(void **state) {
    (void)state;
    const Sky sky = sky_of("", 25);
    const Ray first = {{0, 0, 3000}, vec3_bearing(1, -0.3f)};
    const Ray second = {ray_at(first, 4000), first.direction};
    const float parts = sky_veil(&sky, first, 4000).clear.z * sky_veil(&sky, second, 5000).clear.z;
    assert_between(parts / sky_veil(&sky, first, 9000).clear.z, 0.9999, 1.0001);
}

static void a_low_sun_is_redder_and_the_zenith_bluer_than_the_horizon(void **state) {
    (void)state;
    const Sky noon = sky_of("", 70);
    const Sky dusk = sky_of("", 3);
    assert_true(dusk.sun.light.x / dusk.sun.light.z > 2 * noon.sun.light.x / noon.sun.light.z);
    const Vec3 zenith = sky_light(&noon, (Ray){{0, 0, 1000}, {0, 0, 1}});
    const Vec3 horizon = sky_light(&noon, (Ray){{0, 0, 1000}, {0, 1, 0}});
    assert_true(zenith.z / zenith.x > horizon.z / horizon.x && horizon.y > zenith.y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(haze_grows_with_distance_and_thins_with_height),
        cmocka_unit_test(two_percent_of_a_contrast_is_left_at_the_visibility),
        cmocka_unit_test(two_stretches_of_air_dim_as_their_sum),
        cmocka_unit_test(a_low_sun_is_redder_and_the_zenith_bluer_than_the_horizon)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
