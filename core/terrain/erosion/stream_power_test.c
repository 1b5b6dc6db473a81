/* The stream_power layer, run to its steady state. */
#include "base/test.h"
#include "device/device_fixture.h"
#include "grid/drainage.h"
#include "terrain/terrain_fixture.h"

#include <stdlib.h>

enum { WIDTH = 48, HEIGHT = 36, CELLS = WIDTH * HEIGHT };

static void assert_steady(double uplift, double erodibility, double exponent) {
    Terrain steady = test_terrain_build(
        "{'size': [%d, %d], 'extent_m': [4800, 4320], 'base_size': 0, 'layers': [{'type': 'noise', "
        "'height_m': 20},"
        "{'type': 'stream_power', 'duration_yr': 6e7, 'steps': 400, 'uplift_m_yr': %g, "
        "'uplift_focus': 0,"
        "'erodibility': %g, 'area_exponent': %g, 'diffusion_m2_yr': 0, 'max_slope_deg': 89,"
        "'hardness_variation': 0, 'wander': 0}]}",
        WIDTH, HEIGHT, uplift, erodibility, exponent);
    const float *z = steady.fields[FIELD_HEIGHT];
    Device *device = test_device_open(1 << 20);
    Drainage drainage = {.graph = {steady.grid},
                         .height_m = test_upload(device, z, sizeof(float) * CELLS)};
    drainage.receivers = DEVICE_NEW(device, int32_t, CELLS);
    float *on_device = DEVICE_NEW(device, float, CELLS);
    drainage_descend(device, &drainage);
    drainage_accumulate(device, &drainage, on_device);
    float *area_m2 = test_download(device, on_device, sizeof(float) * CELLS);
    int32_t *receivers = test_download(device, drainage.receivers, sizeof(int32_t) * CELLS);
    test_device_close(device);

    int checked = 0;
    for (int i = 0; i < CELLS; i++) {
        const int to = receivers[i];
        assert_true(to >= 0);
        if (to != i) {
            const int rows = i / WIDTH - to / WIDTH;
            const double slope =
                (double)(z[i] - z[to]) / hypot(100.0 * (i % WIDTH - to % WIDTH), 120.0 * rows);
            assert_between(slope / (uplift / erodibility * pow((double)area_m2[i], -exponent)),
                           0.999, 1.001);
            checked++;
        }
    }
    assert_true(checked >= (WIDTH - 2) * (HEIGHT - 2));
    free(area_m2);
    free(receivers);
    test_terrain_free(&steady);
}

static void every_river_reaches_the_analytic_steady_slope(void **state) {
    (void)state;
    assert_steady(1e-3, 2e-5, 0.4);
    assert_steady(4e-4, 3e-6, 0.55);
}

static void record_decides_only_whether_wear_is_kept(void **state) {
    (void)state;
#define HILLS                                                                                      \
    "{'size': 40, 'base_size': 20, 'layers': [{'type': 'noise'}, {'type': 'stream_power', "        \
    "'record': %s}]}"
    Terrain kept = test_terrain_build(HILLS, "true");
    Terrain forgotten = test_terrain_build(HILLS, "false");
    assert_between(test_greatest_change(&kept, &forgotten), 0, 0);
    assert_true(test_volume(&kept, FIELD_WEAR) > 0 && test_volume(&forgotten, FIELD_WEAR) == 0);
    test_terrain_free(&kept);
    test_terrain_free(&forgotten);
}

static void wear_less_deposit_is_the_fall_of_the_ground_on_every_level(void **state) {
    (void)state;
#define SMOOTH                                                                                     \
    "{'size': 64, 'base_size': 20, 'layers': [{'type': 'noise', 'octaves': 1}, {'type': "          \
    "'stream_power', 'lake_fill_yr': 0, 'enabled': %s}]}"
    Terrain before = test_terrain_build(SMOOTH, "false");
    Terrain after = test_terrain_build(SMOOTH, "true");
    const double fall_m3 = test_volume(&before, FIELD_HEIGHT) - test_volume(&after, FIELD_HEIGHT);
    assert_between((test_volume(&after, FIELD_WEAR) - test_volume(&after, FIELD_DEPOSIT)) / fall_m3,
                   0.98, 1.02);
    test_terrain_free(&before);
    test_terrain_free(&after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wear_less_deposit_is_the_fall_of_the_ground_on_every_level),
        cmocka_unit_test(every_river_reaches_the_analytic_steady_slope),
        cmocka_unit_test(record_decides_only_whether_wear_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
