/* What each generating and shaping layer promises. */
#include "base/test.h"
#include "terrain/terrain_fixture.h"

enum { SIDE = 48, CELLS = SIDE * SIDE };

static Terrain hills_then(const char *layers) {
    return test_terrain_build("{'size': %d, 'base_size': 0, 'layers': [{'type': 'noise'},"
                              "{'type': 'normalize', 'min_m': 100, 'max_m': 300}%s]}",
                              SIDE, layers);
}

static void normalize_reaches_both_ends(void **state) {
    (void)state;
    Terrain hills = hills_then("");
    float low_m = 1e9f;
    float high_m = 0;
    for (int i = 0; i < CELLS; i++) {
        low_m = minf(low_m, hills.fields[FIELD_HEIGHT][i]);
        high_m = maxf(high_m, hills.fields[FIELD_HEIGHT][i]);
    }
    assert_between(low_m, 100, 100);
    assert_between(high_m, 299.999, 300.001);
    test_terrain_free(&hills);
}

static void remap_follows_its_power_or_its_curve(void **state) {
    (void)state;
    Terrain hills = hills_then("");
    Terrain squared = hills_then(", {'type': 'remap', 'exponent': 2}");
    Terrain turned = hills_then(", {'type': 'remap', 'curve': [[0, 1], [0.25, 0.75], [1, 0]]}");
    Terrain shelved =
        hills_then(", {'type': 'remap', 'curve': [[0, 0], [0.3, 0.5], [0.7, 0.5], [1, 1]]}");
    for (int i = 0; i < CELLS; i++) {
        const float share = (hills.fields[FIELD_HEIGHT][i] - 100) / 200;
        assert_between(squared.fields[FIELD_HEIGHT][i] - (100 + 200 * share * share), -1e-3, 1e-3);
        assert_between(turned.fields[FIELD_HEIGHT][i] - (300 - 200 * share), -1e-3, 1e-3);
        assert_between(shelved.fields[FIELD_HEIGHT][i], share < 0.3f ? 99.999 : 199.999,
                       share > 0.7f ? 300.001 : 200.001);
    }
    test_terrain_free(&hills);
    test_terrain_free(&squared);
    test_terrain_free(&turned);
    test_terrain_free(&shelved);
}

static void warp_moves_ground_without_making_any(void **state) {
    (void)state;
    Terrain hills = hills_then("");
    Terrain still = hills_then(", {'type': 'warp', 'distance_m': 0}");
    Terrain warped = hills_then(", {'type': 'warp', 'distance_m': 900}");
    assert_between(test_greatest_change(&hills, &still), 0, 0);
    assert_between(test_greatest_change(&hills, &warped), 20, 200);
    for (int i = 0; i < CELLS; i++) {
        assert_between(warped.fields[FIELD_HEIGHT][i], 95, 305);
    }
    test_terrain_free(&hills);
    test_terrain_free(&still);
    test_terrain_free(&warped);
}

/* Every third sample of the finer grid lies on a sample of the coarser. */
static void noise_is_a_function_of_the_place(void **state) {
    (void)state;
    for (int ridged = 0; ridged < 2; ridged++) {
#define NOISE                                                                                      \
    "{'size': %d, 'base_size': 0, 'layers': [{'type': 'noise', 'noise': '%s', 'octaves': 3}]}"
        Terrain coarse = test_terrain_build(NOISE, SIDE, ridged ? "ridged" : "perlin");
        Terrain fine = test_terrain_build(NOISE, 3 * SIDE, ridged ? "ridged" : "perlin");
        for (int i = 0; i < CELLS; i++) {
            const int there = (i / SIDE * 3 + 1) * 3 * SIDE + i % SIDE * 3 + 1;
            assert_between(coarse.fields[FIELD_HEIGHT][i] - fine.fields[FIELD_HEIGHT][there], -0.02,
                           0.02);
        }
        assert_between(test_volume(&coarse, FIELD_HEIGHT) / (8000 * 8000), 500, 1000);
        test_terrain_free(&coarse);
        test_terrain_free(&fine);
    }
}

static void a_wrapping_map_has_no_seam(void **state) {
    (void)state;
    Terrain tile = test_terrain_build(
        "{'size': %d, 'base_size': 24, 'edges': 'wrap', 'layers': [{'type': 'noise'},"
        "{'type': 'warp'}, {'type': 'stream_power'}]}",
        SIDE);
    const float *z = tile.fields[FIELD_HEIGHT];
    double across = 0;
    double inside = 0;
    for (int i = 0; i < SIDE; i++) {
        const int row = i * SIDE;
        across += (double)(fabsf(z[row] - z[row + SIDE - 1]) + fabsf(z[i] - z[CELLS - SIDE + i]));
        inside += (double)(fabsf(z[row] - z[row + 1]) + fabsf(z[i] - z[SIDE + i]));
    }
    assert_between(across / inside, 0.7, 1.4);
    test_terrain_free(&tile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normalize_reaches_both_ends),
        cmocka_unit_test(remap_follows_its_power_or_its_curve),
        cmocka_unit_test(warp_moves_ground_without_making_any),
        cmocka_unit_test(noise_is_a_function_of_the_place),
        cmocka_unit_test(a_wrapping_map_has_no_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
