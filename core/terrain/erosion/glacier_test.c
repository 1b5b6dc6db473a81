/* The laws of glacial erosion, on a straight V-shaped valley that falls to the south. */
#include "base/test.h"
#include "terrain/terrain_fixture.h"

enum { WIDTH = 81, HEIGHT = 120, AXIS = WIDTH / 2, CELL_M = 50 };

#define MAP "'size': [81, 120], 'extent_m': [4050, 6000], 'base_size': 0"
#define VALLEY                                                                                     \
    "{'type': 'shape', 'shape': 'ridge', 'radius_m': [2500, 100000], 'height_m': -1250}, "         \
    "{'type': 'gradient', 'to_m': %d, 'blend': 'add'}"

static Terrain valley(int fall_m, const char *glacier) {
    return test_terrain_build("{" MAP ", 'layers': [" VALLEY ", {'type': 'glacier', %s}]}", fall_m,
                              glacier);
}

static double height_at(const Terrain *terrain, int x, int y) {
    return (double)terrain->fields[FIELD_HEIGHT][y * terrain->grid.width + x];
}

/* b in rise = a × distance^b, between 200 and 600 m from the axis, over the lower half. */
static double section_exponent(const Terrain *terrain) {
    double rises_m[2] = {0};
    for (int y = HEIGHT / 2; y < HEIGHT - 10; y++) {
        for (int i = 0; i < 2; i++) {
            const int away = i ? 12 : 4;
            rises_m[i] += height_at(terrain, AXIS - away, y) + height_at(terrain, AXIS + away, y) -
                          2 * height_at(terrain, AXIS, y);
        }
    }
    return log(rises_m[1] / rises_m[0]) / log(3);
}

static void a_v_shaped_valley_becomes_a_parabola(void **state) {
    (void)state;
    Terrain before = valley(400, "'enabled': false");
    Terrain after = valley(400, "'line': 0");
    assert_between(section_exponent(&before), 0.8, 1.1);
    assert_between(section_exponent(&after), 1.75, 2.25);
    test_terrain_free(&before);
    test_terrain_free(&after);
}

/* On a steep valley's axis, the steepest and the gentlest 200 m of the upper half. */
static void long_profile(const char *glacier, double *steepest, double *gentlest) {
    Terrain terrain = valley(2400, glacier);
    *steepest = 0;
    *gentlest = 1;
    for (int y = 0; y < HEIGHT / 2; y++) {
        const double slope =
            (height_at(&terrain, AXIS, y) - height_at(&terrain, AXIS, y + 4)) / (4 * CELL_M);
        *gentlest = slope > *steepest ? 1 : fmin(*gentlest, slope);
        *steepest = fmax(*steepest, slope);
    }
    test_terrain_free(&terrain);
}

static void a_cirque_has_a_headwall_over_a_gentle_floor(void **state) {
    (void)state;
#define HEAD "'line': 0, 'depth_m': 0, 'cirque_area_m2': 2e6, 'cirque_depth_m': "
    double steepest;
    double gentlest;
    long_profile(HEAD "250", &steepest, &gentlest);
    assert_between(steepest, 0.8, 1.6);
    assert_between(gentlest, 0, 0.2);
    long_profile(HEAD "0", &steepest, &gentlest);
    assert_between(gentlest, 0.3, 0.45);
}

static void nothing_happens_without_ice_or_to_the_hardest_rock(void **state) {
    (void)state;
    static const char *const idle[] = {"'line_m': 400, 'leave_ice': true",
                                       "'rain_mask': {'map': 'height', 'from': 9000}",
                                       "'hardness_mask': {'map': 'height', 'to': 9000}"};
    Terrain before = valley(400, "'enabled': false");
    for (int i = 0; i < 3; i++) {
        Terrain after = valley(400, idle[i]);
        assert_between(test_greatest_change(&before, &after), 0, 0);
        assert_between(test_volume(&after, FIELD_SNOW), 0, 0);
        test_terrain_free(&after);
    }
    test_terrain_free(&before);
}

static void a_tongue_melts_away_under_the_line(void **state) {
    (void)state;
    Terrain before = valley(2400, "'enabled': false");
    Terrain after = valley(2400, "'line_m': 700, 'melt': 3, 'leave_ice': true");
    const float *snow_m = after.fields[FIELD_SNOW];
    assert_between(snow_m[25 * WIDTH + AXIS], 50, 700);
    for (int i = (HEIGHT - 10) * WIDTH; i < HEIGHT * WIDTH; i++) {
        assert_true(after.fields[FIELD_HEIGHT][i] == before.fields[FIELD_HEIGHT][i]);
        assert_true(snow_m[i] == 0);
    }
    test_terrain_free(&before);
    test_terrain_free(&after);
}

/* The most that the valley's floor must rise on its way down. */
static double deepest_basin_m(const char *glacier) {
    Terrain terrain = valley(60, glacier);
    double dam_m = -1e9;
    double deepest_m = 0;
    for (int y = HEIGHT - 1; y >= HEIGHT / 4; y--) {
        double floor_m = 1e9;
        for (int x = 0; x < WIDTH; x++) {
            floor_m = fmin(floor_m, height_at(&terrain, x, y));
        }
        dam_m = fmax(dam_m, floor_m);
        deepest_m = fmax(deepest_m, dam_m - floor_m);
    }
    test_terrain_free(&terrain);
    return deepest_m;
}

static void basins_are_no_deeper_than_asked(void **state) {
    (void)state;
    assert_between(deepest_basin_m("'depth_m': 400, 'overdeepening_m': 30"), 10, 30.01);
    assert_between(deepest_basin_m("'depth_m': 400, 'overdeepening_m': 0"), 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_v_shaped_valley_becomes_a_parabola),
        cmocka_unit_test(a_cirque_has_a_headwall_over_a_gentle_floor),
        cmocka_unit_test(nothing_happens_without_ice_or_to_the_hardest_rock),
        cmocka_unit_test(a_tongue_melts_away_under_the_line),
        cmocka_unit_test(basins_are_no_deeper_than_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
