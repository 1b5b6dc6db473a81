/* The laws of plates, belts and volcanism. */
#include "base/test.h"
#include "planet/bands/crust/tectonics.h"
#include "planet/bands/transect_fixture.h"

#include <stdlib.h>

#define EARTH "'format': 1, 'kind': 'planet', 'pressure_pa': 101325, "
#define MARS "'format': 1, 'kind': 'planet', 'radius_m': 3389500, 'pressure_pa': 636, "

enum { WIDTH = 192, HEIGHT = 96, COUNT = WIDTH * HEIGHT };

static const Layout MAP = {
    .kind = LAYOUT_EQUIRECT, .width = WIDTH, .height = HEIGHT, .blur_m = 2e4};
static const Vec3d ANYWHERE = {0, 0, 0};

/* A sample's share of the sphere. */
static double area_of(int i) {
    const int row = i / WIDTH;
    return precise_sin(PRECISE_PI * (row + 0.5) / HEIGHT) * PRECISE_PI / (2 * COUNT);
}

static double share_between(const double *heights, double low_m, double high_m) {
    double share = 0;
    for (int i = 0; i < COUNT; i++) {
        share += heights[i] >= low_m && heights[i] < high_m ? area_of(i) : 0;
    }
    return share;
}

static double moment_about(const double *heights, double mean, int power) {
    double sum = 0;
    for (int i = 0; i < COUNT; i++) {
        sum += area_of(i) * pow(heights[i] - mean, power);
    }
    return sum;
}

/* The middle of the fullest kilometre of heights within the range. */
static double hump_between(const double *heights, int low_m, int high_m) {
    int best_m = low_m;
    for (int middle_m = low_m; middle_m <= high_m; middle_m += 100) {
        if (share_between(heights, middle_m - 500, middle_m + 500) >
            share_between(heights, best_m - 500, best_m + 500)) {
            best_m = middle_m;
        }
    }
    return best_m;
}

static void earth_has_two_humps_in_its_heights(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new(
        "{ 'extends': 'earth', 'layers': [ { 'id': 'stream_power', 'cells': 48 } ] }");
    double *heights = test_planet_heights(test, MAP);
    const double mean = moment_about(heights, 0, 1);
    const double variance = moment_about(heights, mean, 2);
    const double skew = moment_about(heights, mean, 3) / pow(variance, 1.5);
    const double sarle = (skew * skew + 1) * variance * variance / moment_about(heights, mean, 4);
    const double land_m = hump_between(heights, -1500, 3000);
    const double floor_m = hump_between(heights, -7000, -1500);
    const double dip = share_between(heights, -2200, -1200);
    print_message("Sarle %.3f, humps at %.0f and %.0f m, dip %.3f\n", sarle, land_m, floor_m, dip);
    assert_between(sarle, 5.0 / 9, 1);
    assert_between(land_m, 100, 900);
    assert_between(floor_m, -4800, -3400);
    assert_between(share_between(heights, land_m - 500, land_m + 500), 4 * dip, 1);
    assert_between(share_between(heights, floor_m - 500, floor_m + 500), 4 * dip, 1);
    free(heights);
    test_planet_free(test);
}

static void continents_cover_the_share_asked_for(void **state) {
    (void)state;
    for (int count = 2; count <= MOST_PLATES; count += 14) {
        TestPlanet *test = test_planet_new("{" EARTH "'layers': [ { 'type': 'plates', 'count': %d, "
                                           "'continents': 0.3, 'swell_m': 0 } ] }",
                                           count);
        double *heights = test_planet_heights(test, MAP);
        assert_between(share_between(heights, 0, 1e5), 0.28, 0.33);
        free(heights);
        test_planet_free(test);
    }
}

static void a_single_plate_has_low_young_ground_on_one_side(void **state) {
    (void)state;
    TestPlanet *test =
        test_planet_new("{" MARS "'layers': [ { 'type': 'plates', 'latitude_deg': 90 } ] }");
    double *heights = test_planet_heights(test, MAP);
    float *ages = test_planet_shape(test, MAP, SHAPE_AGE);
    double step_m = 0;
    double older = 0;
    for (int i = 0; i < COUNT / 4; i++) {
        step_m += (heights[COUNT - 1 - i] - heights[i]) * 4 / COUNT;
        older += (double)(ages[COUNT - 1 - i] - ages[i]) * 4 / COUNT;
    }
    assert_between(step_m, 3000, 7000);
    assert_between(older, 0.6, 1);
    free(ages);
    free(heights);
    test_planet_free(test);
}

