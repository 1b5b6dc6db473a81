/* The keys of a scene that suit one kind of world and not another. */
#include "base/memory.h"
#include "base/test.h"
#include "render/planet_scene.h"
#include "render/volume_scene.h"
#include "volume/volume_fixture.h"

static char notices[1024];

static void notice_keep(const char *message) {
    text_append(notices, sizeof notices, "%s\n", message);
}

/* Completed as a volume's. Close the volume afterwards. */
static Scene scene_of(TestVolume *test, const char *text, Standpoint at) {
    Error error;
    assert_ok(test_design_read(test, text, &error), error);
    const Draft *draft = &test->preset.draft;
    Scene scene;
    notices[0] = 0;
    volume_scene_complete(draft->root, &test->design, &(Script){.ridden = -1}, at);
    assert_ok(scene_read(&draft->json, draft->root, &scene, &error), error);
    assert_ok(volume_scene_check(&draft->json, draft->root, &scene, &test->design, &error), error);
    return scene;
}

#define PLACED "'layers': [], 'scene': {'camera': {'position_m': [0, -50, 3]}}}"

static void a_standpoint_replaces_the_position_unless_a_bubble_has_no_use_for_it(void **state) {
    (void)state;
    const Standpoint at = {.given = true, .latitude_deg = 10, .longitude_deg = 20};
    TestVolume test;
    SceneCamera camera = scene_of(&test, "{" PLACED, at).camera;
    assert_true(isnan(camera.position_m[1]) && camera.latitude_deg == 10);
    assert_string_equal(notices, "");
    test_volume_close(&test);
    camera = scene_of(&test, "{'bubble': {}, " PLACED, at).camera;
    assert_true(camera.position_m[1] == -50 && isnan(camera.latitude_deg));
    assert_contains(notices, "--at is unused on a bubble");
    assert_null(strstr(notices, "latitude_deg"));
    test_volume_close(&test);
}

static void a_terrain_says_that_it_has_no_use_for_up(void **state) {
    (void)state;
    TestVolume test;
    const Scene scene =
        scene_of(&test, "{'layers': [], 'scene': {'up': 'outward'}}", (Standpoint){0});
    assert_string_equal(notices, "");
    const Draft *draft = &test.preset.draft;
    Error error;
    assert_ok(scene_suits_kind(&draft->json, draft->root, &scene, false, &error), error);
    assert_contains(notices, "scene.up is for volumes");
    test_volume_close(&test);
}

int main(void) {
    notice_listen(notice_keep);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_standpoint_replaces_the_position_unless_a_bubble_has_no_use_for_it),
        cmocka_unit_test(a_terrain_says_that_it_has_no_use_for_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
