/* Stars as turned beams see them, through maps from the film to the sky that are known. */
#include "base/memory.h"
#include "base/test.h"
#include "render/heavens/footprint.h"

#include <stdlib.h>

enum { SIDE = 41 };

static const float PIXEL = 1e-3f;

/* The lux that a film gathers from one lux, at that offset in pixels of the sky. The map stretches
 * by `along` and `aside`, in axes that are turned against the film's. */
static float lux_gathered(float along, float aside, float turn, float offset) {
    Beam *beams = memory_new((size_t)SIDE * SIDE, sizeof *beams);
    Surface *surfaces = memory_new((size_t)SIDE * SIDE, sizeof *surfaces);
    const Axes axes = axes_turned(turn);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        const Vec3 at = axes_into(&axes, vec3((float)(i % SIDE) - 20, (float)row - 20, 0));
        beams[i].direction = vec3_unit(vec3(PIXEL * along * at.x, 1, PIXEL * aside * at.y));
        beams[i].spread = PIXEL;
        surfaces[i].distance_m = SURFACE_NONE;
    }
    const Batch batch = {
        .beams = beams, .surfaces = surfaces, .width = SIDE, .rows = SIDE, .film_rows = SIDE};
    const Vec3 star = vec3_unit(vec3(PIXEL * offset, 1, 0.6f * PIXEL * offset));
    float sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const Gaze gaze = gaze_of_turned(&batch, (Cell){i % SIDE, i / SIDE, i, false}, PIXEL);
        sum += spot_luminance(&gaze, vec3_sub(star, gaze.direction)) * PIXEL * PIXEL;
    }
    free(beams);
    free(surfaces);
    return sum;
}

static void a_star_is_brighter_by_the_magnification_wherever_it_falls(void **state) {
    (void)state;
    const float stretches[][2] = {{1, 1}, {5, 1}, {2, -0.7f}, {8, -3}, {2, 0.12f}, {0.3f, 0.2f}};
    for (size_t k = 0; k < sizeof stretches / sizeof *stretches; k++) {
        const float along = stretches[k][0];
        const float aside = stretches[k][1];
        for (int n = 0; n < 5; n++) {
            const float lux = lux_gathered(along, aside, 0.4f * (float)n, 0.23f * (float)n);
            assert_between(lux * fabsf(along * aside), 0.96, 1.04);
        }
    }
}

static void a_star_on_a_caustic_is_an_arc_of_bounded_light(void **state) {
    (void)state;
    const float arc = SIDE * 0.75f / (2 * FOOTPRINT_SHORTEST);
    assert_between(lux_gathered(2, 0, 0, 0), 0.98f * arc, 1.02f * arc);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_star_is_brighter_by_the_magnification_wherever_it_falls),
        cmocka_unit_test(a_star_on_a_caustic_is_an_arc_of_bounded_light)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
