/* The laws of maria, ice, regolith, frost, grit and rocks. */
#include "base/test.h"
#include "planet/bands/transect_fixture.h"

#include <stdlib.h>

#define MOON "'format': 1, 'kind': 'planet', 'radius_m': 1737400, 'mass_kg': 7.342e22, "
#define ICY "'format': 1, 'kind': 'planet', 'radius_m': 250000, 'mass_kg': 1e20, "

enum { WIDTH = 128, HEIGHT = 64, COUNT = WIDTH * HEIGHT, GREEN = SITE_SOIL + 1 };

static const Layout MAP = {.kind = LAYOUT_EQUIRECT, .width = WIDTH, .height = HEIGHT};
static const Vec3d ANYWHERE = {0, 0, 0};

static Layout patch_at(double latitude_deg, double longitude_deg, double cell_m) {
    return layout_of_patch(basis_at(latitude_deg, longitude_deg), cell_m, WIDTH, HEIGHT);
}

/* A row is sampled alone, and then in the middle of a narrow patch, where its sites fall in other
 * packs and spans and are searched for with other rows. */
static void a_site_does_not_depend_on_its_neighbours_in_the_batch(void **state) {
    (void)state;
    enum { ROW = 37, ROWS = 9 };
    static const char *const PRESETS[] = {
        "{'extends': 'luna'}", "{'extends': 'iapetus'}", "{'extends': 'miranda'}",
        ("{" ICY "'layers': [{'type': 'ice', 'lanes': 40, 'stripes': 4, 'chaos': 0.5}, "
         "{'type': 'frost', 'below_k': 230}, {'type': 'rocks', 'abundance': 3}]}")};
    for (size_t p = 0; p < sizeof PRESETS / sizeof *PRESETS; p++) {
        TestPlanet *test = test_planet_new("%s", PRESETS[p]);
        for (int n = 0; n < 8; n++) {
            const Basis middle = basis_at(15 * (n - 7.5) * (n & 1 ? 0.1 : 0.7), 50 * n - 350);
            const Layout alone = layout_of_patch(middle, 0.01 * pow(8, n), ROW, 1);
            const Layout among = layout_of_patch(middle, alone.cell_m, ROW, ROWS);
            double *heights[2] = {test_planet_heights(test, alone),
                                  test_planet_heights(test, among)};
            assert_memory_equal(heights[0], heights[1] + ROWS / 2 * ROW, ROW * sizeof(double));
            float *soils[2] = {test_planet_cover(test, alone, SITE_SOIL),
                               test_planet_cover(test, among, SITE_SOIL)};
            assert_memory_equal(soils[0], soils[1] + ROWS / 2 * ROW, ROW * sizeof(float));
            for (int i = 0; i < 2; i++) {
                free(heights[i]);
                free(soils[i]);
            }
        }
        test_planet_free(test);
    }
}

static void lava_floods_the_share_asked_for_and_mostly_one_side(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new("{" MOON "'layers': [{'type': 'maria', 'flooded': 0.2}]}");
    float *mare = test_planet_cover(test, MAP, SITE_MARE);
    double sides[2] = {0, 0};
    for (int i = 0; i < COUNT; i++) {
        const Vec3d up = layout_bearing(&MAP, 1, i % WIDTH, i / WIDTH).direction;
        sides[up.x > 0] += mare[i] > 0.3f ? sqrt(1 - up.z * up.z) * PRECISE_PI / (2 * COUNT) : 0;
    }
    assert_between(sides[0] + sides[1], 0.17, 0.23);
    assert_between(sides[0], 0, 0.2 * sides[1]);
    free(mare);
    test_planet_free(test);
}

static void maria_reflect_7_per_cent_and_highlands_13(void **state) {
    (void)state;
    TestPlanet *test =
        test_planet_new("{" MOON "'layers': [{'type': 'maria'}, {'type': 'regolith'}]}");
    float *mare = test_planet_cover(test, MAP, SITE_MARE);
    float *soil = test_planet_cover(test, MAP, (SiteCover)GREEN);
    double sums[2] = {0, 0};
    int counts[2] = {0, 0};
    for (int i = 0; i < COUNT; i++) {
        if (mare[i] < 0.01f || mare[i] > 0.9f) {
            sums[mare[i] > 0.5f] += (double)soil[i];
            counts[mare[i] > 0.5f]++;
        }
    }
    assert_between(sums[0] / counts[0], 0.12, 0.14);
    assert_between(sums[1] / counts[1], 0.06, 0.08);
    free(mare);
    free(soil);
    test_planet_free(test);
}

static void no_basin_shore_or_cap_makes_a_cliff(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new("{" MOON "'layers': [{'type': 'maria'}, {'type': 'craters', "
                                       "'smallest_m': 500}, {'type': 'frost', 'below_k': 200}]}");
    assert_between(transects_steepest(test, ANYWHERE, 1, 60, 6e5, 500), 0.1, 2.5);
    assert_between(transects_steepest(test, vec3d(0, 0, 1), 0.2, 10, 1e6, 2e4), 0.01, 2.5);
    test_planet_free(test);
}

