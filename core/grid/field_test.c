/* Resampling, extremes and voids. */
#include "grid/field.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "grid/reduce.h"
#include "math/hash.h"

#include <stdlib.h>

enum { WIDTH = 30, HEIGHT = 20, CELLS = WIDTH * HEIGHT };
static const Grid GRID = {WIDTH, HEIGHT, 1, 1, .edges = EDGES_OPEN};

static float *resampled(const float *values, int width, int height) {
    Device *device = test_device_open(1 << 20);
    float *to = DEVICE_NEW(device, float, width *height);
    field_resample(device, to, (Grid){.width = width, .height = height},
                   test_upload(device, values, sizeof(float) * CELLS), GRID);
    float *result = test_download(device, to, sizeof(float) * (size_t)(width * height));
    test_device_close(device);
    return result;
}

/* Of a cell's centre, on a grid of any size over the same ground. */
static float ramp_at(int i, int width, int height) {
    const int row = i / width;
    return 300 * ((float)(i % width) + 0.5f) / (float)width -
           70 * ((float)row + 0.5f) / (float)height;
}

static void enlarging_keeps_a_ramp_in_place(void **state) {
    (void)state;
    float ramp[CELLS];
    for (int i = 0; i < CELLS; i++) {
        ramp[i] = ramp_at(i, WIDTH, HEIGHT);
    }
    float *large = resampled(ramp, 53, 40);
    for (int y = 4; y < 36; y++) {
        for (int x = 4; x < 49; x++) {
            assert_between(large[y * 53 + x] - ramp_at(y * 53 + x, 53, 40), -1e-3, 1e-3);
        }
    }
    free(large);
}

static void reducing_keeps_the_mean_and_copying_every_bit(void **state) {
    (void)state;
    float values[CELLS];
    double mean = 0;
    for (int i = 0; i < CELLS; i++) {
        values[i] = 100 * hash_unit(hash1(1, i));
        mean += (double)values[i] / CELLS;
    }
    float *small = resampled(values, 13, 7);
    for (int i = 0; i < 13 * 7; i++) {
        mean -= (double)small[i] / (13 * 7);
    }
    assert_between(mean, -1e-4, 1e-4);
    float *same = resampled(values, WIDTH, HEIGHT);
    assert_memory_equal(same, values, sizeof values);
    free(small);
    free(same);
}

static void extremes_are_found_anywhere(void **state) {
    (void)state;
    float values[CELLS] = {[77] = 4.5f, [CELLS - 1] = -3};
    Device *device = test_device_open(1 << 20);
    const Extremes extremes =
        field_extremes(device, test_upload(device, values, sizeof values), CELLS);
    assert_true(extremes.low == -3 && extremes.high == 4.5f);
    test_device_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enlarging_keeps_a_ramp_in_place),
        cmocka_unit_test(reducing_keeps_the_mean_and_copying_every_bit),
        cmocka_unit_test(extremes_are_found_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
