/* The laws of the relief layer. */
#include "base/test.h"
#include "planet/planet_fixture.h"

#include <stdlib.h>

enum { WIDTH = 96, HEIGHT = 48, COUNT = WIDTH * HEIGHT };

static Layout map_at(double blur_m) {
    return (Layout){.kind = LAYOUT_EQUIRECT, .width = WIDTH, .height = HEIGHT, .blur_m = blur_m};
}

static void hills_are_as_high_as_the_ground_is_rugged(void **state) {
    (void)state;
#define CRUST                                                                                      \
    "{'kind': 'planet', 'pressure_pa': 1e5, 'layers': [{'type': 'plates'}, {'type': 'belts'}"
    TestPlanet *bare = test_planet_new(CRUST "]}");
    TestPlanet *hilly = test_planet_new(CRUST ", {'type': 'relief'}]}");
    double *before = test_planet_heights(bare, map_at(5000));
    double *after = test_planet_heights(hilly, map_at(5000));
    float *rugged = test_planet_shape(bare, map_at(5000), SHAPE_RUGGED);
    double sums_m[2] = {0, 0};
    int counts[2] = {0, 0};
    for (int i = 0; i < COUNT; i++) {
        if (rugged[i] < 0.1f || rugged[i] > 0.7f) {
            sums_m[rugged[i] > 0.7f] += fabs(after[i] - before[i]);
            counts[rugged[i] > 0.7f]++;
        }
    }
    assert_between(sums_m[0] / counts[0], 0.2, 20);
    assert_between(sums_m[1] / counts[1], 150, 800);
    free(rugged);
    free(after);
    free(before);
    test_planet_free(hilly);
    test_planet_free(bare);
}

static void fine_hills_fade_with_the_blur_and_leave_the_mean(void **state) {
    (void)state;
    TestPlanet *test =
        test_planet_new("{'kind': 'planet', 'pressure_pa': 1e5, 'layers': [{'type': 'relief'}]}");
    double *fine = test_planet_heights(test, map_at(4));
    double *coarse = test_planet_heights(test, map_at(1000));
    double *gone = test_planet_heights(test, map_at(1e5));
    double mean_m = 0;
    double size_m = 0;
    for (int i = 0; i < COUNT; i++) {
        mean_m += (fine[i] - coarse[i]) / COUNT;
        size_m += fabs(fine[i] - coarse[i]) / COUNT;
        assert_true(gone[i] == 0);
    }
    assert_between(size_m, 1, 20);
    assert_between(mean_m / size_m, -0.1, 0.1);
    free(gone);
    free(coarse);
    free(fine);
    test_planet_free(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hills_are_as_high_as_the_ground_is_rugged),
        cmocka_unit_test(fine_hills_fade_with_the_blur_and_leave_the_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
