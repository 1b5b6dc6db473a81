/* Keyframes reach every value of a scene. */
#include "render/motion/keyframes.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "render/motion/motion_fixture.h"
#include "render/repertoire.h"
#include "render/scene_fixture.h"

#include <stdlib.h>

static Scene scene_at(const char *members, float frame) {
    TestScene read;
    test_scene_keep(&read, members);
    Error error;
    Timeline timeline;
    assert_ok(keyframes_read(&read.json, &read.scene.motion, &timeline, &error), error);
    Scene scene = read.scene;
    timeline_apply(&timeline, frame, &scene);
    timeline_free(&timeline);
    test_scene_free(&read);
    return scene;
}

/* The lowest or the highest value that a key takes, as JSON. */
static char *end_of(const Param *param, bool is_high) {
    const double number = is_high ? param->high : param->low;
    int last = 0;
    switch (param->type) {
    case PARAM_TRIPLE:
        return text_new("[%.17g, %.17g, %.17g]", number, number, number);
    case PARAM_COLOR:
        return text_new(is_high ? "\"#ffffff\"" : "\"#000000\"");
    case PARAM_BOOL:
        return text_new(is_high ? "true" : "false");
    case PARAM_CHOICE:
        while (param->choices[last + 1]) {
            last++;
        }
        return text_new("\"%s\"", param->choices[is_high ? last : 0]);
    default:
        return text_new("%.17g", number);
    }
}

static double number_of(const Scene *scene, const SceneSection *section, const Param *param) {
    const void *value = (const char *)scene + section->offset + param->offset;
    switch (param->type) {
    case PARAM_BOOL:
        return *(const bool *)value;
    case PARAM_INT:
    case PARAM_CHOICE:
        return *(const int *)value;
    case PARAM_SEED:
        return *(const uint32_t *)value;
    case PARAM_DOUBLE:
    case PARAM_PAIR:
        return *(const double *)value;
    default:
        return (double)*(const float *)value;
    }
}

static void key_try(const SceneSection *section, const Param *param) {
    char *low = end_of(param, false);
    char *high = end_of(param, true);
    char *members = text_new("\"length\": 11, \"keyframes\": [{\"%s\": {\"%s\": %s}}, "
                             "{\"%s\": {\"%s\": %s}}]",
                             section->key, param->name, low, section->key, param->name, high);
    double values[3];
    for (int k = 0; k < 3; k++) {
        const Scene scene = scene_at(members, 5 * (float)k);
        values[k] = number_of(&scene, section, param);
    }
    const bool steps =
        param->type == PARAM_BOOL || param->type == PARAM_CHOICE || param->type == PARAM_SEED;
    const bool is_between =
        values[0] < values[1] && (values[1] < values[2] || param->type == PARAM_INT);
    if (!(values[0] < values[2]) || !(steps ? values[1] == values[0] : is_between)) {
        fail_msg("%s gives %g, %g, %g", members, values[0], values[1], values[2]);
    }
    free(low);
    free(high);
    free(members);
}

static void every_value_of_every_section_can_be_keyframed(void **state) {
    (void)state;
    int count = 0;
    for (const SceneSection *section = SCENE_SECTIONS; section->key; section++) {
        for (const Param *param = section->table; param->name; param++) {
            if (param->type != PARAM_TEXT && param->type < PARAM_CURVE) {
                key_try(section, param);
                count++;
            }
        }
    }
    assert_between(count, 30, 1000);
}

static void wide_ranges_go_by_ratios_and_angles_as_written(void **state) {
    (void)state;
    const Scene scene = scene_at(
        "\"length\": 11, \"air\": {\"haze_height_m\": 700}, \"keyframes\": ["
        "{\"exposure\": -1, \"air\": {\"visibility_m\": 1000}, \"sun\": {\"azimuth_deg\": 350},"
        " \"camera\": {\"fov_deg\": 10}},"
        "{\"exposure\": 3, \"air\": {\"visibility_m\": 100000}, \"sun\": {\"azimuth_deg\": 10},"
        " \"camera\": {\"fov_deg\": 90}}]",
        5);
    assert_between(scene.air.visibility_m, 9990, 10010);
    assert_between(scene.sun.azimuth_deg, 179.99, 180.01);
    assert_between(scene.camera.fov_deg, 49.99, 50.01);
    assert_between(scene.exposure, 0.999, 1.001);
    assert_true(scene.air.haze_height_m == 700 && isnan(scene.sun.elevation_deg));
}

static void a_value_passes_over_keyframes_that_leave_it_out(void **state) {
    (void)state;
    const char *members = "\"fps\": 10, \"keyframes\": ["
                          "{\"frame\": 0, \"ease\": \"linear\", \"camera\": {\"fov_deg\": 20}},"
                          "{\"at\": 0.25, \"camera\": {\"roll_deg\": 5}},"
                          "{\"time_s\": 4, \"camera\": {\"fov_deg\": 60}}]";
    const Scene scene = scene_at(members, 10);
    assert_int_equal(scene.motion.length, 41);
    assert_between(scene.camera.fov_deg, 29.99, 30.01);
    assert_true(scene.camera.roll_deg == 5 && scene_at(members, 0).camera.roll_deg == 5);
}

