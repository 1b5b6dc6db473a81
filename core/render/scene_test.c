/* Reading a scene. */
#include "base/test.h"
#include "render/scene_fixture.h"

static void what_is_left_out_is_left_open(void **state) {
    (void)state;
    const Scene scene = test_scene("\"exposure\": 1.5, \"sun\": {\"elevation_deg\": 40}");
    assert_true(scene.exposure == 1.5f && scene.sun.elevation_deg == 40);
    assert_true(isnan(scene.sun.azimuth_deg) && isnan(scene.camera.position_m[0]));
    assert_between(scene.camera.fov_deg, 30, 70);
}

static void mistakes_are_named_with_their_place(void **state) {
    (void)state;
    Error error;
    Scene scene;
    assert_false(test_scene_read("\"sun\": {\"elevation\": 40}", &scene, &error));
    assert_contains(error.message, "test.json:1: scene.sun");
    assert_contains(error.message, "elevation_deg");
    assert_false(test_scene_read("\"camera\": {\"position_m\": [1, 2, 3], \"target_m\": [1, 2, 3]}",
                                 &scene, &error));
    assert_contains(error.message, "the same point");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_is_left_out_is_left_open),
                                       cmocka_unit_test(mistakes_are_named_with_their_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
