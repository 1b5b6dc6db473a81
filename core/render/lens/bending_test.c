/* What beams find in a volume that bends them. G and c are 1, so that m = GM/c² is the mass. */
#include "base/test.h"
#include "render/lens/lens_fixture.h"

#include <stdlib.h>

#define COMPACT(radius, density)                                                                   \
    "{'size': 32, 'G': 1, 'c': 1, 'layers': [{'type': 'sphere', 'radius_m': " radius               \
    ", 'density_kg_m3': " density "}]}"

static float mass_of(const TestLens *test) {
    return (float)psi_view(test->world.volume.psi).gm_m3_s2;
}

/* Of a beam along x that starts at y. */
static float deflection_from(TestLens *test, Vec3 from_m) {
    Beam beam = test_beam(test, from_m, vec3(1, 0, 0));
    Surface *surfaces = test_lens_trace(test, &beam, 1);
    assert_int_equal(surfaces->object, OBJECT_SKY);
    free(surfaces);
    return math_atan2(-beam.direction.y, beam.direction.x);
}

static void beams_are_turned_as_lone_rays_are_and_the_captured_are_black(void **state) {
    (void)state;
    TestLens *test = test_lens_solved(COMPACT("1.5", "0.0707355"));
    test->camera.pixel = 1e-6f;
    const float m = mass_of(test);
    assert_between(deflection_from(test, vec3(-1e5f, 100 * m, 0)) / 0.0413067f, 0.99, 1.01);
    assert_between(deflection_from(test, vec3(-1e5f, 10 * m, 0)) / 0.6104374f, 0.99, 1.01);
    assert_between(deflection_from(test, vec3(-1e5f, 6 * m, 0)) / 1.9997461f, 0.99, 1.01);
    const Surface dark = test_lens_look(test, vec3(0, 5 * m, 1e4f), vec3(0, 5 * m, 0));
    assert_int_equal(dark.object, OBJECT_GROUND);
    assert_between(vec3_length(dark.albedo) + dark.water, 0, 0);
    test_lens_free(test);
}

/* A source right behind is seen where the deflection is the angle θ from the mass. With b = n D sin
 * θ, that is 2m/b (1 + cos θ) + 4π (m/b)² + ..., and to first order θ² = 4m/D. */
static void the_einstein_ring_has_the_radius_of_the_lens_equation(void **state) {
    (void)state;
    enum { COUNT = 300 };
    const float distance_m = 1600;
    TestLens *test = test_lens_solved(COMPACT("1.5", "0.0707355"));
    const float first_order = sqrtf(4 * mass_of(test) / distance_m);
    const float wanted = first_order * (1 + MATH_PI / 8 * first_order);
    Beam beams[COUNT];
    float angles[COUNT];
    for (int i = 0; i < COUNT; i++) {
        angles[i] = first_order * (0.85f + 0.3f * (float)i / COUNT);
        const float sine = math_sin(angles[i]);
        beams[i] = test_beam(
            test, vec3(-distance_m, 0, 0),
            vec3(math_cos(angles[i]), sine * math_cos((float)i), sine * math_sin((float)i)));
    }
    free(test_lens_trace(test, beams, COUNT));
    int best = 0;
    for (int i = 0; i < COUNT; i++) {
        const bool is_nearer = length2(beams[i].direction.y, beams[i].direction.z) <
                               length2(beams[best].direction.y, beams[best].direction.z);
        best = is_nearer ? i : best;
    }
    assert_between(angles[best] / wanted, 0.995, 1.005);
    test_lens_free(test);
}

static void rays_feel_an_edit_that_they_do_not_touch(void **state) {
    (void)state;
    TestLens *test = test_lens_solved(COMPACT("10", "1e-5"));
    const Vec3 from_m = vec3(-1e4f, 13, 0);
    const float before = deflection_from(test, from_m);
    volume_edit(&test->world.volume, (Piece){.form = FORM_SPHERE,
                                             .op = OP_DIG,
                                             .bounds = cuboid_around(vec3_all(0), vec3_all(7.937f)),
                                             .axes = axes_turned(0),
                                             .size_m = vec3_all(7.937f)});
    assert_between(deflection_from(test, from_m) / before, 0.49, 0.51);
    test_lens_free(test);
}

/* So near the limb, the beam has come round to the far side. */
static void a_bent_beam_is_left_pointing_at_what_it_met(void **state) {
    (void)state;
    TestLens *test = test_lens_solved(COMPACT("8", "4.66e-4"));
    Beam beam = test_beam(test, vec3(-200, 10.1f, 0), vec3(1, 0, 0));
    Surface *surfaces = test_lens_trace(test, &beam, 1);
    const Vec3 at_m = ray_at(beam_ray(&beam), surfaces->distance_m);
    assert_between(vec3_length(at_m), 7.98, 8.02);
    assert_between(at_m.x, 0.5, 4);
    free(surfaces);
    test_lens_free(test);
}

