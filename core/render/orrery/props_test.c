#include "render/orrery/props.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "orbit/system/system_fixture.h"
#include "render/raster/raster_fixture.h"

#include <stdlib.h>

enum { MIDDLE = BOOTH_PIXELS / 2 + BOOTH_WIDTH / 2, FIRST = OBJECT_FIRST_FREE };

/* Looks along the system's y from there, in a world space that is turned from the system's. */
static Surface *surfaces_seen(TestSystem *test, Vec3d at, float fov, double unit_m) {
    Device *device = test->device;
    const int mark = device_mark(device);
    const Starlight light = {.at = {0, -1e15, 0}};
    const PropsView view = {
        .viewpoint = {.at = at, .axes = basis_unturned(), .fov = fov, .range = 1},
        .camera = camera_new(vec3_all(0), 0.7f, -0.4f, fov, BOOTH_WIDTH, BOOTH_HEIGHT),
        .unit_m = unit_m,
        .light = &light,
        .first_object = FIRST};
    Surface *surfaces = memory_new(BOOTH_PIXELS, sizeof *surfaces);
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        surfaces[i].distance_m = SURFACE_NONE;
    }
    const Batch batch = {.surfaces = test_upload(device, surfaces, BOOTH_PIXELS * sizeof *surfaces),
                         .width = BOOTH_WIDTH,
                         .rows = BOOTH_HEIGHT,
                         .samples = 1};
    Props *props = props_begin(device, test->system);
    Rasteriser *rasteriser = props_rasteriser(props, &view);
    rasteriser_merge(rasteriser, batch);
    device_download(device, surfaces, batch.surfaces, BOOTH_PIXELS * sizeof *surfaces);
    rasteriser_end(rasteriser);
    props_end(props);
    device_release(device, mark);
    return surfaces;
}

static void a_ship_far_from_the_origin_shows_from_a_metre_to_1e20(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, "'duration': 1, 'ships': [{'position': [4e12, 0, 0], 'parts': "
                            "[{'mass': 1, 'size': [2, 2, 1], 'finish': 'radiator'}]}]");
    Surface *close = surfaces_seen(&test, vec3d(4e12, -2, 0), 1, 1000);
    assert_between(close[MIDDLE].distance_m, 1000, 1000.1);
    assert_between(close[MIDDLE].facing, 0.999, 1.001);
    free(close);
    static const double DISTANCES[] = {500, 1e9, 1e20};
    for (int n = 0; n < 3; n++) {
        Surface *far = surfaces_seen(&test, vec3d(4e12, -DISTANCES[n], 0.1 * DISTANCES[n]), 1, 1);
        assert_int_equal(booth_count(far, FIRST), 1);
        free(far);
    }
    test_system_close(&test);
}

static void a_plain_planet_is_true_to_a_millimetre_from_its_ground(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, "'duration': 1, 'bodies': [{'mass': 6e24, 'radius': 6371000.3}]");
    Surface *surfaces = surfaces_seen(&test, vec3d(0, -6371002.3, 0), 0.1f, 1);
    assert_between(surfaces[MIDDLE].distance_m, 1.999, 2.001);
    free(surfaces);
    test_system_close(&test);
}

static void a_tether_is_drawn_between_its_ships(void **state) {
    (void)state;
    TestSystem test;
    test_system_open(&test, "'duration': 1, 'ships': ["
                            "{'name': 'a', 'position': [-900, 0, 3], 'parts': [{'mass': 1}]}, "
                            "{'name': 'b', 'position': [900, 0, 3], 'parts': [{'mass': 1}]}], "
                            "'ropes': [{'from': 'a', 'to': 'b', 'radius': 0.001}]");
    Surface *surfaces = surfaces_seen(&test, vec3d(0, -1000, 0), 1, 1);
    assert_between(booth_count(surfaces, FIRST + 2), BOOTH_WIDTH, 2 * BOOTH_WIDTH);
    free(surfaces);
    test_system_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ship_far_from_the_origin_shows_from_a_metre_to_1e20),
        cmocka_unit_test(a_plain_planet_is_true_to_a_millimetre_from_its_ground),
        cmocka_unit_test(a_tether_is_drawn_between_its_ships),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
