/* The stars: where they are, how bright, and that they hold still. */
#include "render/heavens/heavens_fixture.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"

#include <stdlib.h>

/* From the north pole, a star's elevation is its declination. */
#define BARE "'air': {'kind': 'none'}, 'sun': {'latitude_deg': 90, 'date': '2000-01-01', 'lux': 0}"

static const float VEGA_LUX = 2.54e-6f;

static StarCatalog catalog_of(const char *text) {
    StarCatalog catalog;
    Error error;
    assert_ok(stars_decode("test.csv", text, strlen(text), &catalog, &error), error);
    return catalog;
}

static Scene scene_with(const StarCatalog *catalog, const char *members) {
    Scene scene = test_sky_scene("%s", members);
    scene.stars.loaded = catalog;
    scene.stars.milky_way = scene.stars.glow_cd_m2 = 0;
    return scene;
}

/* At a direction in the catalogue's axes. */
static TestAim aim_at(const Scene *scene, Vec3 equatorial, float fov_deg, int side) {
    Device *device = device_open_planner();
    Heavens heavens = heavens_new(device, scene);
    heavens_prepare(device, &heavens, &(Shot){.scene = *scene});
    device_close(device);
    const Vec3 toward = axes_out_of(&heavens.equator, vec3_unit(equatorial));
    return (TestAim){math_atan2(toward.x, toward.y) / RADIANS_PER_DEGREE,
                     math_asin(toward.z) / RADIANS_PER_DEGREE, fov_deg, .side = side};
}

static float lux_at(const Scene *scene, Vec3 equatorial) {
    return luminance_of(test_sky_lux(test_sky(scene, aim_at(scene, equatorial, 1, 56))));
}

static void a_star_keeps_its_lux_as_the_camera_turns(void **state) {
    (void)state;
    StarCatalog catalog = catalog_of("ra,dec,mag\n0,0,0\n6,20,4\n12,-45,7.5\n");
    const Scene scene = scene_with(&catalog, BARE);
    static const float fovs_deg[] = {0.1f, 3, 25};
    Device *device = test_device_open(8 << 20);
    Heavens heavens = heavens_new(device, &scene);
    for (int n = 0; n < 27; n++) {
        const CatalogStar *star = &catalog.stars[n % 3];
        TestAim aim = aim_at(&scene, star->toward, fovs_deg[n / 3 % 3], 60);
        aim.azimuth_deg += 0.13f * (float)n * aim.fov_deg / 60;
        aim.elevation_deg += 0.07f * (float)n * aim.fov_deg / 60;
        aim.shrink = 1 + n % 4;
        aim.spread = n % 2 ? 1 : 0.35f;
        const float lux = luminance_of(test_sky_lux(test_sky_again(device, &heavens, &scene, aim)));
        assert_between(lux / (VEGA_LUX * math_pow(10, -0.4f * star->magnitude)), 0.99, 1.01);
    }
    test_device_close(device);
    stars_free(&catalog);
}

static void it_is_as_bright_in_the_corner_as_in_the_middle(void **state) {
    (void)state;
    StarCatalog catalog = catalog_of("ra,dec,mag\n0,0,5.5\n");
    const Scene scene = scene_with(&catalog, BARE);
    TestAim aim = aim_at(&scene, vec3(1, 0, 0), 90, 128);
    aim.azimuth_deg += 35;
    aim.elevation_deg += 30;
    assert_between(luminance_of(test_sky_lux(test_sky(&scene, aim))) / star_lux(5.5f), 0.98, 1.02);
    stars_free(&catalog);
}

/* Three faces of the index meet at (1, 1, 1) in galactic axes. The sum is weighed by a window
 * that is fixed to the sky. */
