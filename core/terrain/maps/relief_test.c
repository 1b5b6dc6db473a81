/* What a shaded relief must show. */
#include "terrain/maps/relief.h"

#include "base/test.h"
#include "terrain/maps/color_fixture.h"

#include <stdlib.h>

enum { SIDE = 121, CELLS = SIDE * SIDE, MIDDLE = SIDE / 2 };

static const Grid GRID = {SIDE, SIDE, 10, 10, .edges = EDGES_OPEN};

static float red(const float *map, int x, int y) {
    return map[y * SIDE + x];
}

static float blueness(const float *map, int x, int y) {
    return map[2 * CELLS + y * SIDE + x] - red(map, x, y);
}

static void intervals_are_round(void **state) {
    (void)state;
    assert_true(contour_interval_m(0) == 0.001f);
    assert_true(contour_interval_m(0.3f) == 0.5f);
    assert_true(contour_interval_m(20) == 20);
    assert_true(contour_interval_m(51) == 100);
}

/* A metre for each column, from 0. */
static float incline(float east_m, float north_m) {
    (void)north_m;
    return MIDDLE + east_m / 10;
}

/* The interval is 5 m. A line is measured against the paper beside it. */
static void each_fifth_contour_is_heavier(void **state) {
    (void)state;
    float *map = test_map("relief", GRID, incline);
    for (int x = 65; x < SIDE - 3; x++) {
        const float kept = red(map, x, 0) / red(map, x / 5 * 5 + 2, 0);
        assert_between(kept,
                       x % 25 == 0  ? 0.3
                       : x % 5 == 0 ? 0.62
                                    : 0.85,
                       x % 25 == 0  ? 0.6
                       : x % 5 == 0 ? 0.85
                                    : 1.05);
    }
    free(map);
}

/* With a lake in its crater. */
static float volcano(float east_m, float north_m) {
    return 200 - 0.6f * fabsf(length2(east_m, north_m) - 150);
}

static void light_comes_from_the_north_west_and_water_is_blue(void **state) {
    (void)state;
    Grid grid = GRID;
    grid.sea = (Sea){true, 0};
    float *map = test_map("relief", grid, volcano);
    float lit = 0;
    float shaded = 0;
    for (int n = 15; n < 30; n++) {
        lit += red(map, MIDDLE - n, MIDDLE - n);
        shaded += red(map, MIDDLE + n, MIDDLE + n);
    }
    assert_between(lit / shaded, 1.8, 10);
    assert_between(blueness(map, MIDDLE, MIDDLE), 0.2, 1);
    assert_between(blueness(map, 0, 0), 0.2, 1);
    assert_between(red(map, 0, 0), 0, 0.8f * red(map, 9, MIDDLE));
    free(map);
}

static float valley(float east_m, float north_m) {
    return 0.3f * fabsf(east_m) + 0.02f * north_m;
}

static void rivers_widen_downstream(void **state) {
    (void)state;
    float *map = test_map("relief", GRID, valley);
    float upper = 0;
    float lower = 0;
    for (int x = MIDDLE - 4; x <= MIDDLE + 4; x++) {
        upper += maxf(blueness(map, x, 8), 0);
        lower += maxf(blueness(map, x, SIDE - 8), 0);
    }
    assert_between(upper, 0.1, 0.6f * lower);
    free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_are_round),
        cmocka_unit_test(each_fifth_contour_is_heavier),
        cmocka_unit_test(light_comes_from_the_north_west_and_water_is_blue),
        cmocka_unit_test(rivers_widen_downstream),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
