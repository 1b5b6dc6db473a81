/* The laws of snow. */
#include "base/test.h"
#include "terrain/terrain_fixture.h"

#define EVEN_FALL "'line_m': -5000, 'fade_m': 1, 'melt': 0, 'depth_m': 3"

enum { WIDTH = 61, HEIGHT = 40 };

static Terrain crags(const char *edges, const char *snow) {
    return test_terrain_build(
        "{'size': [61, 40], 'extent_m': [1220, 1200], 'base_size': 0, 'edges': '%s', 'layers': ["
        "{'type': 'noise', 'feature_m': 400, 'height_m': 400}, {'type': 'snow', %s}]}",
        edges, snow);
}

/* The mean depth where the ground rises along a direction by between `least` and `most`. */
static double depth_on_slopes_m(const Terrain *terrain, Gradient along, float least, float most) {
    double sum_m = 0;
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const Cell c = {i % WIDTH, i / WIDTH, i, false};
        const Gradient gradient = grid_gradient(terrain->grid, terrain->fields[FIELD_HEIGHT], c);
        const float rise = gradient.x * along.x + gradient.y * along.y;
        if (rise >= least && rise <= most) {
            sum_m += (double)terrain->fields[FIELD_SNOW][i];
            count++;
        }
    }
    assert_true(count > 20);
    return sum_m / count;
}

/* Judged by the top of the snow, since the foot of a cliff may be buried. */
static void assert_cliffs_bare(const Terrain *terrain) {
    const float *z = terrain->fields[FIELD_HEIGHT];
    const float *snow_m = terrain->fields[FIELD_SNOW];
    int cliffs = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (i % WIDTH > 0 && (z[i] + snow_m[i]) - (z[i - 1] + snow_m[i - 1]) > 20) {
            assert_between(snow_m[i], 0, 0.3);
            cliffs++;
        }
    }
    assert_true(cliffs > 20);
}

static void sliding_keeps_the_snow_and_bares_the_cliffs(void **state) {
    (void)state;
    static const char *const edges[] = {"closed", "wrap", "open"};
    for (int i = 0; i < 3; i++) {
        Terrain bare = crags(edges[i], "'enabled': false");
        Terrain snowy = crags(edges[i], EVEN_FALL ", 'drift': 0, 'bare_deg': 40");
        const double kept = test_volume(&snowy, FIELD_SNOW) / (3 * 1220 * 1200);
        assert_between(kept, i < 2 ? 1 - 1e-5 : 0.5, i < 2 ? 1 + 1e-5 : 0.995);
        assert_cliffs_bare(&snowy);
        assert_between(test_greatest_change(&bare, &snowy), 0, 0);
        test_terrain_free(&bare);
        test_terrain_free(&snowy);
    }
}

static void snow_lies_over_the_line_and_not_under_it(void **state) {
    (void)state;
    Terrain snowy = crags("open", "'line_m': 200, 'fade_m': 10, 'rest_deg': 89, 'drift': 0");
    int high = 0;
    int low = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const float height_m = snowy.fields[FIELD_HEIGHT][i];
        assert_between(snowy.fields[FIELD_SNOW][i], height_m > 240 ? 5.7 : 0,
                       height_m < 190 ? 0 : 6.001);
        high += height_m > 240;
        low += height_m < 190;
    }
    assert_true(high > 100 && low > 100);
    test_terrain_free(&snowy);
}

static void a_dry_mask_gets_no_snow(void **state) {
    (void)state;
    Terrain snowy =
        crags("open",
              EVEN_FALL ", 'rest_deg': 89, 'drift': 0, 'rain_mask': {'map': 'height', 'to': 200}");
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const float fallen_m = snowy.fields[FIELD_HEIGHT][i] <= 200 ? 3 : 0;
        assert_between(snowy.fields[FIELD_SNOW][i] - fallen_m, -1e-5, 1e-5);
    }
    test_terrain_free(&snowy);
}

static void the_lee_is_loaded_and_the_shade_is_spared(void **state) {
    (void)state;
    const Gradient east = {1, 0};
    const Gradient south = {0, 1};
    Terrain blown = crags("wrap", EVEN_FALL ", 'rest_deg': 89, 'wind_deg': 270");
    assert_between(depth_on_slopes_m(&blown, east, -100, -0.3f) /
                       depth_on_slopes_m(&blown, east, 0.3f, 100),
                   1.3, 4);
    Terrain thawed = crags("wrap", "'fade_m': 1e5, 'rest_deg': 89, 'drift': 0, 'sun_deg': 180");
    assert_between(depth_on_slopes_m(&thawed, south, 0.3f, 100) /
                       depth_on_slopes_m(&thawed, south, -100, -0.3f),
                   1.5, 100);
    test_terrain_free(&blown);
    test_terrain_free(&thawed);
}

/* Nothing slides, so the 3 m that fell would otherwise lie evenly. */
static void ribs_show_through_on_finer_levels(void **state) {
    (void)state;
    enum { SIDE = 64 };
    Terrain snowy = test_terrain_build(
        "{'size': 64, 'base_size': 32, 'extent_m': 640, 'layers': [{'type': 'noise', 'feature_m': "
        "50, 'height_m': 30}, {'type': 'snow', 'rest_deg': 89, 'drift': 0, " EVEN_FALL "}]}");
    const float *z = snowy.fields[FIELD_HEIGHT];
    double depths_m[2] = {0};
    int counts[2] = {0};
    for (int i = SIDE; i < SIDE * (SIDE - 1); i++) {
        const float proud_m = z[i] - (z[i - 1] + z[i + 1] + z[i - SIDE] + z[i + SIDE]) / 4;
        if (fabsf(proud_m) > 1) {
            depths_m[proud_m > 0] += (double)snowy.fields[FIELD_SNOW][i];
            counts[proud_m > 0]++;
        }
    }
    assert_between(depths_m[1] / counts[1], 0, 1.8);
    assert_between(depths_m[0] / counts[0], 4.2, 6);
    test_terrain_free(&snowy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sliding_keeps_the_snow_and_bares_the_cliffs),
        cmocka_unit_test(snow_lies_over_the_line_and_not_under_it),
        cmocka_unit_test(a_dry_mask_gets_no_snow),
        cmocka_unit_test(the_lee_is_loaded_and_the_shade_is_spared),
        cmocka_unit_test(ribs_show_through_on_finer_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