static void procedural_stars_are_steady_across_the_seams_of_their_index(void **state) {
    (void)state;
    enum { SIDE = 96 };
    const Scene scene = scene_with(NULL, BARE);
    const Vec3 corner = {-0.4284323f, -1.5163431f, 0.719131f};
    const TestAim aim = aim_at(&scene, corner, 6, SIDE);
    float sums[4] = {0};
    for (int n = 0; n < COUNT_OF(sums); n++) {
        TestAim turned = aim;
        turned.azimuth_deg += 0.017f * (float)n;
        turned.elevation_deg += 0.011f * (float)n;
        const TestSky sky = test_sky(&scene, turned);
        const Vec3 middle = vec3_bearing(aim.azimuth_deg * RADIANS_PER_DEGREE,
                                         aim.elevation_deg * RADIANS_PER_DEGREE);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const float off = vec3_length(vec3_sub(test_sky_direction(&sky, i), middle));
            sums[n] += sky.pixels[i].y * smoothstep(0.048f, 0.01f, off);
        }
        free(sky.pixels);
        assert_between(sums[n] / sums[0], 0.998, 1.002);
    }
}

static float mean_luminance(const Scene *scene, Vec3 equatorial, float fov_deg, int side) {
    const TestSky sky = test_sky(scene, aim_at(scene, equatorial, fov_deg, side));
    const float width = sky.camera.pixel * (float)side;
    return luminance_of(test_sky_lux(sky)) / (width * width);
}

static const Vec3 GALACTIC_CENTRE = {-0.0549f, -0.8734f, -0.4838f};
static const Vec3 GALACTIC_POLE = {-0.8677f, -0.1981f, 0.456f};

static void faint_stars_give_the_same_light_drawn_or_merged(void **state) {
    (void)state;
    StarCatalog catalog = catalog_of("ra,dec,mag\n0,0,30\n");
    Scene scene = scene_with(&catalog, BARE);
    assert_between(mean_luminance(&scene, GALACTIC_CENTRE, 12, 8), 0, 0);
    scene.stars.fill = true;
    const float merged = mean_luminance(&scene, GALACTIC_CENTRE, 12, 8);
    assert_between(mean_luminance(&scene, GALACTIC_CENTRE, 12, 256) / merged, 0.9, 1.1);
    assert_between(merged / mean_luminance(&scene, GALACTIC_POLE, 12, 8), 4, 6);
    stars_free(&catalog);
}

/* The real sky has 15, 170, 1600 and 5000 down to these magnitudes. */
static void procedural_stars_are_as_many_as_real_ones(void **state) {
    (void)state;
    const Scene scene = test_sky_scene("%s", "");
    Device *device = test_device_open(8 << 20);
    StarList list = star_list_new(device, &scene.stars);
    star_list_fill(device, &list, &scene.stars);
    Star *stars = test_download(device, list.stars, (size_t)list.room * sizeof *stars);
    static const float counts[][2] = {{1, 15}, {3, 170}, {5, 1600}, {6, 5000}};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        float count = 0;
        for (int n = 0; n < list.room; n++) {
            count += (float)(stars[n].lux > star_lux(counts[i][0]));
        }
        assert_between(count / counts[i][1], 0.8, 1.25);
    }
    float in_plane = 0;
    float at_poles = 0;
    for (int n = 0; n < list.room; n++) {
        in_plane += (float)(fabsf(stars[n].toward.z) < 0.15f);
        at_poles += (float)(fabsf(stars[n].toward.z) > 0.85f);
    }
    assert_between(in_plane / at_poles, 2, 3.5);
    free(stars);
    test_device_close(device);
}

static void the_milky_way_is_brightest_in_sagittarius(void **state) {
    (void)state;
    const Scene scene = test_sky_scene(BARE);
    const float centre = mean_luminance(&scene, GALACTIC_CENTRE, 20, 32);
    assert_between(centre, 3e-4, 1e-3);
    assert_between(mean_luminance(&scene, vec3_scale(GALACTIC_CENTRE, -1), 20, 32) / centre, 0.2,
                   0.6);
    assert_between(mean_luminance(&scene, GALACTIC_POLE, 20, 32), 1.5e-5, 6e-5);
}