static void a_date_goes_by_whole_days(void **state) {
    (void)state;
    const char *members =
        "\"keyframes\": ["
        "{\"frame\": 0, \"ease\": \"linear\", \"sun\": {\"date\": \"2028-01-01\"}},"
        "{\"frame\": 366, \"sun\": {\"date\": \"2029-01-01\"}}]";
    const int first = test_scene("\"sun\": {\"date\": \"2028-01-01\"}").sun.day;
    for (int frame = 0; frame <= 400; frame++) {
        assert_int_equal(scene_at(members, (float)frame).sun.day, first + mini(frame, 366));
    }
    assert_int_equal(scene_at(members, 59.3f).sun.day,
                     test_scene("\"sun\": {\"date\": \"2028-02-29\"}").sun.day);
}

static void a_style_changes_at_its_keyframe_and_is_listed_once(void **state) {
    (void)state;
    const char *members = "\"style\": {\"name\": \"retro\"}, \"keyframes\": ["
                          "{\"frame\": 2, \"style\": {\"name\": \"map:slope\"}},"
                          "{\"frame\": 4, \"style\": {\"name\": \"clay\"}},"
                          "{\"frame\": 6, \"style\": {\"name\": \"map:flow\"}},"
                          "{\"frame\": 8, \"style\": {\"name\": \"MAP:Slope\"}}]";
    TestScene read;
    test_scene_keep(&read, members);
    const Repertoire repertoire = repertoire_new((StyleChoice){0}, &read.scene);
    assert_int_equal(repertoire.count, 3);
    const int places[] = {0, 0, 0, 0, 1, 1, 2, 2, 0, 0};
    for (int frame = 0; frame < COUNT_OF(places); frame++) {
        assert_int_equal(repertoire_find(&repertoire, scene_at(members, (float)frame).style.choice),
                         places[frame]);
    }
    assert_ptr_equal(repertoire.styles[1].style, &CLAY_STYLE);
    assert_ptr_equal(repertoire_opening(style_named("pixel"), &read.scene).style, &PIXEL_STYLE);
    free(repertoire.styles);
    test_scene_free(&read);
}

static void only_a_path_keyframes_or_a_length_make_a_sequence(void **state) {
    (void)state;
    assert_int_equal(test_scene("\"fps\": 30, \"keyframes\": []").motion.length, 0);
    assert_int_equal(test_scene("\"length\": 7").motion.length, 7);
    assert_int_equal(test_scene("\"keyframes\": [{}, {}]").motion.length, 240);
    const Scene scene = test_scene("\"path\": \"flyover\", \"keyframes\": [{\"frame\": 9}]");
    assert_true(scene.motion.length == 240 && scene.motion.fps == 24);
}

static void mistakes_in_keyframes_are_named_with_their_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[{}, {\"sun\": {\"elevation\": 4}}]",
         "scene.keyframes[1].sun: unknown key \"elevation\""},
        {"[{\"sun\": {\"elevation_deg\": 91}}]", "[0].sun: \"elevation_deg\" is 91, but must be"},
        {"[{\"son\": {}}]", "scene.keyframes[0]: unknown key \"son\"; did you mean \"sun\"?"},
        {"[{\"sun\": {\"date\": \"2026-13-01\"}}]", "[0].sun: \"date\" is \"2026-13-01\", but"},
        {"[{}, {\"style\": {\"name\": \"cley\"}}]", "[1].style: unknown style \"cley\"; did you"},
        {"[{\"frame\": 5}, {\"frame\": 5}]", "[1]: it is at frame 5, and the one before it at 5"},
        {"[{\"frame\": 5, \"at\": 1}]", "give only one of"},
        {"[{\"ease\": \"liner\"}]", "did you mean \"linear\"?"},
        {"[{\"time_s\": 1e8}]", "a sequence may have 1000000 frames"},
        {"[{\"camera\": {\"orientation\": [0, 0, 0, 0]}}]", "[0].camera: \"orientation\" must be"},
        {"[4]", "scene.keyframes[0]: expected an object"},
        {"[{\"camera\": {\"target_m\": [0, 0, 0]}}], \"path\": \"descent\"",
         "the descent moves the camera, so \"target_m\" cannot"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        char *members = text_new("\"keyframes\": %s", cases[i][0]);
        assert_false(test_scene_read(members, &(Scene){0}, &error));
        assert_contains(error.message, "test.json:1: ");
        assert_contains(error.message, cases[i][1]);
        free(members);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_of_every_section_can_be_keyframed),
        cmocka_unit_test(wide_ranges_go_by_ratios_and_angles_as_written),
        cmocka_unit_test(a_value_passes_over_keyframes_that_leave_it_out),
        cmocka_unit_test(a_date_goes_by_whole_days),
        cmocka_unit_test(a_style_changes_at_its_keyframe_and_is_listed_once),
        cmocka_unit_test(only_a_path_keyframes_or_a_length_make_a_sequence),
        cmocka_unit_test(mistakes_in_keyframes_are_named_with_their_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
