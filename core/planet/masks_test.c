/* Masks on a layer that lifts the ground by 1,000 m, so that the height shows the weight. */
#include "planet/masks.h"

#include "base/test.h"
#include "planet/planet_fixture.h"

#include <stdlib.h>

enum { WIDTH = 36, HEIGHT = 18, CELLS = WIDTH * HEIGHT };

static const Layout MAP = {.kind = LAYOUT_EQUIRECT, .width = WIDTH, .height = HEIGHT};

static double *lift_of(const char *mask, Layout layout) {
    TestPlanet *test = test_planet_new(
        "{'kind': 'planet', 'masks': {'north': {'map': 'latitude', 'from': 30, 'fade': 40}, "
        "'east': {'map': 'longitude', 'from': 0, 'to': 90}}, "
        "'layers': [{'type': 'noise', 'height_m': 0, 'offset_m': 1000, 'mask': %s}]}",
        mask);
    double *lift_m = test_planet_heights(test, layout);
    test_planet_free(test);
    return lift_m;
}

static void masks_fade_invert_multiply_and_unite(void **state) {
    (void)state;
    double *both = lift_of("['north', {'mask': 'east', 'invert': true, 'strength': 0.5}]", MAP);
    double *either = lift_of("{'any': ['north', 'east']}", MAP);
    for (int i = 0; i < CELLS; i++) {
        const int row = i / WIDTH;
        const double north = smoothstepd(-10, 30, 85 - 10 * row);
        const double east = i % WIDTH >= 18 && i % WIDTH < 27;
        assert_between(both[i] - 500 * north * (1 - east), -1e-6, 1e-6);
        assert_between(either[i] - 1000 * (1 - (1 - north) * (1 - east)), -1e-6, 1e-6);
    }
    free(both);
    free(either);
}

static void noise_covers_about_half_from_a_half(void **state) {
    (void)state;
    double *lift_m = lift_of("{'noise': 'perlin', 'feature_m': 3e6, 'from': 0.5}", MAP);
    int lifted = 0;
    for (int i = 0; i < CELLS; i++) {
        lifted += lift_m[i] == 1000;
        assert_true(lift_m[i] == 1000 || lift_m[i] == 0);
    }
    assert_between(lifted, 0.3 * CELLS, 0.7 * CELLS);
    free(lift_m);
}

static void a_fade_has_no_stairs_at_millimetre_steps(void **state) {
    (void)state;
    enum { STEPS = 100 };
    double *lift_m =
        lift_of("['north', {'noise': 'perlin'}]", layout_of_patch(basis_at(10, 0), 1e-3, 1, STEPS));
    const double step_m = lift_m[1] - lift_m[0];
    assert_true(step_m != 0);
    for (int i = 2; i < STEPS; i++) {
        assert_between((lift_m[i] - lift_m[i - 1]) / step_m, 0.99, 1.01);
    }
    free(lift_m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_fade_invert_multiply_and_unite),
        cmocka_unit_test(noise_covers_about_half_from_a_half),
        cmocka_unit_test(a_fade_has_no_stairs_at_millimetre_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
