/* Laws of the two maps of drained area. */
#include "base/test.h"
#include "math/hash.h"
#include "terrain/maps/color_fixture.h"

#include <stdlib.h>

static float falls_west(float east_m, float north_m) {
    (void)north_m;
    return east_m;
}

static void flow_is_the_area_upslope(void **state) {
    (void)state;
    const Grid grid = {21, 15, 10, 25, .edges = EDGES_OPEN};
    float *steepest = test_map("flow_d8", grid, falls_west);
    float *spread = test_map("flow", grid, falls_west);
    for (int i = 0; i < grid_cells(grid); i++) {
        const float area_m2 = (float)(grid.width - i % grid.width) * 250;
        assert_true(steepest[i] == area_m2);
        assert_between(spread[i], 0.99f * area_m2, 1.01f * area_m2);
    }
    free(steepest);
    free(spread);
}

static float cone(float east_m, float north_m) {
    return -length2(east_m, north_m);
}

/* At r cells from the tip, r / 2 cells lie upslope of each cell's width of contour. */
static void flow_leaves_a_cone_evenly(void **state) {
    (void)state;
    const Grid grid = {101, 101, 1, 1, .edges = EDGES_OPEN};
    float *flow = test_map("flow", grid, cone);
    for (int i = 0; i < grid_cells(grid); i++) {
        const int row = i / grid.width;
        const float radius = length2((float)(i % grid.width - 50), (float)(row - 50));
        if (radius > 30 && radius < 48) {
            assert_between(flow[i] / radius, 0.45, 0.56);
        }
    }
    free(flow);
}

/* Pits, nested lakes and terraces, with one lowest cell in the middle. */
static float pitted(float east_m, float north_m) {
    const uint32_t hash = hash2(1, (int32_t)east_m / 20, (int32_t)north_m / 30);
    return east_m == 0 && north_m == 0 ? -1 : (float)(hash % 6) + floorf(fabsf(east_m) / 90);
}

static void all_area_reaches_the_only_outlet(void **state) {
    (void)state;
    for (Edges edges = EDGES_CLOSED; edges <= EDGES_WRAP; edges++) {
        const Grid grid = {151, 121, 10, 10, .edges = edges};
        float *flow = test_map("flow", grid, pitted);
        assert_true(flow[grid_cells(grid) / 2] == 100 * (float)grid_cells(grid));
        free(flow);
    }
}

static void rivers_end_in_the_sea_and_it_holds_no_lake(void **state) {
    (void)state;
    const Grid grid = {90, 70, 100, 100, EDGES_CLOSED, {true, 1900}};
    float *height = test_map("height", grid, test_mountains);
    float *flow = test_map("flow", grid, test_mountains);
    float *lakes = test_map("lakes", grid, test_mountains);
    double arrived_m2 = 0;
    for (int i = 0; i < grid_cells(grid); i++) {
        if (height[i] < grid.sea.level_m) {
            arrived_m2 += (double)flow[i];
            assert_true(lakes[i] == 0);
        }
    }
    assert_between(arrived_m2 / (1e4 * grid_cells(grid)), 0.999999, 1.000001);
    free(height);
    free(flow);
    free(lakes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flow_is_the_area_upslope),
        cmocka_unit_test(flow_leaves_a_cone_evenly),
        cmocka_unit_test(all_area_reaches_the_only_outlet),
        cmocka_unit_test(rivers_end_in_the_sea_and_it_holds_no_lake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
