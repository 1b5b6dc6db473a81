/* The laws of the sea, the climate, dunes and biomes. */
#include "base/test.h"
#include "planet/albedo.h"
#include "planet/bands/transect_fixture.h"

#include <stdlib.h>

#define EARTH "'format': 1, 'kind': 'planet', 'pressure_pa': 101325, "
#define CRUST "{ 'type': 'plates' }, { 'type': 'belts' }, "
#define PLAIN(height)                                                                              \
    "{ 'type': 'noise', 'height_m': 0, 'finest_m': 1e7, 'offset_m': " #height " }, "

enum { WIDTH = 256, HEIGHT = 128, COUNT = WIDTH * HEIGHT };

static const Layout MAP = {
    .kind = LAYOUT_EQUIRECT, .width = WIDTH, .height = HEIGHT, .blur_m = 1e4};

static double latitude_of(int i) {
    const int row = i / WIDTH;
    return 90 - 180 * (row + 0.5) / HEIGHT;
}

/* A sample's share of the sphere. */
static double area_of(int i) {
    return precise_cos(latitude_of(i) * PRECISE_DEGREE) * PRECISE_PI / (2 * COUNT);
}

static void the_sea_floods_its_share_and_stands_at_zero(void **state) {
    (void)state;
    for (int tenths = 1; tenths < 10; tenths += 3) {
        TestPlanet *test = test_planet_new(
            "{" EARTH "'ocean': 0.%d, 'layers': [" CRUST "{ 'type': 'sea' } ] }", tenths);
        double *heights = test_planet_heights(test, MAP);
        float *water = test_planet_shape(test, MAP, SHAPE_WATER);
        double flooded = 0;
        for (int i = 0; i < COUNT; i++) {
            flooded += heights[i] < 0 ? area_of(i) : 0;
            assert_true(water[i] == 0);
        }
        assert_true(test->planet.sea.present);
        assert_between(flooded, 0.1 * tenths - 0.01, 0.1 * tenths + 0.01);
        free(water);
        free(heights);
        test_planet_free(test);
    }
}

static void warmth_keeps_its_mean_and_falls_with_latitude_and_height(void **state) {
    (void)state;
    TestPlanet *low = test_planet_new("{" EARTH "'layers': [ { 'type': 'climate' } ] }");
    TestPlanet *high =
        test_planet_new("{" EARTH "'layers': [" PLAIN(3000) "{ 'type': 'climate' } ] }");
    float *warm = test_planet_cover(low, MAP, SITE_TEMPERATURE);
    float *cold = test_planet_cover(high, MAP, SITE_TEMPERATURE);
    double mean_k = 0;
    for (int i = 0; i < COUNT; i++) {
        mean_k += area_of(i) * (double)warm[i];
        assert_between(warm[i] - cold[i], 17.8, 18.2);
    }
    assert_between(mean_k, 287.9, 288.1);
    assert_between(warm[COUNT / 2] - warm[0], 45, 49);
    free(cold);
    free(warm);
    test_planet_free(high);
    test_planet_free(low);
}

/* The rain a little to the west of high ground over that to its east, between two latitudes. */
static double west_over_east(const double *heights, const float *rain, double from_deg,
                             double to_deg) {
    enum { ASIDE = 3 };
    double west = 0;
    double east = 0;
    for (int i = 0; i < COUNT; i++) {
        if (fabs(latitude_of(i)) > from_deg && fabs(latitude_of(i)) < to_deg && heights[i] > 2500) {
            west += (double)rain[i - ASIDE];
            east += (double)rain[i + ASIDE];
        }
    }
    assert_true(east > 0);
    return west / east;
}

/* Islands of noise have no side of their own, so only the wind can tell west from east. */
static void the_lee_of_high_ground_is_dry(void **state) {
    (void)state;
    for (int retrograde = 0; retrograde < 2; retrograde++) {
        TestPlanet *test = test_planet_new(
            "{" EARTH
            "'layers': [ { 'type': 'noise', 'feature_m': 9e5, 'finest_m': 8e5, 'height_m': 9000 }, "
            "{ 'type': 'sea' }, { 'type': 'climate', 'inland_m': 1e8, 'retrograde': %s } ] }",
            retrograde ? "true" : "false");
        double *heights = test_planet_heights(test, MAP);
        float *rain = test_planet_cover(test, MAP, SITE_RAIN);
        const double westerlies = west_over_east(heights, rain, 42, 58);
        const double trades = west_over_east(heights, rain, 0, 18);
        print_message("west over east: %.2f in middle latitudes, %.2f in the tropics\n", westerlies,
                      trades);
        assert_between(retrograde ? 1 / westerlies : westerlies, 2, 50);
        assert_between(retrograde ? trades : 1 / trades, 2, 50);
        free(rain);
        free(heights);
        test_planet_free(test);
    }
}

