/* Maps of shapes whose answers are known. */
#include "base/test.h"
#include "device/device_fixture.h"
#include "terrain/catalog.h"
#include "terrain/maps/color_fixture.h"

#include <stdlib.h>

enum { WIDTH = 21, HEIGHT = 15, CELLS = WIDTH * HEIGHT };

/* The planes, one after another. */
static float *map_of(const char *name, Landform *landform) {
    Error error;
    Device *device = test_device_open(1 << 20);
    const Terrain terrain =
        test_landform(device, (Grid){WIDTH, HEIGHT, 10, 25, EDGES_OPEN}, landform);
    float *planes = DEVICE_NEW(device, float, 3 * CELLS);
    const MapType *type = catalog_map(&TERRAIN_CATALOG, name, &error);
    assert_ok(type, error);
    type->compute(&(MapRequest){
        device, type, &terrain, NULL, {planes, planes + CELLS, planes + CELLS + CELLS}});
    float *map = test_download(device, planes, sizeof(float) * 3 * CELLS);
    test_device_close(device);
    return map;
}

/* Its normal is (-1, -2, 2) / 3. */
static float plane(float east_m, float north_m) {
    return 0.5f * east_m + north_m;
}

static void a_plane_has_one_slope_and_normal_out_to_its_edges(void **state) {
    (void)state;
    float *slope = map_of("slope", plane);
    float *normal = map_of("normal", plane);
    for (int i = 0; i < CELLS; i++) {
        assert_between(slope[i], 48.189, 48.190);
        assert_between(2 * normal[i] - 1, -0.3334, -0.3333);
        assert_between(2 * normal[CELLS + i] - 1, -0.6667, -0.6666);
        assert_between(2 * normal[2 * CELLS + i] - 1, 0.6666, 0.6667);
    }
    free(slope);
    free(normal);
}

static float falls_west(float east_m, float north_m) {
    (void)north_m;
    return east_m;
}

static void flow_is_the_area_upslope(void **state) {
    (void)state;
    float *flow = map_of("flow", falls_west);
    for (int i = 0; i < CELLS; i++) {
        assert_true(flow[i] == (float)(WIDTH - i % WIDTH) * 250);
    }
    free(flow);
}

static float bowl(float east_m, float north_m) {
    return length2(east_m, north_m);
}

static void a_bowl_fills_to_the_lowest_point_of_its_rim(void **state) {
    (void)state;
    float *lakes = map_of("lakes", bowl);
    assert_between(lakes[CELLS / 2], 100, 100);
    assert_between(lakes[CELLS / 2 + 3], 70, 70);
    assert_between(lakes[WIDTH + 1], 0, 0);
    free(lakes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_has_one_slope_and_normal_out_to_its_edges),
        cmocka_unit_test(flow_is_the_area_upslope),
        cmocka_unit_test(a_bowl_fills_to_the_lowest_point_of_its_rim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
