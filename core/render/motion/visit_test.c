/* Pictures of volumes: the camera, the shell of air, and the sky that turns and is bent. */
#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "render/orb/orb_fixture.h"
#include "render/volume_scene.h"
#include "volume/volume_fixture.h"

#include <stdlib.h>

#define GLOBE "'size': 16, 'layers': [{'type': 'sphere', 'radius_m': 40, 'density_kg_m3': 8.8e8}"
#define AIR "'air': {'kind': 'earth'}"

typedef struct {
    TestVolume world;
    Script script;
    Scene scene;
    Story story;
    Production production;
} Showcase;

static Showcase *showcase_new(int width, int height, const char *format, ...) PRINTF_LIKE(3, 4);

static Showcase *showcase_new(int width, int height, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_new_from(format, arguments);
    va_end(arguments);
    Showcase *showcase = memory_new(1, sizeof *showcase);
    TestVolume *world = &showcase->world;
    test_volume_open(world, text, 64 << 20);
    free(text);
    Draft *draft = &world->preset.draft;
    Error error;
    assert_ok(script_read(&showcase->script, &world->preset, &world->design, &error), error);
    volume_scene_complete(draft->root, &world->design, &showcase->script, (Standpoint){0});
    assert_ok(scene_read(&draft->json, draft->root, &showcase->scene, &error), error);
    volume_weigh(&world->volume);
    volume_solve(&world->volume);
    story_begin(&showcase->story, &world->volume, &showcase->script,
                volume_lookout_new(&showcase->scene, &world->volume, &showcase->script));
    production_begin_in_volume(&showcase->production, &showcase->story, &showcase->scene,
                               (Frame){.width = width, .height = height, .samples = 1});
    return showcase;
}

static void showcase_free(Showcase *showcase) {
    production_end(&showcase->production);
    volume_lookout_free(&showcase->story.lookout);
    script_free(&showcase->script);
    test_volume_close(&showcase->world);
    free(showcase);
}

/* Frees the showcase. */
static TestView still_of(Showcase *showcase) {
    const TestView view = test_production_shoot(&showcase->production, 0);
    showcase_free(showcase);
    return view;
}

static void any_body_is_whole_and_large_in_a_picture_of_any_shape(void **state) {
    (void)state;
    const struct {
        double size_m;
        int width, height;
    } cases[] = {{0.01, 64, 36}, {30, 30, 60}, {3e5, 90, 30}};
    for (int k = 0; k < COUNT_OF(cases); k++) {
        const double m = cases[k].size_m;
        const int width = cases[k].width;
        const int height = cases[k].height;
        const TestView view = still_of(showcase_new(
            width, height,
            "{'size': 8, 'layers': [{'type': 'box', 'center_m': [%g, %g, %g], 'size_m': [%g, %g, "
            "%g]}], 'scene': {'style': {'name': 'clay'}}}",
            5 * m, -3 * m, m, 2 * m, m, 1.5 * m));
        int covered = 0;
        for (int i = 0; i < view.count; i++) {
            const bool is_border = i < width || i >= view.count - width || (i + 1) % width < 2;
            covered += view.objects[i] != OBJECT_SKY;
            assert_true(!is_border || view.objects[i] == OBJECT_SKY);
        }
        const int shorter = mini(width, height);
        assert_between(covered, 0.15 * shorter * shorter, 2 * shorter * shorter);
        test_view_free(view);
    }
}

static void a_place_and_a_position_are_in_the_volumes_axes(void **state) {
    (void)state;
    const char *const cameras[] = {
        "'latitude_deg': 30, 'longitude_deg': 90, 'height_m': 20, 'pitch_deg': -90",
        "'position_m': [0, 51.9615, 30], 'target_m': [0, 0, 0]"};
    for (int k = 0; k < COUNT_OF(cameras); k++) {
        Showcase *showcase = showcase_new(
            5, 5,
            "{" GLOBE "], 'scene': {'style': {'name': 'clay'}, 'camera': {%s, 'fov_deg': 2}}}",
            cameras[k]);
        const Eye eye = showcase->story.eye;
        assert_between(vec3d_length(vec3d_sub(eye.position_m, vec3d(0, 51.9615, 30))), 0, 0.05);
        const TestView view = still_of(showcase);
        assert_between(view.depths_m[12], 19.85, 20.05);
        test_view_free(view);
    }
}

/* From the pole, towards the horizon under a sun at that elevation. */
static TestView pole_view(double sun_deg, double pitch_deg) {
    return still_of(showcase_new(9, 9,
                                 "{" GLOBE "], 'scene': {" AIR
                                 ", 'sun': {'azimuth_deg': 25, 'elevation_deg': %g}, 'camera': "
                                 "{'position_m': [0, 0, 42], 'heading_deg': 0, 'pitch_deg': %g, "
                                 "'fov_deg': 3}}}",
                                 sun_deg, pitch_deg));
}

