/* Filling voids, telling the outside from holes, and smoothing terraces. */
#include "grid/voids.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "grid/drainage.h"
#include "grid/relax.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 96, HEIGHT = 70, CELLS = WIDTH * HEIGHT, DEVICE_BYTES = 1 << 22 };

static const Grid GRID = {.width = WIDTH, .height = HEIGHT, .cell_x_m = 10, .cell_y_m = 10};

typedef float Shape(float x, float y);

typedef struct {
    Device *device;
    float *field, *valid, *outside;
} Ground;

static float sample_of(Shape *shape, int cell) {
    const int row = cell / WIDTH;
    return shape((float)(cell % WIDTH) - 48, (float)row - 35);
}

static Ground ground_open(Shape *shape) {
    static float values[CELLS];
    for (int i = 0; i < CELLS; i++) {
        values[i] = sample_of(shape, i);
    }
    Ground ground = {.device = test_device_open(DEVICE_BYTES)};
    ground.field = test_upload(ground.device, values, sizeof values);
    ground.valid = DEVICE_NEW(ground.device, float, CELLS);
    ground.outside = DEVICE_NEW(ground.device, float, CELLS);
    voids_find(ground.device, ground.field, ground.valid, CELLS);
    voids_find_outside(ground.device, ground.outside, ground.valid, GRID);
    return ground;
}

static float *fetch(const Ground *ground, const void *plane) {
    return test_download(ground->device, plane, sizeof(float) * CELLS);
}

static float dome(float x, float y) {
    return 1000 - 0.2f * (x * x + y * y) + 3 * x;
}

/* The missing top stands 29 m over its rim. */
static float topless_dome(float x, float y) {
    return x * x + y * y < 144 ? NAN : dome(x, y);
}

static void a_bridge_makes_no_peak_and_a_fill_follows_the_slopes(void **state) {
    (void)state;
    const Ground ground = ground_open(topless_dome);
    voids_bridge(ground.device, ground.field, ground.valid, GRID);
    float *bridged = fetch(&ground, ground.field);
    voids_fill(ground.device, ground.field, ground.valid, ground.outside, GRID);
    float *filled = fetch(&ground, ground.field);
    voids_set(ground.device, ground.field, ground.field, ground.valid, NAN, CELLS);
    float *restored = fetch(&ground, ground.field);
    for (int i = 0; i < CELLS; i++) {
        const float known = sample_of(topless_dome, i);
        if (isnan(known)) {
            assert_between(bridged[i] - 3 * (float)(i % WIDTH - 48), 962, 975);
            assert_between(filled[i] - sample_of(dome, i), -10, 1);
            assert_true(isnan(restored[i]));
        } else {
            assert_true(bridged[i] == known && filled[i] == known && restored[i] == known);
        }
    }
    free(bridged);
    free(filled);
    free(restored);
    test_device_close(ground.device);
}

/* A cone 900 m high with a hole in its flank, in a sea of no-data. */
static float island(float x, float y) {
    const float radius = sqrtf(x * x + y * y);
    return radius > 30 || (fabsf(x - 12) < 3 && fabsf(y) < 3) ? NAN : 30 * (30 - radius);
}

static void a_sea_of_voids_is_outside_and_stays_at_its_shore(void **state) {
    (void)state;
    const Ground ground = ground_open(island);
    voids_fill(ground.device, ground.field, ground.valid, ground.outside, GRID);
    float *filled = fetch(&ground, ground.field);
    float *outside = fetch(&ground, ground.outside);
    for (int i = 0; i < CELLS; i++) {
        const int x = i % WIDTH - 48;
        const int y = i / WIDTH - 35;
        assert_true(outside[i] == (x * x + y * y > 900 ? 1.0f : 0.0f));
        if (outside[i] > 0) {
            assert_between(filled[i], -1, 45);
        }
    }
    free(filled);
    free(outside);
    test_device_close(ground.device);
}

/* A valley that falls to the west, cut off there by no-data whose bridge stands above its floor. */
static float valley(float x, float y) {
    return x < -20 ? NAN : 0.1f * x + 5 * fabsf(y);
}

static float deepest_lake_m(const Ground *ground, const float *outside) {
    const Drainage drainage = {.graph = {GRID},
                               .height_m = ground->field,
                               .receivers = DEVICE_NEW(ground->device, int32_t, CELLS),
                               .outside = outside};
    float *level_m = DEVICE_NEW(ground->device, float, CELLS);
    drainage_descend(ground->device, &drainage);
    drainage_route(ground->device, &drainage, level_m);
    float *levels = fetch(ground, level_m);
    float deepest_m = 0;
    for (int i = 0; i < CELLS; i++) {
        const float known = sample_of(valley, i);
        deepest_m = isnan(known) ? deepest_m : fmaxf(deepest_m, levels[i] - known);
    }
    free(levels);
    return deepest_m;
}

static void the_outside_dams_no_river(void **state) {
    (void)state;
    const Ground ground = ground_open(valley);
    voids_bridge(ground.device, ground.field, ground.valid, GRID);
    assert_true(deepest_lake_m(&ground, NULL) > 3);
    assert_true(deepest_lake_m(&ground, ground.outside) == 0);
    test_device_close(ground.device);
}

static float swell(float x, float y) {
    return 0.9f * x + 0.4f * y + 0.004f * x * y;
}

static float stairs(float x, float y) {
    return 10 * floorf(swell(x, y) / 10 + 0.5f);
}

static void terraces_go_and_no_height_leaves_its_step(void **state) {
    (void)state;
    const Ground ground = ground_open(stairs);
    relax_terraces(ground.device, ground.field, GRID, 10);
    float *smooth = fetch(&ground, ground.field);
    for (int i = 0; i < CELLS; i++) {
        assert_between(smooth[i] - sample_of(stairs, i), -5, 5);
        if (abs(i % WIDTH - 48) < 36 && abs(i / WIDTH - 35) < 25) {
            assert_between(smooth[i] - sample_of(swell, i), -1, 1);
            assert_between(smooth[i + 1] - smooth[i], 0.2, 1.6);
        }
    }
    free(smooth);
    test_device_close(ground.device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bridge_makes_no_peak_and_a_fill_follows_the_slopes),
        cmocka_unit_test(a_sea_of_voids_is_outside_and_stays_at_its_shore),
        cmocka_unit_test(the_outside_dams_no_river),
        cmocka_unit_test(terraces_go_and_no_height_leaves_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
