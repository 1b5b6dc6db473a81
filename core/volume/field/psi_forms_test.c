/* The nonlinear form, Jacobi's sweeps and the wave. */
#include "base/test.h"
#include "volume/field/history.h"
#include "volume/field/psi_fixture.h"

static const Vec3d MIDDLE = {0, 0, 0};

static double boosted(double newton, double a0) {
    return (newton + sqrt(newton * newton + 4 * newton * a0)) / 2;
}

/* From a surface that is nearly Newton's to one far below a0. */
static void a_nonlinear_sphere_has_its_known_gravity(void **state) {
    (void)state;
    const double radius = 14;
    const double surface = 4 * PRECISE_PI / 3 * radius;
    const Vec3d center = {2.3, -1, 0.4};
    const double shares[] = {0.02, 1, 1e4};
    for (int k = 0; k < 3; k++) {
        const double a0 = shares[k] * surface;
        TestField test = test_field_open((PsiLaw){.keys = {.a0_m_s2 = a0}}, 40, 1);
        test_field_ball(&test, center, radius, 1);
        test_field_solve(&test);
        for (int n = 0; n < 1000; n++) {
            const double r = 3 * pow(1.006, n);
            const Vec3d at = vec3d_step(center, test_direction(n * 37 % 101, 101), r);
            const Vec3d newton = test_ball_field(center, radius, 1, at).gradient;
            const double size = boosted(vec3d_length(newton), a0);
            const Vec3d truth = vec3d_scale(vec3d_unit(newton), size);
            const Vec3d slope = vec3d_scale(vec3_widened(psi_slope(&test.view, vec3d_narrowed(at))),
                                            1 / test.view.psi_per_potential);
            const double allowed = fabs(r - radius) < 2 ? 0.06 : r < radius ? 0.02 : 0.005;
            assert_between(test_gap(psi_gravity(&test.view, at), truth) / size, 0, allowed);
            assert_between(test_gap(slope, truth) / size, 0, allowed + 0.005);
        }
        /* Far out it falls by √(GM a0) with each factor of e. */
        const double fall = psi_potential(&test.view, vec3d(1e6, 0, 0)) -
                            psi_potential(&test.view, vec3d(0, 1e6 * exp(1), 0));
        assert_between(fall / sqrt(test.view.gm_m3_s2 * a0), 0.999, 1.001);
        test_field_close(&test);
    }
}

/* Gauss's law holds for μ g, through any surface and for any shape. */
static double flux_share(const TestField *test, Vec3d center, double radius, double mass) {
    enum { WAYS = 2000 };
    double flux = 0;
    for (int way = 0; way < WAYS; way++) {
        const Vec3d out = test_direction(way, WAYS);
        const Vec3d gravity = psi_gravity(&test->view, vec3d_step(center, out, radius));
        const double size = vec3d_length(gravity);
        flux -= vec3d_dot(gravity, out) * size / (size + test->law.keys.a0_m_s2);
    }
    return flux / WAYS * radius * radius / mass;
}

static void each_of_two_nonlinear_bodies_keeps_its_flux(void **state) {
    (void)state;
    const Vec3d centers[] = {{-7, 0, 1}, {9, 4, -3}};
    const double radii[] = {7, 4};
    TestField test = test_field_open((PsiLaw){.keys = {.a0_m_s2 = 300, .residual = 1e-3}}, 36, 1);
    test_field_ball(&test, centers[0], radii[0], 1);
    test_field_solve(&test);
    test_field_ball(&test, centers[1], radii[1], 1);
    test_field_change(&test);
    for (int k = 0; k < 2; k++) {
        const double mass = 4 * PRECISE_PI / 3 * pow(radii[k], 3);
        assert_between(flux_share(&test, centers[k], radii[k] + 3, mass), 0.98, 1.02);
    }
    test_field_close(&test);
}

