/* The sun and the moon, as they are drawn and as they light the scene. */
#include "render/heavens/heavens_fixture.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"

#include <stdlib.h>

#define NO_STARS "'air': {'kind': 'none'}, 'stars': {'brightness': 0}"
#define SUN_NORTH "'azimuth_deg': 0, 'elevation_deg': 0"

static const float SUN_RADIUS = 0.2665f * RADIANS_PER_DEGREE;
static const float MOON_RADIUS = 0.27f * RADIANS_PER_DEGREE;

/* The moon is due north, on the horizon. */
static Scene moon_scene(float sun_azimuth_deg, float sun_elevation_deg) {
    return test_sky_scene(NO_STARS ", 'moon': {" SUN_NORTH "}, "
                                   "'sun': {'azimuth_deg': %f, 'elevation_deg': %f, 'corona': 0}",
                          (double)sun_azimuth_deg, (double)sun_elevation_deg);
}

static float off_north(const TestSky *sky, int pixel) {
    return vec3_length(vec3_sub(test_sky_direction(sky, pixel), vec3(0, 1, 0)));
}

static Vec3 ring_mean(const TestSky *sky, float from, float to) {
    Vec3 sum = vec3_all(0);
    float count = 0;
    for (int i = 0; i < sky->camera.width * sky->camera.height; i++) {
        if (off_north(sky, i) >= from && off_north(sky, i) < to) {
            sum = vec3_add(sum, sky->pixels[i]);
            count++;
        }
    }
    assert_true(count > 0);
    return vec3_scale(sum, 1 / count);
}

static void the_suns_disc_holds_its_lux_at_any_size(void **state) {
    (void)state;
    const Scene scene = test_sky_scene(NO_STARS ", 'sun': {" SUN_NORTH "}");
    static const float radii_px[] = {0.1f, 0.8f, 1.3f, 1.9f, 3, 8, 25};
    for (int i = 0; i < 3 * COUNT_OF(radii_px); i++) {
        const float pixel_deg = 0.2665f / radii_px[i / 3];
        const int side = 2 * (int)radii_px[i / 3] + 8;
        const TestAim aim = {0.23f * (float)(i % 3) * pixel_deg, 0.19f * (float)(i % 3) * pixel_deg,
                             (float)side * pixel_deg, side, .shrink = 1 + i % 3};
        const Vec3 lux = test_sky_lux(test_sky(&scene, aim));
        const double slack = radii_px[i / 3] < 5 ? 0.03 : 0.003;
        assert_between(lux.x / 128000, 1 - slack, 1 + slack);
        assert_between(lux.z / 128000, 1 - slack, 1 + slack);
    }
}

static void its_limb_is_darker_and_redder(void **state) {
    (void)state;
    const Scene scene = test_sky_scene(NO_STARS ", 'sun': {" SUN_NORTH "}");
    const TestSky sky = test_sky(&scene, (TestAim){.fov_deg = 0.6f, .side = 96});
    const Vec3 centre = ring_mean(&sky, 0, 0.05f * SUN_RADIUS);
    const Vec3 half_mu = ring_mean(&sky, 0.856f * SUN_RADIUS, 0.876f * SUN_RADIUS);
    assert_between(half_mu.x / centre.x, 0.75, 0.77); /* 0.5^0.397 */
    assert_between(half_mu.z / centre.z, 0.625, 0.645);
    free(sky.pixels);
}

static void mars_has_a_smaller_dimmer_sun(void **state) {
    (void)state;
    const Scene scene = test_sky_scene("'air': {'kind': 'mars'}, 'sun': {" SUN_NORTH "}");
    const TestSky sky = test_sky(&scene, (TestAim){.fov_deg = 0.6f, .side = 48});
    assert_between(sky.luminaries.sun.radius / SUN_RADIUS, 0.655, 0.657);
    assert_between(sky.luminaries.sun.lux.y, 55000, 55200);
    assert_between(test_sky_lux(sky).y, 54900, 55300);
}

static float corona_at(const char *keys, float r, float time_s, float *contrast) {
    const Scene scene = test_sky_scene(NO_STARS ", 'sun': {" SUN_NORTH "%s}", keys);
    const TestSky sky = test_sky(&scene, (TestAim){.fov_deg = 1.2f, .side = 128, .time_s = time_s});
    const float centre = ring_mean(&sky, 0, 0.05f * SUN_RADIUS).y;
    const float mean = ring_mean(&sky, (r - 0.02f) * SUN_RADIUS, (r + 0.02f) * SUN_RADIUS).y;
    *contrast = 0;
    for (int i = 0; i < 128 * 128; i++) {
        if (fabsf(off_north(&sky, i) / SUN_RADIUS - r) < 0.02f) {
            *contrast = maxf(*contrast, sky.pixels[i].y / mean);
        }
    }
    free(sky.pixels);
    return mean / centre;
}