static void no_margin_or_volcano_makes_a_cliff(void **state) {
    (void)state;
    for (int count = 2; count <= MOST_PLATES; count += 14) {
        TestPlanet *test =
            test_planet_new("{" EARTH "'layers': [ { 'type': 'plates', 'count': %d }, "
                            "{ 'type': 'belts' }, { 'type': 'volcanism' } ] }",
                            count);
        assert_between(transects_steepest(test, ANYWHERE, 1, 100, 3e6, 1), 0.02, 1.5);
        test_planet_free(test);
    }
}

static void no_giant_scarp_or_rift_makes_a_step(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new(
        "{" MARS "'layers': [ { 'type': 'plates' }, { 'type': 'belts', 'rift_m': 7000 }, "
        "{ 'type': 'volcanism', 'latitude_deg': 20, 'longitude_deg': 0 } ] }");
    assert_between(transects_steepest(test, vec3d(1, 0, 0), 0.7, 150, 1e6, 1), 0.3, 5);
    test_planet_free(test);
}

/* The highest and the lowest ground on a line across the middle of a margin. */
static void section_across(const TestPlanet *test, const Tectonics *tectonics, const Margin *margin,
                           double *low_m, double *high_m) {
    enum { SIDE = 24 };
    const Vec3d up = tectonics_unwarp(
        tectonics, vec3d_unit(vec3d_step(margin->axes.z, margin->axes.y, -margin->bow)));
    const Vec3d east = vec3d_unit(vec3d_cross(margin->axes.y, up));
    double *heights = test_planet_heights(
        test, layout_of_patch((Basis){east, vec3d_cross(up, east), up}, 4e4, SIDE, SIDE));
    *low_m = *high_m = heights[0];
    for (int i = 0; i < SIDE * SIDE; i++) {
        *low_m = mind(*low_m, heights[i]);
        *high_m = maxd(*high_m, heights[i]);
    }
    free(heights);
}

static void a_plate_that_sinks_under_a_continent_makes_a_trench_and_a_range(void **state) {
    (void)state;
    TestPlanet *test =
        test_planet_new("{" EARTH "'layers': [ { 'type': 'plates' }, { 'type': 'belts' } ] }");
    const Tectonics *tectonics = test->planet.stages[0].state;
    int seen = 0;
    for (int n = 0; n < tectonics->there.count; n++) {
        const Margin *margin = &tectonics->margins[n];
        if (margin->continents == 1 && margin->half > 0.2 &&
            vec3d_dot(margin->closing, margin->axes.z) > 0.55) {
            double low_m;
            double high_m;
            section_across(test, tectonics, margin, &low_m, &high_m);
            assert_between(low_m, -11000, -6000);
            assert_between(high_m, 1500, 6000);
            seen++;
        }
    }
    assert_between(seen, 2, MOST_MARGINS);
    test_planet_free(test);
}

static void a_giant_is_young_and_has_a_caldera(void **state) {
    (void)state;
    enum { SIDE = 65 };
    TestPlanet *test = test_planet_new(
        "{" MARS
        "'layers': [ { 'type': 'volcanism', 'hotspots': 1, 'height_m': 20000, 'rise_m': 0 } ] }");
    double *map = test_planet_heights(test, MAP);
    int top = 0;
    for (int i = 0; i < COUNT; i++) {
        top = map[i] > map[top] ? i : top;
    }
    const int row = top / WIDTH;
    const Layout near = layout_of_patch(
        basis_at(90 - 180 * (row + 0.5) / HEIGHT, 360 * (top % WIDTH + 0.5) / WIDTH - 180), 4000,
        SIDE, SIDE);
    double *heights = test_planet_heights(test, near);
    float *ages = test_planet_shape(test, near, SHAPE_AGE);
    const int reach = 12;
    double highest_m = 0;
    double deepest_m = 0;
    for (int y = reach; y < SIDE - reach; y++) {
        for (int x = reach; x < SIDE - reach; x++) {
            const double *at = &heights[y * SIDE + x];
            const double rim_m =
                mind(mind(at[-reach], at[reach]), mind(at[-reach * SIDE], at[reach * SIDE]));
            deepest_m = maxd(deepest_m, rim_m - *at);
            highest_m = maxd(highest_m, *at);
        }
    }
    assert_between(highest_m, 17000, 21000);
    assert_between(deepest_m, 800, 4000);
    assert_between(ages[SIDE * SIDE / 2], 0, 0.2);
    free(ages);
    free(heights);
    free(map);
    test_planet_free(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(earth_has_two_humps_in_its_heights),
        cmocka_unit_test(continents_cover_the_share_asked_for),
        cmocka_unit_test(a_single_plate_has_low_young_ground_on_one_side),
        cmocka_unit_test(no_margin_or_volcano_makes_a_cliff),
        cmocka_unit_test(no_giant_scarp_or_rift_makes_a_step),
        cmocka_unit_test(a_plate_that_sinks_under_a_continent_makes_a_trench_and_a_range),
        cmocka_unit_test(a_giant_is_young_and_has_a_caldera)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