/* Light that grazes the ball has been turned by about ψ, and so reaches that far past the equator.
 */
static void the_lamp_shines_round_the_limb(void **state) {
    (void)state;
    TestLens *test =
        test_lens_solved("{'size': 32, 'G': 1, 'c': 1, 'layers': [{'type': 'sphere', "
                         "'radius_m': 8, 'density_kg_m3': 2.33e-4, 'material': 'plain'}]}");
    const float psi = 2 * mass_of(test) / 8;
    const Surface lit =
        test_lens_look(test, vec3_scale(vec3_bearing(1, -0.6f * psi), 9), vec3_all(0));
    const Surface dark =
        test_lens_look(test, vec3_scale(vec3_bearing(1, -1.5f * psi), 9), vec3_all(0));
    assert_between(lit.unshaded, 0.9, 1);
    assert_between(lit.facing, 0.1f * psi, 1);
    assert_between(dark.facing * dark.unshaded, 0, 0);
    test_lens_free(test);
}

/* From its top, a level ray has half of a grazing ray's turn to come. */
static void a_bubbles_body_bends_light_beyond_the_grid(void **state) {
    (void)state;
    TestLens *test = test_lens_solved("{'size': 16, 'extent_m': 16, 'G': 1, 'c': 1e3, 'layers': [],"
                                      "'bubble': {'radius_m': 1000, 'density_kg_m3': 1e-3}}");
    const float psi = 2 * 4 * MATH_PI / 3 * 1e-3f;
    Beam beam = test_beam(test, vec3(0, 0, 2), vec3(1, 0, 0));
    free(test_lens_trace(test, &beam, 1));
    assert_between(-beam.direction.z / psi, 0.99, 1.025);
    test_lens_free(test);
}

/* The pixel sets how long legs are, and how soon the rest of the turn is a point mass's. */
static void beams_over_hills_leave_within_a_pixel_of_where_finer_ones_do(void **state) {
    (void)state;
    enum { BEAMS = 300 };
    const float pixel = 1.3e-3f;
    TestLens *test = test_lens_solved(
        "{'size': 64, 'extent_m': 128, 'c': 120, 'layers': [{'type': 'sphere', 'radius_m': 40, "
        "'density_kg_m3': 8.8e8}, {'type': 'noise', 'feature_m': 25, 'height_m': 3}]}");
    Beam beams[2][BEAMS];
    Surface *surfaces[2];
    for (int n = 0; n < 2; n++) {
        test->camera.pixel = n ? pixel : 1e-6f;
        for (int i = 0; i < BEAMS; i++) {
            beams[n][i] = test_beam(test, vec3(0, 0, 48),
                                    vec3_bearing((float)i, mix(-0.5f, 0.5f, (float)i / BEAMS)));
        }
        surfaces[n] = test_lens_trace(test, beams[n], BEAMS);
    }
    int compared = 0;
    for (int i = 0; i < BEAMS; i++) {
        if (surfaces[0][i].object == OBJECT_SKY && surfaces[1][i].object == OBJECT_SKY) {
            const Vec3 apart = vec3_sub(beams[0][i].direction, beams[1][i].direction);
            assert_between(vec3_length(apart) / pixel, 0, 1);
            compared++;
        }
    }
    assert_between(compared, 0.9 * BEAMS, BEAMS);
    free(surfaces[0]);
    free(surfaces[1]);
    test_lens_free(test);
}

static void light_at_its_true_speed_goes_straight(void **state) {
    (void)state;
    TestLens *test =
        test_lens_solved("{'size': 16, 'layers': [{'type': 'sphere', 'radius_m': 6e6}]}");
    assert_between(deflection_from(test, vec3(-1e8f, 6.1e6f, 0)), 0, 0);
    assert_false(test->lens.shot.optics.is_curved);
    test_lens_free(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beams_are_turned_as_lone_rays_are_and_the_captured_are_black),
        cmocka_unit_test(the_einstein_ring_has_the_radius_of_the_lens_equation),
        cmocka_unit_test(rays_feel_an_edit_that_they_do_not_touch),
        cmocka_unit_test(a_bent_beam_is_left_pointing_at_what_it_met),
        cmocka_unit_test(the_lamp_shines_round_the_limb),
        cmocka_unit_test(a_bubbles_body_bends_light_beyond_the_grid),
        cmocka_unit_test(beams_over_hills_leave_within_a_pixel_of_where_finer_ones_do),
        cmocka_unit_test(light_at_its_true_speed_goes_straight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