static TestPlanet *erg_new(void) {
    return test_planet_new(
        "{" EARTH "'layers': [ { 'type': 'plates', 'continents': 0, 'step_m': 0, 'swell_m': 0 }, "
        "{ 'type': 'dunes', 'cover': 1 } ] }");
}

/* At the equator, the date line, an edge and a corner of the cube, and the poles. */
static const double PLACES[][2] = {{0, 10}, {5, 180}, {10, 45}, {35.26439, 45}, {90, 0}, {-90, 0}};
enum { PLACE_COUNT = sizeof PLACES / sizeof *PLACES };

static void dunes_are_alike_everywhere_and_steeper_on_one_side(void **state) {
    (void)state;
    enum { SIDE = 128 };
    const double cell_m = 12;
    TestPlanet *test = erg_new();
    for (int n = 0; n < PLACE_COUNT; n++) {
        const Basis there = basis_at(PLACES[n][0], PLACES[n][1]);
        double *heights = test_planet_heights(test, layout_of_patch(there, cell_m, SIDE, SIDE));
        double squares = 0;
        Vec3d cubes = {0, 0, 0};
        for (int i = 0; i < SIDE * (SIDE - 1); i++) {
            const double x = i % SIDE ? (heights[i] - heights[i - 1]) / cell_m : 0;
            const double y = (heights[i + SIDE] - heights[i]) / cell_m;
            squares += (x * x + y * y) / (SIDE * SIDE);
            cubes = vec3d_step(cubes, vec3d(x, y, 0), (x * x + y * y) / (SIDE * SIDE));
        }
        assert_between(sqrt(squares), 0.1, 0.35);
        assert_between(vec3d_length(cubes) / pow(squares, 1.5), 0.3, 4);
        assert_between(transects_steepest(test, there.z, 3e-4, 12, 3000, 0.01), 0.3, 2.5);
        free(heights);
    }
    test_planet_free(test);
}

static void dunes_need_air_and_dry_ground(void **state) {
    (void)state;
    TestPlanet *airless =
        test_planet_new("{ 'format': 1, 'kind': 'planet', 'layers': [ { 'type': 'dunes' } ] }");
    assert_int_equal(airless->planet.stage_count, 0);
    test_planet_free(airless);
    TestPlanet *test =
        test_planet_new("{" EARTH "'layers': [" CRUST
                        "{ 'type': 'sea' }, { 'type': 'climate' }, { 'type': 'dunes' } ] }");
    double *heights = test_planet_heights(test, MAP);
    float *rain = test_planet_cover(test, MAP, SITE_RAIN);
    float *sand = test_planet_cover(test, MAP, SITE_SAND);
    double sandy = 0;
    for (int i = 0; i < COUNT; i++) {
        assert_true(sand[i] == 0 || (heights[i] > 0 && rain[i] < 0.3f));
        sandy += area_of(i) * (double)sand[i];
    }
    assert_between(sandy, 0.002, 0.05);
    free(sand);
    free(rain);
    free(heights);
    test_planet_free(test);
}

static double zone_mean(const TestPlanet *test, double latitude_deg, SiteCover cover) {
    return test_planet_cover_mean(test, layout_of_patch(basis_at(latitude_deg, 0), 2e4, 256, 4),
                                  cover);
}

static void cover_follows_warmth_by_latitude_and_by_the_final_height(void **state) {
    (void)state;
    TestPlanet *low =
        test_planet_new("{" EARTH "'layers': [" PLAIN(100) "{ 'type': 'biomes' } ] }");
    assert_between(zone_mean(low, 50, SITE_FOREST), 0.6, 1);
    assert_between(zone_mean(low, 50, SITE_ICE), 0, 0.001);
    assert_between(zone_mean(low, 0, SITE_GRASS), 0.4, 1);
    assert_between(zone_mean(low, 90, SITE_ICE), 0.6, 1);
    assert_between(zone_mean(low, 90, SITE_FOREST), 0, 0.001);
    test_planet_free(low);
    TestPlanet *high = test_planet_new(
        "{" EARTH "'layers': [ { 'type': 'climate' }," PLAIN(6000) "{ 'type': 'biomes' } ] }");
    assert_between(zone_mean(high, 0, SITE_ICE), 0.9, 1);
    assert_between(zone_mean(high, 0, SITE_TEMPERATURE), 264, 266.5);
    test_planet_free(high);
}

