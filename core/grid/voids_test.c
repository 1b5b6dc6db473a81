/* Filling voids, telling the outside from holes, and smoothing terraces. */
#include "grid/voids.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "grid/drainage.h"
#include "grid/relax.h"
#include "math/hash.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 96, HEIGHT = 70, CELLS = WIDTH * HEIGHT, DEVICE_BYTES = 1 << 22 };

static const Grid GRID = {.width = WIDTH, .height = HEIGHT, .cell_x_m = 10, .cell_y_m = 10};

typedef float Shape(float x, float y);

typedef struct {
    Device *device;
    float *field, *valid, *outside;
} VoidGround;

static float sample_of(Shape *shape, int cell) {
    const int row = cell / WIDTH;
    return shape((float)(cell % WIDTH) - 48, (float)row - 35);
}

static VoidGround ground_open(Shape *shape) {
    static float values[CELLS];
    for (int i = 0; i < CELLS; i++) {
        values[i] = sample_of(shape, i);
    }
    VoidGround ground = {.device = test_device_open(DEVICE_BYTES)};
    ground.field = test_upload(ground.device, values, sizeof values);
    ground.valid = DEVICE_NEW(ground.device, float, CELLS);
    ground.outside = DEVICE_NEW(ground.device, float, CELLS);
    voids_find(ground.device, ground.field, ground.valid, CELLS);
    voids_find_outside(ground.device, ground.outside, ground.valid, GRID);
    return ground;
}

static float *fetch(const VoidGround *ground, const void *plane) {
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
    const VoidGround ground = ground_open(topless_dome);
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
    const VoidGround ground = ground_open(island);
    voids_bridge(ground.device, ground.field, ground.valid, GRID);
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

static float deepest_lake_m(const VoidGround *ground, const float *outside) {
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
    const VoidGround ground = ground_open(valley);
    voids_bridge(ground.device, ground.field, ground.valid, GRID);
    assert_true(deepest_lake_m(&ground, NULL) > 3);
    assert_true(deepest_lake_m(&ground, ground.outside) == 0);
    test_device_close(ground.device);
}

enum { SPECKLED_SIDE = 37, SPECKLED_CELLS = SPECKLED_SIDE * SPECKLED_SIDE, SEEDS = 60 };

/* A grid of any shape with heights of 100 to 200 m, and voids that are few or join up. */
typedef struct {
    Grid grid;
    float heights_m[SPECKLED_CELLS], valid[SPECKLED_CELLS];
} Speckled;

static Speckled speckled_of(uint32_t seed) {
    Speckled speckled = {.grid = {.width = 1 + (int)(hash1(seed, -1) % SPECKLED_SIDE),
                                  .height = 1 + (int)(hash1(seed, -2) % SPECKLED_SIDE)}};
    const float void_share = hash_unit(hash1(seed, -3));
    for (int i = 0; i < SPECKLED_CELLS; i++) {
        speckled.heights_m[i] = 100 + 100 * hash_unit(hash2(seed, i, 1));
        speckled.valid[i] = i > 0 && hash_unit(hash2(seed, i, 2)) < void_share ? 0.0f : 1.0f;
    }
    return speckled;
}

static float *speckled_bridge(Speckled speckled, float in_voids_m) {
    for (int i = 0; i < SPECKLED_CELLS; i++) {
        speckled.heights_m[i] = speckled.valid[i] > 0 ? speckled.heights_m[i] : in_voids_m;
    }
    Device *device = test_device_open(DEVICE_BYTES);
    float *field = test_upload(device, speckled.heights_m, sizeof speckled.heights_m);
    voids_bridge(device, field, test_upload(device, speckled.valid, sizeof speckled.valid),
                 speckled.grid);
    float *bridged = test_download(device, field, sizeof speckled.heights_m);
    test_device_close(device);
    return bridged;
}

static void a_bridge_depends_on_known_heights_alone_and_stays_among_them(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Speckled speckled = speckled_of(seed);
        speckled.grid.edges = seed % 2 ? EDGES_WRAP : EDGES_OPEN;
        float *bridged = speckled_bridge(speckled, -5000);
        float *again = speckled_bridge(speckled, 9000);
        for (int i = 0; i < grid_cells(speckled.grid); i++) {
            assert_between(bridged[i], 100, 200);
            assert_true(bridged[i] == again[i]);
            assert_true(speckled.valid[i] == 0 || bridged[i] == speckled.heights_m[i]);
        }
        free(bridged);
        free(again);
    }
}

static void spread_outside(const Speckled *speckled, bool *outside, int x, int y) {
    const Grid grid = speckled->grid;
    const int cell = y * grid.width + x;
    if (x >= 0 && y >= 0 && x < grid.width && y < grid.height && !outside[cell] &&
        speckled->valid[cell] == 0) {
        outside[cell] = true;
        for (int near = 0; near < 9; near++) {
            spread_outside(speckled, outside, x + near % 3 - 1, y + near / 3 - 1);
        }
    }
}

static void the_outside_is_all_that_joins_an_edge_even_by_corners(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const Speckled speckled = speckled_of(seed);
        const Grid grid = speckled.grid;
        bool expected[SPECKLED_CELLS] = {0};
        for (int i = 0; i < SPECKLED_SIDE; i++) {
            spread_outside(&speckled, expected, i, 0);
            spread_outside(&speckled, expected, i, grid.height - 1);
            spread_outside(&speckled, expected, 0, i);
            spread_outside(&speckled, expected, grid.width - 1, i);
        }
        Device *device = test_device_open(DEVICE_BYTES);
        float *outside = DEVICE_NEW(device, float, grid_cells(grid));
        voids_find_outside(device, outside,
                           test_upload(device, speckled.valid, sizeof speckled.valid), grid);
        float *found = test_download(device, outside, sizeof(float) * (size_t)grid_cells(grid));
        for (int i = 0; i < grid_cells(grid); i++) {
            assert_true(found[i] == (expected[i] ? 1.0f : 0.0f));
        }
        free(found);
        test_device_close(device);
    }
}

static float swell(float x, float y) {
    return 0.9f * x + 0.4f * y + 0.004f * x * y;
}

static float stairs(float x, float y) {
    return 10 * floorf(swell(x, y) / 10 + 0.5f);
}

static void terraces_go_and_no_height_leaves_its_step(void **state) {
    (void)state;
    const VoidGround ground = ground_open(stairs);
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
        cmocka_unit_test(a_bridge_depends_on_known_heights_alone_and_stays_among_them),
        cmocka_unit_test(the_outside_is_all_that_joins_an_edge_even_by_corners),
        cmocka_unit_test(terraces_go_and_no_height_leaves_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