static void the_corona_is_baumbachs_unless_exaggerated(void **state) {
    (void)state;
    float contrast;
    assert_between(corona_baumbach(1), 4.04e-6, 4.05e-6);
    assert_between(corona_at("", 1.5f, 0, &contrast) / 1.05e-7f, 0.94, 1.06);
    assert_between(corona_at("", 2, 500, &contrast) / 2.06e-8f, 0.94, 1.06);
    assert_between(contrast, 1.8, 5);
    assert_between(corona_at(", 'corona': 1000", 2, 0, &contrast) / 2.06e-5f, 0.94, 1.06);
}

static float corona_change(float time_s) {
    const Scene scene = test_sky_scene(NO_STARS ", 'sun': {" SUN_NORTH "}");
    const TestSky before = test_sky(&scene, (TestAim){0.5f, 0, 0.3f, .side = 32});
    const TestSky after = test_sky(&scene, (TestAim){0.5f, 0, 0.3f, .side = 32, .time_s = time_s});
    float change = 0;
    for (int i = 0; i < 32 * 32; i++) {
        change += fabsf(after.pixels[i].y / before.pixels[i].y - 1) / (32 * 32);
    }
    free(before.pixels);
    free(after.pixels);
    return change;
}

static void the_corona_moves_slowly(void **state) {
    (void)state;
    assert_between(corona_change(1.0f / 24), 1e-5, 0.003);
    assert_between(corona_change(20), 0.05, 1);
}

static void the_chromosphere_is_a_thin_red_rim(void **state) {
    (void)state;
    const Scene scene = test_sky_scene(NO_STARS ", 'sun': {" SUN_NORTH "}");
    const TestSky sky = test_sky(&scene, (TestAim){0.2665f, 0, 0.02f, .side = 64});
    const Vec3 rim = ring_mean(&sky, 1.001f * SUN_RADIUS, 1.003f * SUN_RADIUS);
    const Vec3 above = ring_mean(&sky, 1.03f * SUN_RADIUS, 1.035f * SUN_RADIUS);
    assert_true(rim.x > 5 * rim.y && rim.x > 10 * above.x);
    free(sky.pixels);
}

static void an_eclipse_takes_the_light_that_it_hides(void **state) {
    (void)state;
    static const float apart_deg[] = {0.6f, 0.4f, 0.2f, 0.05f};
    float before = 128001;
    for (int i = 0; i < COUNT_OF(apart_deg); i++) {
        const Scene scene = moon_scene(apart_deg[i], 0);
        const TestSky sky = test_sky(&scene, (TestAim){apart_deg[i], 0, 0.6f, .side = 64});
        const float lux = sky.luminaries.sun.lux.y;
        assert_true(lux < before);
        assert_between(test_sky_lux(sky).y / lux, 0.98, 1.02);
        before = lux;
    }
    assert_between(before / 128000, 0.05, 0.1);
}

static void totality_shows_the_corona_round_a_dark_moon(void **state) {
    (void)state;
    const Scene scene = test_sky_scene("'sun': {" SUN_NORTH "}, 'moon': {" SUN_NORTH "}");
    const TestSky sky = test_sky(&scene, (TestAim){.fov_deg = 2, .side = 48});
    assert_between(sky.luminaries.sun.lux.y, 0.05, 0.3);
    assert_between(ring_mean(&sky, 0, 0.8f * SUN_RADIUS).y, 0.1, 2);
    assert_between(ring_mean(&sky, 1.1f * SUN_RADIUS, 1.3f * SUN_RADIUS).y, 500, 3000);
    assert_between(test_sky_lux(sky).y, 0.05, 0.3);
}