static void no_rift_raft_or_ridge_makes_a_step(void **state) {
    (void)state;
    TestPlanet *test =
        test_planet_new("{" ICY "'layers': [{'type': 'ice', 'lanes': 30, 'coronae': 3, "
                        "'stripes': 4, 'chaos': 0.2, 'ridge_m': 5000}]}");
    assert_between(transects_steepest(test, ANYWHERE, 1, 100, 1.5e5, 200), 0.3, 3);
    test_planet_free(test);
}

static void enceladus_has_stripes_on_new_ground_at_its_south_pole(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new("{'extends': 'enceladus'}");
    const Layout pole = patch_at(-90, 0, 1000);
    float *age = test_planet_shape(test, pole, SHAPE_AGE);
    float *blue = test_planet_cover(test, pole, SITE_MARE);
    int striped = 0;
    for (int i = 0; i < COUNT; i++) {
        assert_between(age[i], 0, 1e-6);
        striped += blue[i] > 0.5f;
    }
    assert_between(striped, 0.1 * COUNT, 0.4 * COUNT);
    free(age);
    free(blue);
    test_planet_free(test);
}

static void iapetus_is_dark_in_front_and_has_a_ridge_there(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new("{'extends': 'iapetus'}");
    assert_between(test_planet_cover_mean(test, patch_at(0, -90, 5000), (SiteCover)GREEN), 0.02,
                   0.06);
    assert_between(test_planet_cover_mean(test, patch_at(0, 90, 5000), (SiteCover)GREEN), 0.5, 0.7);
    double *heights = test_planet_heights(test, patch_at(0, -90, 5000));
    double rise_m = 0;
    for (int x = 0; x < WIDTH; x++) {
        rise_m += heights[COUNT / 2 + x] - 0.5 * (heights[x] + heights[COUNT - WIDTH + x]);
    }
    assert_between(rise_m / WIDTH, 8000, 20000);
    free(heights);
    test_planet_free(test);
}

static void frost_lies_only_where_it_is_cold(void **state) {
    (void)state;
    TestPlanet *test =
        test_planet_new("{'format': 1, 'kind': 'planet', 'radius_m': 3389500, 'pressure_pa': 636, "
                        "'temperature_k': 210, 'layers': [{'type': 'frost'}]}");
    assert_between(test_planet_cover_mean(test, patch_at(90, 0, 3000), SITE_ICE), 0.75, 1);
    assert_between(test_planet_cover_mean(test, patch_at(-90, 0, 3000), SITE_ICE), 0.75, 1);
    assert_between(test_planet_cover_mean(test, patch_at(55, 0, 3000), SITE_ICE), 0, 0);
    test_planet_free(test);
}

/* Samples a metre apart or more, so that they see many clusters, but with a blur of their own. */
static double mean_at_blur(const TestPlanet *test, double blur_m, SiteCover cover) {
    Layout layout = patch_at(10, 20, 37);
    layout.blur_m = blur_m;
    return test_planet_cover_mean(test, layout, cover);
}

static void stones_and_grit_keep_their_mean_as_they_fade(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new(
        "{" MOON "'layers': [{'type': 'grit'}, {'type': 'rocks', 'abundance': 1}]}");
    const double far = mean_at_blur(test, 20, SITE_ROCK);
    for (int n = 0; n < 4; n++) {
        const double blur_m = 0.001 * pow(6, n);
        assert_between(mean_at_blur(test, blur_m, SITE_ROCK) / far, 0.8, 1.2);
        assert_between(mean_at_blur(test, blur_m, (SiteCover)GREEN), 0.155, 0.165);
    }
    test_planet_free(test);
}

static double tallest_m(const TestPlanet *test, Layout layout) {
    double *heights = test_planet_heights(test, layout);
    double lowest = heights[0];
    double highest = heights[0];
    for (int i = 0; i < COUNT; i++) {
        lowest = mind(lowest, heights[i]);
        highest = maxd(highest, heights[i]);
    }
    free(heights);
    return highest - lowest;
}

static void stones_stand_on_land_and_not_in_deep_water(void **state) {
    (void)state;
    for (int is_deep = 0; is_deep < 2; is_deep++) {
        TestPlanet *test = test_planet_new(
            "{" MOON
            "'layers': [{'type': 'sea', 'level_m': %d}, {'type': 'rocks', 'abundance': 2}]}",
            is_deep ? 3 : -3);
        assert_between(tallest_m(test, patch_at(0, 0, 0.1)), is_deep ? 0 : 0.1, is_deep ? 0 : 3);
        test_planet_free(test);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_site_does_not_depend_on_its_neighbours_in_the_batch),
        cmocka_unit_test(lava_floods_the_share_asked_for_and_mostly_one_side),
        cmocka_unit_test(maria_reflect_7_per_cent_and_highlands_13),
        cmocka_unit_test(no_basin_shore_or_cap_makes_a_cliff),
        cmocka_unit_test(no_rift_raft_or_ridge_makes_a_step),
        cmocka_unit_test(enceladus_has_stripes_on_new_ground_at_its_south_pole),
        cmocka_unit_test(iapetus_is_dark_in_front_and_has_a_ridge_there),
        cmocka_unit_test(frost_lies_only_where_it_is_cold),
        cmocka_unit_test(stones_and_grit_keep_their_mean_as_they_fade),
        cmocka_unit_test(stones_stand_on_land_and_not_in_deep_water)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