static void a_walker_has_a_blue_day_a_red_sunset_and_a_night_to_see_by(void **state) {
    (void)state;
    const TestView day = pole_view(70, 20);
    const TestView sunset = pole_view(-14, -16);
    const TestView noon = pole_view(70, -60);
    const TestView night = pole_view(-85, -60);
    assert_between(day.light[40].z / day.light[40].x, 1.8, 6);
    assert_between(luminance_of(day.light[40]), 0.02, 0.5);
    assert_int_equal(sunset.objects[40], OBJECT_SKY);
    assert_between(sunset.light[40].x / sunset.light[40].z, 2, 1e9);
    assert_between(luminance_of(night.light[40]) / luminance_of(noon.light[40]), 0.04, 0.5);
    test_view_free(day);
    test_view_free(sunset);
    test_view_free(noon);
    test_view_free(night);
}

static void the_sky_fades_to_black_without_a_jump_as_the_camera_rises(void **state) {
    (void)state;
    enum { FRAMES = 40 };
    Showcase *showcase = showcase_new(
        3, 3,
        "{" GLOBE "], 'scene': {" AIR ", 'length': %d, 'stars': {'brightness': 0}, 'sun': "
        "{'azimuth_deg': 180, 'elevation_deg': 50}, 'camera': {'pitch_deg': 20}, 'keyframes': "
        "[{'camera': {'height_m': 2}, 'ease': 'linear'}, {'camera': {'height_m': 100}}]}}",
        FRAMES);
    float blue[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        const TestView view = test_production_shoot(&showcase->production, frame);
        blue[frame] = view.light[4].z;
        test_view_free(view);
        assert_between(blue[maxi(frame - 1, 0)] - blue[frame], -0.01f * blue[0], 0.12f * blue[0]);
    }
    assert_between(blue[0], 0.05, 2);
    assert_between(blue[FRAMES - 1], 0, 1e-3);
    showcase_free(showcase);
}

/* The slower light widens the globe by 7 m, which is twice the depth of its air. */
static void the_limb_is_thin_and_lies_on_the_outline_however_light_bends(void **state) {
    (void)state;
    enum { WIDTH = 160 };
    const double speeds[] = {3e8, 70};
    for (int k = 0; k < COUNT_OF(speeds); k++) {
        const TestView view = still_of(showcase_new(
            WIDTH, 1,
            "{" GLOBE "], 'c': %g, 'scene': {" AIR ", 'stars': {'brightness': 0}, 'sun': "
            "{'azimuth_deg': 150, 'elevation_deg': 0}, 'camera': {'position_m': [0, -400, 0], "
            "'target_m': [44, 0, 0], 'fov_deg': 6}}}",
            speeds[k]));
        int edge = 0;
        while (view.objects[edge] != OBJECT_SKY) {
            edge++;
        }
        int end = edge;
        while (end < WIDTH && view.light[end].z > 0.1f * view.light[edge].z) {
            end++;
        }
        const double pixel_m = 400 * 6 * PRECISE_DEGREE / WIDTH;
        assert_between(view.light[edge].z, 0.05, 10);
        assert_between((end - edge) * pixel_m, 1, 4.5);
        assert_between(view.light[end].z / view.light[end].x, 2, 10);
        test_view_free(view);
    }
}

static void the_sun_shows_through_a_hole_in_an_airless_globe(void **state) {
    (void)state;
    const TestView view = still_of(showcase_new(
        5, 5,
        "{" GLOBE ", {'type': 'box', 'op': 'dig', 'size_m': [10, 100, 10]}], 'scene': {'sun': "
        "{'azimuth_deg': 0, 'elevation_deg': 0}, 'film': {'ev100': 15}, 'camera': {'position_m': "
        "[0, -50, 0], 'fov_deg': 1}}}"));
    assert_between(luminance_of(view.light[12]), 1e4, 1e6);
    test_view_free(view);
}

/* A point mass at distance D shows what lies behind it at the angle sqrt(4 m / D), to first order.
 */
static void a_sun_behind_a_mass_is_an_even_ring(void **state) {
    (void)state;
    enum { SIDE = 65, SECTORS = 8 };
    const TestView view = still_of(showcase_new(
        SIDE, SIDE,
        "{" GLOBE "], 'c': 160, 'scene': {'stars': {'brightness': 0}, 'film': {'ev100': 30}, "
        "'sun': {'azimuth_deg': 0, 'elevation_deg': 0, 'diameter_deg': 0.02}, 'camera': "
        "{'position_m': [0, -10000, 0], 'fov_deg': 2.5}}}"));
    const double mass_m = 6.6743e-11 * 8.8e8 * 4.18879 * 40 * 40 * 40 / (160 * 160);
    const double ring = sqrt(4 * mass_m / 10000) / (2.5 * PRECISE_DEGREE / SIDE);
    double sums[SECTORS] = {0};
    double all = 0;
    double on_ring = 0;
    for (int i = 0; i < view.count; i++) {
        const int row = i / SIDE;
        const double x = i % SIDE - 0.5 * (SIDE - 1);
        const double y = row - 0.5 * (SIDE - 1);
        const double light = (double)luminance_of(view.light[i]);
        sums[(int)((precise_atan2(y, x) / PRECISE_PI + 1.1) * SECTORS / 2) % SECTORS] += light;
        all += light;
        on_ring += fabs(sqrt(x * x + y * y) - ring) < 2 ? light : 0;
    }
    assert_between(on_ring / all, 0.98, 1);
    for (int k = 0; k < SECTORS; k++) {
        assert_between(sums[k] * SECTORS / all, 0.9, 1.1);
    }
    test_view_free(view);
}

