/* The stream_power layer: its steady state, its sediment and what steers it. */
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
        "'hardness_variation': 0, 'wander': 0, 'deposition': 0}]}",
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
    Terrain channels = test_terrain_build(HILLS, "true, 'record_slopes': false");
    assert_between(test_greatest_change(&kept, &channels), 0, 0);
    assert_true(test_volume(&channels, FIELD_WEAR) != test_volume(&kept, FIELD_WEAR));
    test_terrain_free(&channels);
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

#define MOUNTAINS                                                                                  \
    "{'size': 96, 'extent_m': 3000, 'base_size': 0, 'layers': [{'type': 'shape', 'shape': 'dome'," \
    "'radius_m': 1300, 'height_m': 500, 'roughness': 0.5}, {'type': 'stream_power', 'steps': 12, " \
    "'erodibility': 6e-5, 'diffusion_m2_yr': 0.004, 'lake_fill_yr': 0, %s}]}"

static void sediment_is_a_share_of_the_cut_and_lies_in_gentle_floors(void **state) {
    (void)state;
    Terrain whole = test_terrain_build(MOUNTAINS, "'enabled': false");
    Terrain bare = test_terrain_build(MOUNTAINS, "'deposition': 0");
    Terrain silted = test_terrain_build(MOUNTAINS, "'deposition': 0.1");
    const double cut_m3 = test_volume(&whole, FIELD_HEIGHT) - test_volume(&bare, FIELD_HEIGHT);
    const double laid_m3 = test_volume(&silted, FIELD_HEIGHT) - test_volume(&bare, FIELD_HEIGHT);
    assert_between(laid_m3 / cut_m3, 0.05, 0.11);
    assert_between((test_volume(&silted, FIELD_SEDIMENT) - test_volume(&bare, FIELD_SEDIMENT)) /
                       laid_m3,
                   0.999, 1.001);

    const float *bed_m = bare.fields[FIELD_HEIGHT];
    const float *top_m = silted.fields[FIELD_HEIGHT];
    double bends_m[2] = {0};
    for (int i = 1; i < 96 * 96 - 1; i++) {
        assert_true(top_m[i] >= bed_m[i]);
        if (top_m[i] > bed_m[i] + 5) {
            bends_m[0] += (double)fabsf(bed_m[i - 1] - 2 * bed_m[i] + bed_m[i + 1]);
            bends_m[1] += (double)fabsf(top_m[i - 1] - 2 * top_m[i] + top_m[i + 1]);
        }
    }
    assert_between(bends_m[1] / bends_m[0], 0, 0.5);
    test_terrain_free(&whole);
    test_terrain_free(&bare);
    test_terrain_free(&silted);
}

static void land_rises_only_under_its_uplift_mask(void **state) {
    (void)state;
#define RISING                                                                                     \
    "{'size': 24, 'base_size': 0, 'layers': [{'type': 'gradient', 'to_m': 100}, {'type': "         \
    "'stream_power', 'erodibility': 0, 'uplift_focus': 0, 'lake_fill_yr': 0, 'uplift_m_yr': %g,"   \
    "'uplift_mask': {'map': 'height', 'from': 50, 'strength': 0.5}}]}"
    Terrain still = test_terrain_build(RISING, 0.0);
    Terrain risen = test_terrain_build(RISING, 0.001);
    for (int row = 1; row < 23; row++) {
        const float was_m = still.fields[FIELD_HEIGHT][row * 24 + 12];
        assert_between(risen.fields[FIELD_HEIGHT][row * 24 + 12] - was_m - (was_m >= 50 ? 25 : 0),
                       -0.01, 0.01);
    }
    test_terrain_free(&still);
    test_terrain_free(&risen);
}

static void hard_beds_stand_as_cliffs(void **state) {
    (void)state;
    double steepest_m[2] = {0};
    for (int bedded = 0; bedded < 2; bedded++) {
        Terrain worn = test_terrain_build(
            MOUNTAINS, bedded ? "'max_slope_deg': 20, 'hardness_variation': 0, 'bed_contrast': 1"
                              : "'max_slope_deg': 20, 'hardness_variation': 0");
        const float *z = worn.fields[FIELD_HEIGHT];
        for (int i = 1; i < 96 * 96; i++) {
            steepest_m[bedded] = fmax(steepest_m[bedded], (double)fabsf(z[i] - z[i - 1]));
        }
        test_terrain_free(&worn);
    }
    assert_between(steepest_m[1] / steepest_m[0], 1.5, 10);
}

enum { SIDE = 160 };

/* A plane that drains along the diagonal, built at eight times its base. */
static Terrain fan_build(double river_detail, double hardness) {
    return test_terrain_build(
        "{'size': %d, 'extent_m': 640, 'base_size': 20, 'layers': [{'type': 'gradient', 'to_m': 40,"
        "'direction_deg': 45}, {'type': 'stream_power', 'duration_yr': 9000, 'steps': 6,"
        "'erodibility': 1e-4, 'area_exponent': 0.5, 'diffusion_m2_yr': 0.01, 'deposition': 0,"
        "'hardness_variation': 0, 'detail': 0, 'river_detail': %g,"
        "'hardness_mask': {'map': 'height', 'from': -1000, 'strength': %g}}]}",
        SIDE, river_detail, hardness);
}

/* The share of a row's bends that repeats at two base cells, as beads and staircases do. */
static double base_imprint(const Terrain *terrain) {
    const float *z = terrain->fields[FIELD_HEIGHT];
    double beads = 0;
    double all = 0;
    for (int row = 0; row < SIDE; row++) {
        double wave = 0;
        for (int x = 16; x < SIDE - 16; x++) {
            const int i = row * SIDE + x;
            const double bend = (double)(z[i - 1] - 2 * z[i] + z[i + 1]);
            wave += bend * sin(M_PI * (x + 0.5) / 8);
            all += bend * bend;
        }
        beads += 2 * wave * wave / (SIDE - 32);
    }
    return beads / all;
}

static void beds_cut_anew_lose_the_base_grid_and_spare_hard_ground(void **state) {
    (void)state;
    Terrain fans[] = {fan_build(0, 0), fan_build(1, 0), fan_build(0, 1), fan_build(1, 1)};
    assert_between(base_imprint(&fans[1]) / base_imprint(&fans[0]), 0, 0.25);
    assert_between(test_greatest_change(&fans[2], &fans[3]), 0, 0.001);
    for (int i = 0; i < 4; i++) {
        test_terrain_free(&fans[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wear_less_deposit_is_the_fall_of_the_ground_on_every_level),
        cmocka_unit_test(every_river_reaches_the_analytic_steady_slope),
        cmocka_unit_test(record_decides_only_whether_wear_is_kept),
        cmocka_unit_test(sediment_is_a_share_of_the_cut_and_lies_in_gentle_floors),
        cmocka_unit_test(land_rises_only_under_its_uplift_mask),
        cmocka_unit_test(hard_beds_stand_as_cliffs),
        cmocka_unit_test(beds_cut_anew_lose_the_base_grid_and_spare_hard_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