static void jacobi_gains_only_as_its_slowest_mode_fades(void **state) {
    (void)state;
    const PsiLaw law = {.keys = {.solver = SOLVER_JACOBI, .sweeps = 1, .first_sweeps = 512}};
    TestField test = test_field_open(law, 16, 1);
    test_field_ball(&test, MIDDLE, 5, 1);
    test_field_solve(&test);
    double residuals[SOLVE_MOST_STEPS];
    assert_int_equal(test_field_residuals(&test, 0, residuals), 11);
    const double rate = cos(PRECISE_PI / test.view.nests[0].lattice.last);
    assert_between(residuals[10] / residuals[9] / pow(rate, 256), 0.98, 1.02);
    assert_false(psi_is_still(test.psi));
    test_field_close(&test);
}

/* Both are solved, dug into at 1 s, and left until `time_s`: one at once and one in many calls. */
static void assert_any_cut_is_the_same(TestField pair[2], PsiLaw law, double time_s) {
    for (int k = 0; k < 2; k++) {
        pair[k] = test_field_open(law, 16, 1);
        test_field_ball(&pair[k], MIDDLE, 6, 1);
        test_field_solve(&pair[k]);
        psi_advance(pair[k].psi, 1, 24);
        assert_true(psi_is_still(pair[k].psi));
        test_field_ball(&pair[k], vec3d(2, 0, 0), 3, -1);
        test_field_change(&pair[k]);
        for (int call = 1; k == 1 && call < 37; call++) {
            psi_advance(pair[k].psi, 1 + (time_s - 1) * call / 37, 24);
        }
        psi_advance(pair[k].psi, time_s, 24);
        test_field_look(&pair[k]);
        assert_false(psi_is_still(pair[k].psi));
    }
    assert_memory_equal(pair[0].nodes, pair[1].nodes,
                        sizeof(float) * (size_t)lattice_count(pair[0].view.nests[0].lattice));
    assert_memory_equal(pair[0].shells, pair[1].shells, sizeof(float) * SHELLS * SHELL_NODES);
}

static void jacobi_follows_an_edit_by_its_budget(void **state) {
    (void)state;
    TestField pair[2];
    assert_any_cut_is_the_same(pair, (PsiLaw){.keys = {.solver = SOLVER_JACOBI, .sweeps = 4}},
                               1 + 8.0 / 24);
    double residuals[SOLVE_MOST_STEPS];
    assert_int_equal(test_field_residuals(&pair[0], 1, residuals), 7); /* 0, 1, 2 ... 32 sweeps */
    const double truth = test_field_sum(&pair[0], vec3d(2, 0, 0)).potential;
    assert_between(psi_potential(&pair[0].view, vec3d(2, 0, 0)) / truth, 1.03, 1.3);
    psi_advance(pair[0].psi, 5, 24);
    test_field_look(&pair[0]);
    assert_between(psi_potential(&pair[0].view, vec3d(2, 0, 0)) / truth, 0.98, 1.02);
    test_field_close(&pair[0]);
    test_field_close(&pair[1]);
}

static void a_wave_is_the_same_however_time_is_cut(void **state) {
    (void)state;
    TestField pair[2];
    assert_any_cut_is_the_same(pair, (PsiLaw){.c = 7, .keys = {.solver = SOLVER_WAVE}}, 3);
    test_field_close(&pair[0]);
    test_field_close(&pair[1]);
}