static const Heavens *heavens_at(Showcase *showcase, int frame) {
    test_view_free(test_production_shoot(&showcase->production, frame));
    return &production_studio(&showcase->production)->kit.photo.heavens;
}

static float degrees_between(Vec3 a, Vec3 b) {
    return math_atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)) / RADIANS_PER_DEGREE;
}

/* Four frames are a day. The moon's pace varies by a tenth. */
static void the_sun_circles_daily_the_moon_lags_a_turn_a_month_and_the_stars_gain(void **state) {
    (void)state;
    Showcase *showcase =
        showcase_new(1, 1,
                     "{" GLOBE "], 'scene': {'length': 400, 'fps': 2, 'pace': 10, 'film': "
                     "{'ev100': 15}, 'camera': {'height_m': 2}, 'sun': {'day_s': 20, "
                     "'date': '2026-03-19', 'hour': 12}}}");
    const Heavens noon = *heavens_at(showcase, 0);
    assert_between(noon.sun.toward.z, 0.999, 1);
    assert_between(heavens_at(showcase, 1)->sun.toward.x, -1, -0.999);
    assert_between(heavens_at(showcase, 2)->sun.toward.z, -1, -0.999);
    const Heavens *next = heavens_at(showcase, 4);
    assert_between(degrees_between(noon.sun.toward, next->sun.toward), 0, 0.5);
    assert_between(degrees_between(noon.equator.x, next->equator.x), 0.85, 1.1);
    for (int quarter = 0; quarter <= 8; quarter++) {
        const Heavens *heavens = heavens_at(showcase, (int)(quarter * 29.53 + 0.5));
        const float apart_deg =
            degrees_between(heavens->sun.toward, heavens->luminaries.moon.toward);
        const int expected_deg = 180 - abs(180 - 90 * (quarter % 4));
        assert_between(apart_deg, expected_deg - 20, expected_deg + 20);
    }
    showcase_free(showcase);
}

static void the_moon_is_lit_by_its_angle_from_the_sun(void **state) {
    (void)state;
    const int angles_deg[] = {60, 90, 135, 178};
    for (int k = 0; k < COUNT_OF(angles_deg); k++) {
        enum { SIDE = 64 };
        const TestView view = still_of(showcase_new(
            SIDE, SIDE,
            "{" GLOBE "], 'scene': {'stars': {'brightness': 0}, 'film': {'ev100': 12}, 'sun': "
            "{'azimuth_deg': %d, 'elevation_deg': 0}, 'moon': {'azimuth_deg': 0, 'elevation_deg': "
            "0, 'diameter_deg': 2}, 'camera': {'position_m': [100, 0, 0], 'heading_deg': 0, "
            "'pitch_deg': 0, 'fov_deg': 2}}}",
            angles_deg[k]));
        double lit = 0;
        double eastern = 0;
        for (int i = 0; i < view.count; i++) {
            const bool is_lit = luminance_of(view.light[i]) > 1e-3f;
            lit += is_lit;
            eastern += is_lit && i % SIDE >= SIDE / 2;
        }
        const double expected = 0.5 - 0.5 * precise_cos(angles_deg[k] * PRECISE_DEGREE);
        assert_between(lit / (0.25 * PRECISE_PI * SIDE * SIDE), expected - 0.04, expected + 0.05);
        assert_between(eastern / lit, 0.95 * mind(0.5 / expected, 1), 1);
        test_view_free(view);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_body_is_whole_and_large_in_a_picture_of_any_shape),
        cmocka_unit_test(a_place_and_a_position_are_in_the_volumes_axes),
        cmocka_unit_test(a_walker_has_a_blue_day_a_red_sunset_and_a_night_to_see_by),
        cmocka_unit_test(the_sky_fades_to_black_without_a_jump_as_the_camera_rises),
        cmocka_unit_test(the_limb_is_thin_and_lies_on_the_outline_however_light_bends),
        cmocka_unit_test(the_sun_shows_through_a_hole_in_an_airless_globe),
        cmocka_unit_test(a_sun_behind_a_mass_is_an_even_ring),
        cmocka_unit_test(the_sun_circles_daily_the_moon_lags_a_turn_a_month_and_the_stars_gain),
        cmocka_unit_test(the_moon_is_lit_by_its_angle_from_the_sun)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
