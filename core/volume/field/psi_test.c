/* The static field against what is known of it. */
#include "base/test.h"
#include "math/hash.h"
#include "volume/field/history.h"
#include "volume/field/multigrid.h"
#include "volume/field/psi_fixture.h"

#include <limits.h>

enum { WAYS = 200 };

static const Vec3d MIDDLE = {0, 0, 0};

/* The worst errors: of ψ as a share of itself, and of gravity as a share of the surface's. */
typedef struct {
    double psi, surface, elsewhere, deep;
} Errors;

static Errors sphere_errors(int side, double radius) {
    const Vec3d center = {0.3, -0.2, 0.1};
    TestField test = test_field_open((PsiLaw){0}, side, 1);
    test_field_ball(&test, center, radius, 1);
    test_field_solve(&test);
    const double gravity = 4 * PRECISE_PI / 3 * radius;
    Errors worst = {0};
    for (int step = -2 * (int)radius; step < 6 * (int)radius; step++) {
        const double height = 0.5 * step;
        for (int way = 0; way < WAYS; way++) {
            const Vec3d at = vec3d_step(center, test_direction(way, WAYS), radius + height);
            const PsiReading truth = test_ball_field(center, radius, 1, at);
            const double error = test_gap(psi_gravity(&test.view, at), truth.gradient) / gravity;
            double *kind = fabs(height) < 2 ? &worst.surface : &worst.elsewhere;
            *kind = maxd(*kind, error);
            worst.deep = maxd(worst.deep, fabs(height) >= radius / 4 ? error : 0);
            worst.psi = maxd(worst.psi, fabs(psi_potential(&test.view, at) / truth.potential - 1));
        }
    }
    test_field_close(&test);
    return worst;
}

static void a_sphere_is_right_to_second_order(void **state) {
    (void)state;
    const Errors fine = sphere_errors(80, 32);
    assert_between(fine.psi, 0, 0.002);
    assert_between(fine.surface, 0, 0.03);
    assert_between(fine.elsewhere, 0, 0.002);
    const Errors coarse = sphere_errors(40, 16);
    assert_between(coarse.psi / fine.psi, 3.3, 5);
    assert_between(coarse.deep / fine.deep, 3.3, 6);
}

static void a_cavity_has_a_uniform_field(void **state) {
    (void)state;
    const Vec3d offset = {9, -5, 3};
    TestField test = test_field_open((PsiLaw){0}, 56, 1);
    test_field_ball(&test, MIDDLE, 26, 1);
    test_field_ball(&test, offset, 11, -1);
    test_field_solve(&test);
    const Vec3d truth = vec3d_scale(offset, -4 * PRECISE_PI / 3);
    for (int way = 0; way < WAYS; way++) {
        const Vec3d at = vec3d_step(offset, test_direction(way, WAYS), way % 9);
        assert_between(test_gap(psi_gravity(&test.view, at), truth) / vec3d_length(truth), 0,
                       0.002);
    }
    test_field_close(&test);
}

/* Against the sum over cells, from `least` to 30 times as far along the axis that is farthest. */
static void assert_sums_outside(const TestField *test, double least, double potential,
                                double gravity) {
    enum { PLACES = 120 };
    for (int k = 0; k < PLACES; k++) {
        const Vec3d way = test_direction(k * 49 % PLACES, PLACES);
        const double t = (double)k / PLACES;
        const double reach = least * (1 + 29 * t * t * t * t) * (double)test->voxels.cell_m;
        const Vec3d at = vec3d_scale(way, reach / (double)nest_reach(vec3d_narrowed(way)));
        const PsiReading truth = test_field_sum(test, at);
        const PsiReading read = psi_read(&test->view, at);
        assert_between(read.potential / truth.potential, 1 - potential, 1 + potential);
        assert_between(test_gap(read.gradient, truth.gradient) / vec3d_length(truth.gradient), 0,
                       gravity);
    }
}

static void a_cube_that_fills_the_grid_is_right(void **state) {
    (void)state;
    const double side = 63;
    TestField test = test_field_open((PsiLaw){0}, 64, 1);
    test_field_box(&test, MIDDLE, vec3d(side, side, side), 1);
    test_field_solve(&test);
    const double center = 2.380077 * side * side;
    assert_between(psi_potential(&test.view, MIDDLE) / center, 0.999, 1.001);
    /* A corner is the centre of a cube twice as wide, of which this is an eighth. */
    const Vec3d corner = vec3d(side / 2, -side / 2, side / 2);
    assert_between(psi_potential(&test.view, corner) / center, 0.499, 0.501);
    assert_sums_outside(&test, 34, 0.001, 0.01);
    test_field_close(&test);
}