/* The pixel that is highest in that mix of primaries. */
static int pixel_most(const TestSky *sky, Vec3 primary) {
    int best = 0;
    for (int i = 0; i < sky->camera.width * sky->camera.height; i++) {
        best = vec3_dot(sky->pixels[i], primary) > vec3_dot(sky->pixels[best], primary) ? i : best;
    }
    return best;
}

/* On a January evening in the north he stands in the south, with red Betelgeuse at the upper left
 * and blue Rigel at the lower right. From the south he stands on his head. */
static void orion_is_not_mirrored(void **state) {
    (void)state;
    enum { SIDE = 96 };
    StarCatalog catalog = catalog_of("ra,dec,mag,ci\n5.92,7.41,0.45,1.5\n5.242,-8.2,0.18,-0.03\n");
    for (int hemisphere = 1; hemisphere >= -1; hemisphere -= 2) {
        Scene scene = scene_with(&catalog, "'sun': {'date': '2026-01-18', 'hour': 21.6}");
        scene.sun.latitude_deg = 45 * (float)hemisphere;
        const TestSky sky =
            test_sky(&scene, (TestAim){hemisphere > 0 ? 180 : 0, 45, 30, .side = SIDE});
        const int red = pixel_most(&sky, vec3(1, 0, -1));
        const int blue = pixel_most(&sky, vec3(-1, 0, 1));
        assert_between(hemisphere * (blue % SIDE - red % SIDE), 29, 35);
        const int rows_lower = blue / SIDE - red / SIDE;
        assert_between(hemisphere * rows_lower, 46, 52);
        free(sky.pixels);
    }
    stars_free(&catalog);
}

static void an_observer_elsewhere_sees_parallax_and_the_sun(void **state) {
    (void)state;
    StarCatalog catalog = catalog_of("ra,dec,dist,mag\n0,0,0,-26.7\n0,0,3,1\n0,60,100000,2\n");
    const Scene home = scene_with(&catalog, BARE);
    const Scene away = scene_with(&catalog, BARE ", 'stars': {'observer_pc': [0, 4, 0]}");
    const Scene there = scene_with(&catalog, BARE ", 'stars': {'observer_pc': [3, 0, 0]}");
    assert_between(lux_at(&home, vec3(1, 0, 0)) / star_lux(1), 0.99, 1.01);
    assert_between(lux_at(&away, vec3(1, 0, 0)), 0, 0);
    assert_between(lux_at(&away, vec3(3, -4, 0)) / star_lux(1), 0.356, 0.364);
    assert_between(lux_at(&away, catalog.stars[1].toward) / star_lux(2), 0.99, 1.01);
    /* The Sun has magnitude 4.83 from 10 parsecs. */
    assert_between(lux_at(&away, vec3(0, -1, 0)) / star_lux(4.83f), 6.19, 6.31);
    assert_between(lux_at(&there, vec3(1, 0, 0)), 0, 0);
    stars_free(&catalog);
}

static void the_moon_hides_a_star(void **state) {
    (void)state;
    StarCatalog catalog = catalog_of("ra,dec,mag\n0,30,6\n");
    Scene scene = scene_with(&catalog, BARE);
    const TestAim aim = aim_at(&scene, catalog.stars[0].toward, 1, 56);
    scene.moon.azimuth_deg = aim.azimuth_deg;
    scene.moon.elevation_deg = aim.elevation_deg + 0.15f;
    assert_between(lux_at(&scene, catalog.stars[0].toward), 0, 0);
    scene.moon.elevation_deg += 0.25f;
    assert_between(lux_at(&scene, catalog.stars[0].toward) / star_lux(6), 0.99, 1.01);
    stars_free(&catalog);
}