/* The share of the disc that is sunlit, and in `side` where that share lies, in radii. */
static float lit_share(float sun_azimuth_deg, float sun_elevation_deg, Vec3 *side) {
    const Scene scene = moon_scene(sun_azimuth_deg, sun_elevation_deg);
    const TestSky sky = test_sky(&scene, (TestAim){.fov_deg = 0.56f, .side = 64});
    float disc = 0;
    float lit = 0;
    *side = vec3_all(0);
    for (int i = 0; i < 64 * 64; i++) {
        const bool on_disc = off_north(&sky, i) < MOON_RADIUS - 0.5f * sky.camera.pixel;
        disc += (float)on_disc;
        if (on_disc && sky.pixels[i].y > 20) {
            lit++;
            *side = vec3_add(*side, test_sky_direction(&sky, i));
        }
    }
    *side = vec3_scale(*side, 1 / (maxf(lit, 1) * MOON_RADIUS));
    free(sky.pixels);
    return lit / disc;
}

static void the_moon_is_lit_by_its_angle_from_the_sun_on_that_side(void **state) {
    (void)state;
    Vec3 side;
    assert_between(lit_share(0, 0, &side), 0, 0);
    assert_between(lit_share(180, 0, &side), 1, 1);
    assert_between(lit_share(60, 0, &side), 0.21, 0.27);
    assert_between(lit_share(120, 0, &side), 0.71, 0.77);
    /* A half disc has its middle 0.42 radii out. */
    assert_between(lit_share(90, 0, &side), 0.47, 0.52);
    assert_between(side.x, 0.4, 0.46);
    assert_between(lit_share(270, 0, &side), 0.47, 0.52);
    assert_between(side.x, -0.46, -0.4);
    assert_between(lit_share(0, -90, &side), 0.47, 0.52);
    assert_between(side.z, -0.46, -0.4);
}

static void the_moons_lux_is_that_of_its_disc(void **state) {
    (void)state;
    static const float elongations_deg[] = {180, 140, 90, 270, 45};
    static const float radii_px[] = {0.3f, 1.4f, 3, 20};
    float lux[COUNT_OF(elongations_deg)];
    for (int i = 0; i < COUNT_OF(elongations_deg); i++) {
        const Scene scene = moon_scene(elongations_deg[i], 0);
        for (int size = 0; size < COUNT_OF(radii_px); size++) {
            const int side = 2 * (int)radii_px[size] + 7;
            const float fov_deg = (float)side * 0.27f / radii_px[size];
            const TestSky sky = test_sky(&scene, (TestAim){0.01f, 0.02f, fov_deg, .side = side});
            lux[i] = luminance_of(sky.luminaries.moon.lux);
            assert_between(luminance_of(test_sky_lux(sky)) / lux[i], 0.94, 1.06);
        }
    }
    assert_between(lux[0], 0.26, 0.28);
    assert_between(0.5f * (lux[2] + lux[3]) / lux[0], 0.08, 0.105);
}

static void the_full_moon_is_flat_and_the_new_one_earthlit(void **state) {
    (void)state;
    const TestAim aim = {.fov_deg = 0.56f, .side = 64};
    const Scene opposed = moon_scene(180, 0);
    const Scene young = moon_scene(3, 0);
    const TestSky full = test_sky(&opposed, aim);
    const TestSky dark = test_sky(&young, aim);
    const float middle = ring_mean(&full, 0, 0.6f * MOON_RADIUS).y;
    assert_between(ring_mean(&full, 0.9f * MOON_RADIUS, 0.97f * MOON_RADIUS).y / middle, 1, 1.4);
    assert_between(ring_mean(&dark, 0, 0.6f * MOON_RADIUS).y / middle, 0.8e-4, 1.2e-4);
    free(full.pixels);
    free(dark.pixels);
}

static void the_maria_stay_on_the_moon_as_the_camera_turns(void **state) {
    (void)state;
    enum { SIDE = 64, SHIFT = 9 };
    const Scene scene = moon_scene(180, 0);
    const TestSky first = test_sky(&scene, (TestAim){.fov_deg = 0.8f, .side = SIDE});
    const TestSky turned =
        test_sky(&scene, (TestAim){0.8f * SHIFT / SIDE, 0, 0.8f, SIDE, .height_m = 3000});
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (off_north(&first, i) < 0.95f * MOON_RADIUS) {
            assert_between(turned.pixels[i - SHIFT].y / first.pixels[i].y, 0.99, 1.01);
        }
    }
    /* Tranquillitatis is up and to the right, and highlands are below the middle. */
    assert_true(first.pixels[28 * SIDE + 42].y < 0.6f * first.pixels[45 * SIDE + 36].y);
    free(first.pixels);
    free(turned.pixels);
}

