/* Drainage against plain serial answers, on rough ground with every kind of edge. */
#include "grid/drainage.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "math/noise.h"

#include <stdlib.h>

typedef struct {
    Grid grid;
    float *height_m, *level_m, *area_m2;
    int32_t *receivers;
} Drained;

/* Nested hollows, then the same in terraces, which are full of ties, level ground, and ground so
 * nearly level that its slopes underflow. */
enum { SHAPES = 4 };

static float ground_at(int shape, int x, int y) {
    const float rough =
        40 * noise_perlin(1, (float)x / 23, (float)y / 23) + 3 * hash_unit(hash2(2, x, y));
    const float heights_m[SHAPES] = {rough, floorf(rough / 4), 5, floorf(rough / 2) * 0x1p-149f};
    return heights_m[shape];
}

static Drained drained_new(Grid grid, int shape, float wander) {
    const size_t bytes = sizeof(float) * (size_t)grid_cells(grid);
    Drained drained = {.grid = grid, .height_m = memory_new(bytes, 1)};
    for (int i = 0; i < grid_cells(grid); i++) {
        drained.height_m[i] = ground_at(shape, i % grid.width, i / grid.width);
    }
    Device *device = test_device_open(16 * bytes + 65536);
    Drainage drainage = {.graph = {grid}, .wander = wander, .seed = 3};
    drainage.height_m = test_upload(device, drained.height_m, bytes);
    float *level_m = device_alloc(device, bytes);
    float *area_m2 = device_alloc(device, bytes);
    drainage = drainage_new(device, drainage, level_m);
    drainage_accumulate(device, &drainage, area_m2);
    drained.level_m = test_download(device, level_m, bytes);
    drained.area_m2 = test_download(device, area_m2, bytes);
    drained.receivers = test_download(device, drainage.receivers, bytes);
    test_device_close(device);
    return drained;
}

static void each_ground(void (*check)(const Drained *drained)) {
    static const int sizes[][2] = {{1, 1}, {2, 3}, {40, 1}, {37, 29}, {120, 81}};
    for (int trial = 0; trial < COUNT_OF(sizes) * SHAPES * 3; trial++) {
        const int *size = sizes[trial / (SHAPES * 3)];
        const Grid grid = {size[0], size[1], 2, 4, .edges = (Edges)(trial % 3)};
        Drained drained = drained_new(grid, trial / 3 % SHAPES, (float)(trial % 2));
        check(&drained);
        free(drained.height_m);
        free(drained.level_m);
        free(drained.area_m2);
        free(drained.receivers);
    }
}

static bool on_rim(Grid grid, int i) {
    const int x = i % grid.width;
    const int y = i / grid.width;
    return x == 0 || y == 0 || x == grid.width - 1 || y == grid.height - 1;
}

/* Independent of graph.h; -1 where there is none. */
static int neighbour_of(Grid grid, int i, int n) {
    int x = i % grid.width + n % 3 - 1;
    int y = i / grid.width + n / 3 - 1;
    if (grid.edges == EDGES_WRAP) {
        x = (x + grid.width) % grid.width;
        y = (y + grid.height) % grid.height;
    }
    return x < 0 || y < 0 || x >= grid.width || y >= grid.height ? -1 : y * grid.width + x;
}

/* The queue is an unsorted list, searched for its lowest. */
static void check_against_priority_flood(const Drained *drained) {
    const Grid grid = drained->grid;
    const int cells = grid_cells(grid);
    float *level_m = memory_new((size_t)cells, sizeof(float));
    bool *seen = memory_new((size_t)cells, sizeof(bool));
    int *queue = memory_new((size_t)cells, sizeof(int));
    int queued = 0;
    int lowest = 0;
    for (int i = 0; i < cells; i++) {
        lowest = drained->height_m[i] < drained->height_m[lowest] ? i : lowest;
    }
    for (int i = 0; i < cells; i++) {
        level_m[i] = drained->height_m[i];
        seen[i] = grid.edges == EDGES_OPEN ? on_rim(grid, i) : i == lowest;
        queue[queued] = i;
        queued += seen[i];
    }
    while (queued > 0) {
        int best = 0;
        for (int q = 1; q < queued; q++) {
            best = level_m[queue[q]] < level_m[queue[best]] ? q : best;
        }
        const int cell = queue[best];
        queue[best] = queue[--queued];
        for (int n = 0; n < 9; n++) {
            const int near = neighbour_of(grid, cell, n);
            if (near >= 0 && !seen[near]) {
                seen[near] = true;
                level_m[near] = maxf(level_m[near], level_m[cell]);
                queue[queued++] = near;
            }
        }
    }
    for (int i = 0; i < cells; i++) {
        assert_between(drained->level_m[i], level_m[i], level_m[i]);
    }
    free(level_m);
    free(seen);
    free(queue);
}

static void lakes_equal_a_plain_priority_flood(void **state) {
    (void)state;
    each_ground(check_against_priority_flood);
}

/* Walks every cell's rain down to its outlet. */
static void check_rain_delivered(const Drained *drained) {
    const Grid grid = drained->grid;
    const int cells = grid_cells(grid);
    int *passed = memory_new((size_t)cells, sizeof(int));
    for (int source = 0; source < cells; source++) {
        int cell = source;
        for (int steps = 0; passed[cell]++, drained->receivers[cell] != cell; steps++) {
            assert_true(steps < cells && drained->receivers[cell] >= 0);
            cell = drained->receivers[cell];
        }
    }
    double delivered_m2 = 0;
    int outlets = 0;
    for (int i = 0; i < cells; i++) {
        assert_between(drained->area_m2[i], 8 * passed[i], 8 * passed[i]);
        if (drained->receivers[i] == i) {
            assert_true(grid.edges != EDGES_OPEN || on_rim(grid, i));
            delivered_m2 += (double)drained->area_m2[i];
            outlets++;
        }
    }
    assert_between(delivered_m2, 8 * cells, 8 * cells);
    assert_true(grid.edges == EDGES_OPEN || outlets == 1);
    free(passed);
}

static void accumulation_delivers_all_rain_to_the_outlets(void **state) {
    (void)state;
    each_ground(check_rain_delivered);
}

static void check_rivers_descend(const Drained *drained) {
    for (int i = 0; i < grid_cells(drained->grid); i++) {
        bool adjacent = false;
        for (int n = 0; n < 9; n++) {
            adjacent |= neighbour_of(drained->grid, i, n) == drained->receivers[i];
        }
        assert_true(adjacent && drained->level_m[drained->receivers[i]] <= drained->level_m[i]);
    }
}

static void rivers_are_unbroken_and_never_climb_the_water(void **state) {
    (void)state;
    each_ground(check_rivers_descend);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lakes_equal_a_plain_priority_flood),
        cmocka_unit_test(accumulation_delivers_all_rain_to_the_outlets),
        cmocka_unit_test(rivers_are_unbroken_and_never_climb_the_water),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