static void two_unequal_bodies_off_centre_add(void **state) {
    (void)state;
    const Vec3d centers[] = {{-15, -14, 12}, {23, 22, -21}};
    const double radii[] = {16, 8};
    const double densities[] = {1, 3};
    TestField test = test_field_open((PsiLaw){0}, 64, 1);
    for (int k = 0; k < 2; k++) {
        test_field_ball(&test, centers[k], radii[k], densities[k]);
    }
    test_field_solve(&test);
    const double gravity = 4 * PRECISE_PI / 3 * radii[1] * densities[1];
    for (int k = 0; k < 20 * WAYS; k++) {
        const Vec3d at = vec3d_scale(test_direction(k % WAYS, WAYS), 0.02 * k);
        if (test_gap(at, centers[0]) > radii[0] + 2 && test_gap(at, centers[1]) > radii[1] + 2) {
            const PsiReading truth =
                psi_reading_add(test_ball_field(centers[0], radii[0], densities[0], at),
                                test_ball_field(centers[1], radii[1], densities[1], at));
            assert_between(psi_potential(&test.view, at) / truth.potential, 0.998, 1.002);
            assert_between(test_gap(psi_gravity(&test.view, at), truth.gradient) / gravity, 0,
                           0.01);
        }
    }
    assert_between(test.view.gm_m3_s2 / (4 * PRECISE_PI / 3 * (4096 + 3 * 512)), 0.9999, 1.0001);
    assert_between(test_gap(test.view.center_m,
                            vec3d_step(centers[0], vec3d_sub(centers[1], centers[0]), 3.0 / 11)),
                   0, 0.01);
    assert_sums_outside(&test, 34, 0.001, 0.01);
    test_field_close(&test);
}

/* Each cell has its own density, so mass lies against every face, edge and corner. */
static void any_side_agrees_with_the_sum_over_cells(void **state) {
    (void)state;
    const int sides[] = {8, 9, 13, 17, 31, 37};
    for (int k = 0; k < 6; k++) {
        TestField test = test_field_open((PsiLaw){0}, sides[k], 1);
        for (int i = 0; i < voxels_count(test.voxels); i++) {
            test.density[i] =
                (float)(hash_mix((uint32_t)(i + k)) % 1000 * (uint32_t)(1 + i % sides[k]));
        }
        test_field_solve(&test);
        for (int way = 0; way < 20; way++) {
            /* At a corner of cells, which the sum can reach. */
            const Vec3d near = vec3d_scale(test_direction(way, 20), 0.025 * way * sides[k]);
            const double shift = sides[k] % 2 * 0.5;
            const Vec3d at = {floor(near.x) + shift, floor(near.y) + shift, floor(near.z) + shift};
            const double allowed = 1.0 / (sides[k] * sides[k]);
            assert_between(psi_potential(&test.view, at) / test_field_sum(&test, at).potential,
                           1 - allowed, 1 + allowed);
        }
        assert_sums_outside(&test, 0.5 * sides[k] + 3, 0.002, 0.01);
        test_field_close(&test);
    }
}

static void a_lump_in_the_corner_keeps_its_field(void **state) {
    (void)state;
    TestField test = test_field_open((PsiLaw){0}, 64, 1);
    test_field_ball(&test, vec3d(31, -31, 31), 9, 1);
    test_field_solve(&test);
    assert_sums_outside(&test, 20, 0.002, 0.01);
    test_field_close(&test);
}

static void a_dig_and_its_heap_make_a_dipole(void **state) {
    (void)state;
    TestField test = test_field_open((PsiLaw){0}, 48, 1);
    test_field_box(&test, vec3d(-12, 2, -4), vec3d(8, 8, 8), -1);
    test_field_box(&test, vec3d(14, -6, 4), vec3d(8, 8, 8), 1);
    test_field_solve(&test);
    assert_between(test.view.gm_m3_s2, -1e-3, 1e-3);
    assert_true(test_gap(test.view.center_m, MIDDLE) == 0);
    for (int way = 0; way < WAYS; way++) {
        const Vec3d at = vec3d_scale(test_direction(way, WAYS), 28 + 0.02 * way * way);
        const Vec3d truth = test_field_sum(&test, at).gradient;
        assert_between(test_gap(psi_gravity(&test.view, at), truth) / vec3d_length(truth), 0, 0.02);
    }
    test_field_close(&test);
}