static void the_moon_is_there_only_if_placed_or_dated(void **state) {
    (void)state;
    static const struct {
        const char *members;
        bool is_there;
    } cases[] = {{"", false},
                 {"'moon': {'elevation_deg': 10}", true},
                 {"'sun': {'date': '2026-01-03'}", true},
                 {"'sun': {'date': '2026-01-03'}, 'moon': {'enabled': false}", false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Scene scene = test_sky_scene("%s", cases[i].members);
        const TestSky sky = test_sky(&scene, (TestAim){.fov_deg = 10, .side = 2});
        assert_int_equal(sky.luminaries.moon.lux.y > 0, cases[i].is_there);
        free(sky.pixels);
    }
}

static void mirrored_beams_see_no_disc(void **state) {
    (void)state;
    const Scene scene = moon_scene(1, 0);
    const TestSky sky = test_sky(&scene, (TestAim){.fov_deg = 4, .side = 32, .mirrored = true});
    assert_between(test_sky_lux(sky).y, 0, 0);
}

static void every_extreme_gives_finite_light(void **state) {
    (void)state;
    static const char *const extremes[] = {
        "'sun': {" SUN_NORTH
        ", 'diameter_deg': 30, 'distance_au': 0.05, 'lux': 1e7, 'corona': 1e6}",
        "'sun': {" SUN_NORTH ", 'diameter_deg': 0.01, 'distance_au': 1000}, 'moon': {" SUN_NORTH
        "}",
        "'sun': {" SUN_NORTH ", 'diameter_deg': 0.01, 'lux': 1e7, 'corona': 1e6}",
        "'sun': {" SUN_NORTH ", 'lux': 0}, 'moon': {" SUN_NORTH ", 'diameter_deg': 0.01}",
        "'moon': {" SUN_NORTH ", 'diameter_deg': 30, 'exposure': 10}",
        "'sun': {'latitude_deg': 90, 'date': '0000-01-01', 'hour': -8784}",
        "'sun': {'latitude_deg': -90, 'date': '9999-12-31', 'hour': 8784}",
        "'stars': {'brightness': 1e9, 'milky_way': 1000}, 'moon': {'elevation_deg': 90}"};
    static const TestAim aims[] = {{.fov_deg = 0.1f, .side = 15, .time_s = 1e9f},
                                   {.fov_deg = 48, .side = 31, .height_m = 1e8f},
                                   {.fov_deg = 150, .side = 1, .height_m = -1e8f},
                                   {0, 90, 150, .side = 9, .spread = 0.35f},
                                   {0, -90, 20, .side = 9, .mirrored = true}};
    for (int i = 0; i < COUNT_OF(extremes); i++) {
        const Scene scene = test_sky_scene("%s", extremes[i]);
        Device *device = test_device_open(8 << 20);
        Heavens heavens = heavens_new(device, &scene);
        for (int n = 0; n < COUNT_OF(aims); n++) {
            const TestSky sky = test_sky_again(device, &heavens, &scene, aims[n]);
            for (int pixel = 0; pixel < aims[n].side * aims[n].side; pixel++) {
                const Vec3 light = sky.pixels[pixel];
                assert_between(minf(minf(light.x, light.y), light.z), 0, 1e25);
                assert_between(light.x + light.y + light.z, 0, 1e25);
            }
            assert_between(sky.luminaries.sun.lux.y + sky.luminaries.moon.lux.y, 0, 1e10);
            free(sky.pixels);
        }
        test_device_close(device);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_suns_disc_holds_its_lux_at_any_size),
        cmocka_unit_test(its_limb_is_darker_and_redder),
        cmocka_unit_test(mars_has_a_smaller_dimmer_sun),
        cmocka_unit_test(the_corona_is_baumbachs_unless_exaggerated),
        cmocka_unit_test(the_corona_moves_slowly),
        cmocka_unit_test(the_chromosphere_is_a_thin_red_rim),
        cmocka_unit_test(an_eclipse_takes_the_light_that_it_hides),
        cmocka_unit_test(totality_shows_the_corona_round_a_dark_moon),
        cmocka_unit_test(the_moon_is_lit_by_its_angle_from_the_sun_on_that_side),
        cmocka_unit_test(the_moons_lux_is_that_of_its_disc),
        cmocka_unit_test(the_full_moon_is_flat_and_the_new_one_earthlit),
        cmocka_unit_test(the_maria_stay_on_the_moon_as_the_camera_turns),
        cmocka_unit_test(the_moon_is_there_only_if_placed_or_dated),
        cmocka_unit_test(mirrored_beams_see_no_disc),
        cmocka_unit_test(every_extreme_gives_finite_light)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
