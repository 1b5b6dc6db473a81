/* What the readers promise: one smooth field through all of space. */
#include "base/test.h"
#include "volume/field/psi_fixture.h"

static int lumpy_open(void **state) {
    static TestField test;
    test = test_field_open((PsiLaw){.c = 300}, 48, 0.5f);
    test.voxels.center_m = vec3(100, -50, 20);
    test_field_ball(&test, vec3d(-4, 3, 0), 13, 1);
    test_field_box(&test, vec3d(11, -6, 5), vec3d(14, 8, 10), 2);
    test_field_solve(&test);
    *state = &test;
    return 0;
}

static int lumpy_close(void **state) {
    test_field_close(*state);
    return 0;
}

static Vec3d slope_as_gravity(const PsiView *view, Vec3d at_m) {
    return vec3d_scale(vec3_widened(psi_slope(view, vec3d_narrowed(at_m))),
                       1 / view->psi_per_potential);
}

/* Out from the grid through every shell, r² g changes by little from each step to the next. */
static void nothing_jumps_where_the_nests_meet(void **state) {
    const PsiView *view = &((TestField *)*state)->view;
    for (int way = 0; way < 24; way++) {
        Vec3d before[2] = {{0}};
        for (int step = 0; step < 2000; step++) {
            const double r_m = 12 * pow(1.002, step);
            const Vec3d at = vec3d_step(view->center_m, test_direction(way, 24), r_m);
            const double scale = r_m * r_m / view->gm_m3_s2;
            const Vec3d now[] = {vec3d_scale(psi_gravity(view, at), scale),
                                 vec3d_scale(slope_as_gravity(view, at), scale)};
            assert_between(test_gap(now[0], now[1]), 0, 0.005);
            for (int k = 0; k < 2; k++) {
                const double length = step ? test_gap(now[k], before[k]) : 0;
                assert_between(length, 0, 0.005 * 12 / r_m);
                before[k] = now[k];
            }
        }
    }
}

static void gravity_is_the_gradient_of_the_potential(void **state) {
    const PsiView *view = &((TestField *)*state)->view;
    for (int k = 0; k < 3000; k++) {
        const double r_m = 2 * pow(1.002, k);
        const Vec3d at = vec3d_step(view->center_m, test_direction(k * 61 % 97, 97), r_m);
        const Vec3d step = vec3d_scale(test_direction(k % 31, 31), 1e-4 * r_m);
        const double rise =
            psi_potential(view, vec3d_add(at, step)) - psi_potential(view, vec3d_sub(at, step));
        const Vec3d gravity = psi_gravity(view, at);
        assert_between((rise / 2 - vec3d_dot(gravity, step)) /
                           (vec3d_length(gravity) * vec3d_length(step)),
                       -1e-5, 1e-5);
    }
}

static void the_farthest_places_have_no_field(void **state) {
    const PsiView *view = &((TestField *)*state)->view;
    assert_between(vec3d_length(psi_gravity(view, vec3d(1e200, 0, -1e200))), 0, 1e-25);
    assert_between(vec3_length(psi_slope(view, vec3(3e38f, 1e30f, 0))), 0, 1e-25);
}

/* The orbits lie in the grid, across its edge, and across the shells' edges. */
static void orbits_stay_round_and_jumps_go_straight_up(void **state) {
    (void)state;
    enum { TICKS_A_TURN = 1000 };
    TestField test = test_field_open((PsiLaw){0}, 96, 1);
    test_field_ball(&test, vec3d(0, 0, 0), 32, 1);
    test_field_solve(&test);
    const double radii[] = {40, 58, 82, 460};
    for (int k = 0; k < 4; k++) {
        const double speed = sqrt(test.view.gm_m3_s2 / radii[k]);
        const double tick = 2 * PRECISE_PI * radii[k] / speed / TICKS_A_TURN;
        Vec3d at = vec3d_scale(vec3d(0.6, 0, 0.8), radii[k]);
        /* Semi-implicit Euler's velocity is that of half a tick before. */
        Vec3d velocity = vec3d_step(vec3d_scale(vec3d(0.64, 0.6, -0.48), speed),
                                    psi_gravity(&test.view, at), -tick / 2);
        for (int n = 0; n < 100 * TICKS_A_TURN; n++) {
            velocity = vec3d_step(velocity, psi_gravity(&test.view, at), tick);
            at = vec3d_step(at, velocity, tick);
            assert_between(vec3d_length(at) / radii[k], 0.998, 1.002);
        }
    }
    const Vec3d ups[] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {0, -1, 0}};
    for (int k = 0; k < 4; k++) {
        for (int height = 0; height < 40; height++) {
            const Vec3d gravity = psi_gravity(&test.view, vec3d_scale(ups[k], 32 + 2 * height));
            assert_between(vec3d_length(vec3d_cross(vec3d_unit(gravity), ups[k])), 0, 1e-4);
        }
    }
    test_field_close(&test);
}

static void a_bubble_adds_its_body_to_a_millimetre(void **state) {
    (void)state;
    const double radius_m = 6.4e6;
    const double gravity = 10;
    const PsiLaw law = {.G = 6.7e-11,
                        .c = 3e8,
                        .body_radius_m = radius_m,
                        .body_gm_m3_s2 = gravity * radius_m * radius_m};
    TestField test = test_field_open(law, 24, 1);
    test_field_ball(&test, vec3d(0, 0, -5), 4, -5000);
    test_field_solve(&test);
    const PsiView *view = &test.view;
    const double hollow =
        vec3d_length(test_ball_field(vec3d(0, 0, -5), 4, 5000, vec3d(0, 0, 3)).gradient);
    const double above = gravity / ((1 + 3 / radius_m) * (1 + 3 / radius_m));
    assert_between((above + psi_gravity(view, vec3d(0, 0, 3)).z) / (law.G * hollow), 0.99, 1.01);
    assert_between(psi_potential(view, vec3d(0, 0, 3)) - psi_potential(view, vec3d(0, 0, 3.001)),
                   0.00999, 0.01001);
    const Vec3d center = {0, 0, -radius_m};
    const double density = gravity / radius_m / (4 * PRECISE_PI / 3);
    for (int k = 1; k < 30; k++) {
        const Vec3d at = vec3d_step(center, test_direction(k, 30), 0.1 * k * radius_m);
        const PsiReading truth = test_ball_field(center, radius_m, density, at);
        assert_between(psi_potential(view, at) / truth.potential, 1 - 1e-9, 1 + 1e-9);
        assert_between(test_gap(psi_gravity(view, at), truth.gradient), 0, 1e-9);
        assert_between(test_gap(slope_as_gravity(view, at), truth.gradient), 0, 1e-5);
    }
    test_field_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_jumps_where_the_nests_meet),
        cmocka_unit_test(gravity_is_the_gradient_of_the_potential),
        cmocka_unit_test(the_farthest_places_have_no_field),
        cmocka_unit_test(orbits_stay_round_and_jumps_go_straight_up),
        cmocka_unit_test(a_bubble_adds_its_body_to_a_millimetre),
    };
    return cmocka_run_group_tests(tests, lumpy_open, lumpy_close);
}