static void no_mass_makes_no_field(void **state) {
    (void)state;
    const PsiKeys forms[] = {{0}, {.a0_m_s2 = 1}, {.solver = SOLVER_WAVE}};
    for (int form = 0; form < 3; form++) {
        TestField test = test_field_open((PsiLaw){.keys = forms[form]}, 12, 1);
        test_field_solve(&test);
        for (int round = 0; round < 2; round++) {
            for (int way = 0; way < 30; way++) {
                const Vec3d at = vec3d_scale(test_direction(way, 30), 0.2 * way * way);
                assert_true(psi_potential(&test.view, at) == 0);
                assert_true(vec3_length(psi_slope(&test.view, vec3d_narrowed(at))) == 0);
            }
            /* Nor does mass that has come and gone. */
            for (int sign = 1; sign >= -1 && round == 0; sign -= 2) {
                test_field_ball(&test, MIDDLE, 3, sign);
                test_field_change(&test);
            }
            psi_advance(test.psi, 1000, 24);
            test_field_look(&test);
        }
        test_field_close(&test);
    }
}

static void the_field_scales_from_grains_to_stars(void **state) {
    (void)state;
    const struct {
        double G, c, density, cell_m;
    } scales[] = {{1, 1, 1, 1}, {6.7e-11, 3e8, 1e-24, 1e-4}, {6.7e-11, 3e8, 1e20, 1e7}};
    double first[3];
    for (int k = 0; k < 3; k++) {
        TestField test = test_field_open((PsiLaw){.G = scales[k].G, .c = scales[k].c}, 16,
                                         (float)scales[k].cell_m);
        test_field_box(&test, vec3d(1, 2, 0), vec3d(9, 5, 3), scales[k].density);
        test_field_solve(&test);
        const double unit = scales[k].G * scales[k].density * scales[k].cell_m;
        for (int place = 0; place < 3; place++) {
            const Vec3d at = vec3d_scale(vec3d(3, 1, 2), scales[k].cell_m * pow(9, place));
            const double gravity = psi_gravity(&test.view, at).x;
            first[place] = k == 0 ? gravity : first[place];
            assert_between(gravity / unit / first[place], 0.9999, 1.0001);
        }
        test_field_close(&test);
    }
}

static int notices;

static void notice_count(const char *message) {
    assert_contains(message, "field.residual");
    notices++;
}

static void cycles_reach_the_stated_residual_or_say_why_not(void **state) {
    (void)state;
    notice_listen(notice_count);
    for (int is_beyond = 0; is_beyond < 2; is_beyond++) {
        const double asked = is_beyond ? 1e-10 : 1e-4;
        TestField test = test_field_open((PsiLaw){.keys = {.residual = asked}}, 32, 1);
        test_field_ball(&test, vec3d(2, 1, 0), 11, 1);
        test_field_solve(&test);
        test_field_change(&test);
        double residuals[SOLVE_MOST_STEPS];
        const int cycles = test_field_residuals(&test, 0, residuals);
        assert_between(cycles, 2, 8);
        assert_between(residuals[1] / residuals[0], 0, 0.12);
        assert_between(residuals[cycles - 1], 1e-6, 1e-4);
        assert_int_equal(notices, is_beyond);
        test_field_close(&test);
    }
    notice_listen(NULL);
}

static void assert_same_field(const TestField *test, const TestField *other, double gravity) {
    for (int way = 0; way < WAYS; way++) {
        const Vec3d at = vec3d_scale(test_direction(way * 67 % WAYS, WAYS), 0.3 * way);
        assert_between(test_gap(psi_gravity(&test->view, at), psi_gravity(&other->view, at)), 0,
                       gravity);
    }
}