/* A ball appears. At each place half of its potential has come when light from its centre has. */
static void a_change_spreads_at_c_and_settles(void **state) {
    (void)state;
    enum { PLACES = 6 };
    const double c = 20;
    const double cell_m = 2;
    const Vec3d from = {-6, 2, 0};
    const Vec3d places[PLACES] = {{6, 2, 0},   {17, 2, 0},  {8, -12, 14},
                                  {-6, 2, 18}, {40, 10, 0}, {0, -50, 30}};
    TestField test =
        test_field_open((PsiLaw){.c = c, .keys = {.solver = SOLVER_WAVE}}, 36, (float)cell_m);
    test_field_ball(&test, vec3d(3, 0, 0), 10, 0.1);
    test_field_solve(&test);
    double before[PLACES];
    double shares[PLACES] = {0};
    for (int k = 0; k < PLACES; k++) {
        before[k] = psi_potential(&test.view, vec3d_scale(places[k], cell_m));
    }
    test_field_ball(&test, from, 3, 1);
    test_field_change(&test);
    int arrivals = 0;
    for (int gone = 1; gone <= 130; gone += gone < 70 ? 1 : 20) {
        psi_advance(test.psi, gone * cell_m / c, 24);
        test_field_look(&test);
        for (int k = 0; k < PLACES; k++) {
            const double distance = test_gap(places[k], from);
            const double share =
                (psi_potential(&test.view, vec3d_scale(places[k], cell_m)) - before[k]) /
                (cell_m * cell_m * test_ball_field(from, 3, 1, places[k]).potential);
            if (shares[k] < 0.5 && share >= 0.5) {
                const double arrival = gone - (share - 0.5) / (share - shares[k]);
                assert_between(arrival - distance, -1, 1);
                arrivals++;
            }
            const double past = gone / distance;
            assert_between(share, past > 1 + 12 / distance ? 0.85 : -0.01,
                           past < 0.7 - 3 / distance ? 0.01 : 1.15);
            assert_between(share, gone == 130 ? 0.99 : -1, gone == 130 ? 1.01 : 2);
            shares[k] = share;
        }
    }
    assert_int_equal(arrivals, PLACES);
    assert_false(psi_is_still(test.psi));
    psi_advance(test.psi, 1e9, 24);
    assert_true(psi_is_still(test.psi));
    test_field_close(&test);
}

/* Also when changes come faster than their fronts leave, and when the grid moves under it. */
static void every_wave_settles_to_the_static_field(void **state) {
    (void)state;
    for (int is_nonlinear = 0; is_nonlinear < 2; is_nonlinear++) {
        const PsiKeys keys = {.solver = SOLVER_WAVE, .a0_m_s2 = 10 * is_nonlinear};
        TestField test = test_field_open((PsiLaw){.keys = keys}, 12, 1);
        test_field_ball(&test, MIDDLE, 4, 1);
        test_field_solve(&test);
        for (int edit = 0; edit < (is_nonlinear ? 1 : 8); edit++) {
            test_field_ball(&test, vec3d_scale(test_direction(edit, 8), 3), 2, 1);
            test.voxels.center_m.x = edit == 7 ? 1.0f : 0.0f;
            test_field_change(&test);
            psi_advance(test.psi, edit + 1, 24);
        }
        const Vec3d at = {3, 1, 2};
        test_field_look(&test);
        const double early = psi_potential(&test.view, at);
        psi_advance(test.psi, 100, 24);
        test_field_look(&test);
        const double late = psi_potential(&test.view, at);
        assert_false(psi_is_still(test.psi));
        psi_advance(test.psi, 1e6, 24);
        test_field_look(&test);
        const double last = psi_potential(&test.view, at);
        assert_between((late - last) / (early - last), -0.03, 0.03);
        test_field_close(&test);
    }
}

static void what_cannot_be_run_is_refused(void **state) {
    (void)state;
    const Voxels voxels = {.cell_m = 1, .side = 64};
    PsiLaw law = {.G = 1, .c = 3e8, .keys = {.solver = SOLVER_WAVE}};
    Error error;
    assert_false(psi_law_check(&law, voxels, 10, &error));
    assert_contains(error.message, "set c to 4.5e+04 or less");
    law.c = 4.5e4;
    law.keys.a0_m_s2 = 1;
    assert_ok(psi_law_check(&law, voxels, 10, &error), error);
    law.keys.solver = SOLVER_JACOBI;
    assert_false(psi_law_check(&law, voxels, 10, &error));
    law.keys.solver = SOLVER_MULTIGRID;
    law.body_radius_m = 1000;
    assert_false(psi_law_check(&law, voxels, 10, &error));
    assert_contains(error.message, "bubble");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_nonlinear_sphere_has_its_known_gravity),
        cmocka_unit_test(each_of_two_nonlinear_bodies_keeps_its_flux),
        cmocka_unit_test(jacobi_gains_only_as_its_slowest_mode_fades),
        cmocka_unit_test(jacobi_follows_an_edit_by_its_budget),
        cmocka_unit_test(a_wave_is_the_same_however_time_is_cut),
        cmocka_unit_test(a_change_spreads_at_c_and_settles),
        cmocka_unit_test(every_wave_settles_to_the_static_field),
        cmocka_unit_test(what_cannot_be_run_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