static void cover_and_colour_keep_their_means_at_any_blur(void **state) {
    (void)state;
    static const SiteCover COVERS[] = {SITE_FOREST, SITE_GRASS, SITE_SOIL + 1};
    TestPlanet *test =
        test_planet_new("{" EARTH "'layers': [" PLAIN(100) "{ 'type': 'biomes' } ] }");
    for (int n = 0; n < 3; n++) {
        Layout layout = layout_of_patch(basis_at(28, 45), 9000, 96, 96);
        const double coarse = test_planet_cover_mean(test, layout, COVERS[n]);
        for (int decade = -2; decade < 4; decade++) {
            layout.blur_m = pow(10, decade);
            assert_between(test_planet_cover_mean(test, layout, COVERS[n]) / coarse, 0.87, 1.15);
        }
    }
    test_planet_free(test);
}

static void plants_add_decimetres_and_trees_stand_apart_from_the_heights(void **state) {
    (void)state;
    enum { SIDE = 96 };
    TestPlanet *test = test_planet_new(
        "{" EARTH "'layers': [" PLAIN(100) "{ 'type': 'biomes', 'canopy_m': 20 } ] }");
    for (int is_near = 0; is_near < 2; is_near++) {
        Layout layout = layout_of_patch(basis_at(35.26439, 45), 500, SIDE, SIDE);
        layout.blur_m = is_near ? 0.005 : 0.6;
        double *heights = test_planet_heights(test, layout);
        float *canopy_m = test_planet_cover(test, layout, SITE_CANOPY);
        double most_m = 0;
        float tallest_m = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            most_m = maxd(most_m, fabs(heights[i] - 100));
            tallest_m = maxf(tallest_m, canopy_m[i]);
        }
        assert_between(most_m, 0.05, 0.5);
        assert_between(tallest_m, 16, 24.5);
        free(heights);
        free(canopy_m);
    }
    test_planet_free(test);
}

static void a_half_opaque_sea_is_half_as_deep(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new(
        "{" EARTH "'layers': [" CRUST
        "{ 'type': 'sea', 'level_m': 0, 'plain_m': 0, 'beach_m': 0, 'opacity': 0.5 } ] }");
    double *heights = test_planet_heights(test, MAP);
    float *water = test_planet_shape(test, MAP, SHAPE_WATER);
    int deep = 0;
    for (int i = 0; i < COUNT; i++) {
        assert_between((double)water[i] - 0.5 * mind(heights[i], 0), -0.001, 0.001);
        deep += heights[i] < -1000;
    }
    assert_true(deep > COUNT / 4);
    free(water);
    free(heights);
    test_planet_free(test);
}

static void sea_ice_is_white_over_any_depth(void **state) {
    (void)state;
    const Vec3 bed = {0.42f, 0.39f, 0.29f};
    assert_between(water_albedo(bed_under_ice(bed, 0), 4000).y, 0, 0.02);
    assert_between(water_albedo(bed_under_ice(bed, 0.5f), 4000).y, 0.35, 0.45);
    assert_between(water_albedo(bed_under_ice(bed, 1), 4000).y, 0.7, 0.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sea_floods_its_share_and_stands_at_zero),
        cmocka_unit_test(warmth_keeps_its_mean_and_falls_with_latitude_and_height),
        cmocka_unit_test(the_lee_of_high_ground_is_dry),
        cmocka_unit_test(dunes_are_alike_everywhere_and_steeper_on_one_side),
        cmocka_unit_test(dunes_need_air_and_dry_ground),
        cmocka_unit_test(cover_follows_warmth_by_latitude_and_by_the_final_height),
        cmocka_unit_test(cover_and_colour_keep_their_means_at_any_blur),
        cmocka_unit_test(plants_add_decimetres_and_trees_stand_apart_from_the_heights),
        cmocka_unit_test(a_half_opaque_sea_is_half_as_deep),
        cmocka_unit_test(sea_ice_is_white_over_any_depth)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