static void a_warm_solve_is_a_cold_one_but_sooner(void **state) {
    (void)state;
    const PsiLaw law = {.keys = {.residual = 2e-4}};
    TestField warm = test_field_open(law, 40, 1);
    TestField cold = test_field_open(law, 40, 1);
    test_field_ball(&warm, MIDDLE, 14, 1);
    test_field_solve(&warm);
    for (int shift = 0; shift < 4; shift += 3) {
        memset(warm.density, 0, sizeof(float) * (size_t)voxels_count(warm.voxels));
        test_field_ball(&warm, vec3d(-shift, shift, 0), 14, 1);
        test_field_ball(&warm, vec3d(9 - shift, shift, 0), 2, -1);
        memcpy(cold.density, warm.density, sizeof(float) * (size_t)voxels_count(warm.voxels));
        cold.voxels.center_m = warm.voxels.center_m = vec3((float)shift, (float)-shift, 0);
        test_field_change(&warm);
        test_field_solve(&cold);
        assert_same_field(&warm, &cold, 1e-4 * 4 * PRECISE_PI / 3 * 14);
        double warm_residuals[SOLVE_MOST_STEPS];
        double cold_residuals[SOLVE_MOST_STEPS];
        const int cycles = test_field_residuals(&warm, 1 + shift / 3, warm_residuals);
        assert_between(cycles, 1, test_field_residuals(&cold, 0, cold_residuals));
        assert_between(warm_residuals[0] / cold_residuals[0], 0, 0.3);
    }
    test_field_close(&warm);
    test_field_close(&cold);
}

static void the_history_keeps_the_first_solve_and_the_latest(void **state) {
    (void)state;
    History history = {0};
    for (int k = 0; k < 100; k++) {
        solve_note(history_begin(&history, k), 0.5, 0);
    }
    cJSON *json = history_json(&history, "multigrid");
    const cJSON *solves = cJSON_GetObjectItem(json, "solves");
    assert_int_equal(cJSON_GetArraySize(solves), HISTORY_MOST_SOLVES);
    assert_int_equal(cJSON_GetObjectItem(json, "solves_left_out")->valueint,
                     100 - HISTORY_MOST_SOLVES);
    for (int k = 0; k < HISTORY_MOST_SOLVES; k++) {
        assert_int_equal(cJSON_GetObjectItem(cJSON_GetArrayItem(solves, k), "time_s")->valueint,
                         k ? 100 - HISTORY_MOST_SOLVES + k : 0);
    }
    cJSON_Delete(json);
}

/* Kernels number nodes in ints, and a lattice has under two planes of zeros on either side. */
static void every_sides_nodes_can_be_numbered(void **state) {
    (void)state;
    for (int side = VOXELS_LEAST_SIDE; side <= VOXELS_MOST_SIDE; side++) {
        for (int is_uneven = 0; is_uneven < 2; is_uneven++) {
            const NodeLattice lattice = multigrid_lattice(side, is_uneven);
            assert_between((lattice.last + 5.0) * lattice.plane, pow(side, 3), INT_MAX);
        }
    }
}

/* The error of the quick quotient grows with the row, so each plane's last is the hardest. */
static void every_row_of_the_largest_lattices_finds_its_plane(void **state) {
    (void)state;
    for (int last = 1; last <= multigrid_lattice(VOXELS_MOST_SIDE, true).last; last++) {
        const NodeLattice lattice = lattice_of(last);
        for (int z = 0; z <= last; z++) {
            assert_int_equal(lattice_row_z(lattice, z * (last + 1)), z);
            assert_int_equal(lattice_row_y(lattice, z * (last + 1) + last), last);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_of_the_largest_lattices_finds_its_plane),
        cmocka_unit_test(a_sphere_is_right_to_second_order),
        cmocka_unit_test(a_cavity_has_a_uniform_field),
        cmocka_unit_test(a_cube_that_fills_the_grid_is_right),
        cmocka_unit_test(two_unequal_bodies_off_centre_add),
        cmocka_unit_test(any_side_agrees_with_the_sum_over_cells),
        cmocka_unit_test(a_lump_in_the_corner_keeps_its_field),
        cmocka_unit_test(a_dig_and_its_heap_make_a_dipole),
        cmocka_unit_test(no_mass_makes_no_field),
        cmocka_unit_test(the_field_scales_from_grains_to_stars),
        cmocka_unit_test(cycles_reach_the_stated_residual_or_say_why_not),
        cmocka_unit_test(a_warm_solve_is_a_cold_one_but_sooner),
        cmocka_unit_test(every_sides_nodes_can_be_numbered),
        cmocka_unit_test(the_history_keeps_the_first_solve_and_the_latest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
