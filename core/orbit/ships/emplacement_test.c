/* Inertia and free turning. */
#include "base/test.h"
#include "orbit/ships/emplacement.h"

static void a_tensor_resolves_into_its_moments(void **state) {
    (void)state;
    const Basis turned = attitude_of_angles(vec3d(20, -50, 130));
    const Basis tensor = inertia_of_moments(vec3d(2, 7, 7.5), &turned);
    Basis axes;
    const Vec3d moments = inertia_resolve(tensor, &axes);
    const Vec3d spin = {1, -2, 3};
    assert_between(vec3d_chord2(inertia_times(moments, &axes, spin), basis_out_of(&tensor, spin)),
                   0, 1e-26);
    assert_between(vec3d_dot(vec3d_cross(axes.x, axes.y), axes.z), 1 - 1e-14, 1 + 1e-14);
}

static void a_site_has_the_axes_east_north_and_up(void **state) {
    (void)state;
    const Basis site = attitude_of_site((double[]){30, 90});
    assert_between(vec3d_chord2(site.x, vec3d(-1, 0, 0)), 0, 1e-28);
    assert_between(vec3d_chord2(site.z, vec3d(0, sqrt(0.75), 0.5)), 0, 1e-28);
}

/* Its axis goes round the momentum at the rate L / I, where I is the moment across it. */
static void a_symmetric_top_precesses_exactly_in_one_step(void **state) {
    (void)state;
    const Basis start = attitude_of_angles(vec3d(0, 30, 0));
    const Basis end = inertia_tumble(vec3d(4, 4, 1), &start, vec3d(0, 0, 2), 1001 * PRECISE_PI);
    assert_between(vec3d_chord2(end.z, vec3d(0, 0.5, sqrt(0.75))), 0, 1e-22);
}

static void a_spin_about_the_middle_axis_flips_and_keeps_its_energy(void **state) {
    (void)state;
    const Vec3d moments = {1, 2, 2.8};
    const Vec3d momentum = {0.01, 2, 0};
    Basis axes = basis_unturned();
    double least = 1;
    for (int i = 0; i < 1000; i++) {
        axes = inertia_tumble(moments, &axes, momentum, 0.1);
        least = mind(least, axes.y.y);
        assert_between(vec3d_dot(momentum, inertia_divide(moments, &axes, momentum)), 1.999, 2.001);
    }
    assert_between(least, -1.0001, -0.999);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tensor_resolves_into_its_moments),
        cmocka_unit_test(a_site_has_the_axes_east_north_and_up),
        cmocka_unit_test(a_symmetric_top_precesses_exactly_in_one_step),
        cmocka_unit_test(a_spin_about_the_middle_axis_flips_and_keeps_its_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