/* A clear sky has more than 1000 cd/m² by day, and 160 at sunset. */
static void only_stars_that_daylight_hides_are_skipped(void **state) {
    (void)state;
    StarCatalog catalog = catalog_of("ra,dec,mag\n0,60,6\n");
    Scene scene =
        scene_with(&catalog, "'sun': {'azimuth_deg': 180, 'elevation_deg': 40, 'corona': 0}");
    TestAim aim = aim_at(&scene, catalog.stars[0].toward, 1, 56);
    assert_between(test_sky_lux(test_sky(&scene, aim)).y, 0, 0);
    aim.height_m = 400e3f;
    assert_between(test_sky_lux(test_sky(&scene, aim)).y / star_lux(6), 0.99, 1.01);
    scene.air.kind = AIR_NONE;
    assert_between(lux_at(&scene, catalog.stars[0].toward) / star_lux(6), 0.99, 1.01);
    scene.air.kind = AIR_EARTH;
    scene.stars.brightness = 1000;
    assert_between(lux_at(&scene, catalog.stars[0].toward) / star_lux(6), 990, 1010);
    scene.stars.brightness = 1;
    scene.sun.elevation_deg = -1.2f;
    assert_between(lux_at(&scene, catalog.stars[0].toward) / star_lux(6), 0.99, 1.01);
    stars_free(&catalog);
}

static void a_frame_does_not_depend_on_those_before_it(void **state) {
    (void)state;
    StarCatalog catalog = catalog_of("ra,dec,dist,mag\n0,0,3,1\n");
    for (int n = 0; n < 2; n++) {
        const Scene first = scene_with(n ? &catalog : NULL, BARE);
        const Scene later =
            scene_with(n ? &catalog : NULL, n ? BARE ", 'stars': {'observer_pc': [0, 0.1, 0]}"
                                              : BARE ", 'stars': {'seed': 2}");
        const TestAim aim = aim_at(&first, vec3(1, 0, 0), 20, 32);
        Device *device = test_device_open(8 << 20);
        Heavens heavens = heavens_new(device, &first);
        const TestSky before = test_sky_again(device, &heavens, &first, aim);
        const TestSky after = test_sky_again(device, &heavens, &later, aim);
        const TestSky alone = test_sky(&later, aim);
        assert_memory_equal(after.pixels, alone.pixels, sizeof(Vec3[32][32]));
        assert_memory_not_equal(after.pixels, before.pixels, sizeof(Vec3[32][32]));
        free(before.pixels);
        free(after.pixels);
        free(alone.pixels);
        test_device_close(device);
    }
    stars_free(&catalog);
}

static void a_given_glow_is_even_and_white(void **state) {
    (void)state;
    const Scene scene = test_sky_scene("'stars': {'glow_cd_m2': 100}");
    const TestSky sky = test_sky(&scene, (TestAim){0, 30, 120, .side = 32});
    for (int i = 0; i < 32 * 32; i++) {
        assert_memory_equal(&sky.pixels[i], &((Vec3){100, 100, 100}), sizeof(Vec3));
    }
    assert_memory_equal(&sky.luminaries.glow, sky.pixels, sizeof(Vec3));
    free(sky.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_star_keeps_its_lux_as_the_camera_turns),
        cmocka_unit_test(it_is_as_bright_in_the_corner_as_in_the_middle),
        cmocka_unit_test(procedural_stars_are_steady_across_the_seams_of_their_index),
        cmocka_unit_test(faint_stars_give_the_same_light_drawn_or_merged),
        cmocka_unit_test(procedural_stars_are_as_many_as_real_ones),
        cmocka_unit_test(the_milky_way_is_brightest_in_sagittarius),
        cmocka_unit_test(orion_is_not_mirrored),
        cmocka_unit_test(an_observer_elsewhere_sees_parallax_and_the_sun),
        cmocka_unit_test(the_moon_hides_a_star),
        cmocka_unit_test(only_stars_that_daylight_hides_are_skipped),
        cmocka_unit_test(a_frame_does_not_depend_on_those_before_it),
        cmocka_unit_test(a_given_glow_is_even_and_white)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
