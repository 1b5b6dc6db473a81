/* Holds states from elements to Kepler's laws, from circles to straight lines. */
#include "orbit/bodies/conic.h"

#include "base/array.h"
#include "base/test.h"
#include "orbit/bodies/roster_fixture.h"

static const double ECCENTRICITIES[] = {0, 1e-9,      0.3, 0.9, 0.999, 1 - 1e-12,
                                        1, 1 + 1e-12, 1.5, 40,  1e6,   1e30};

static Conic tilted(double e) {
    const Basis plane = basis_unturned();
    return (Conic){.gm = 3, .periapsis = 0.7, .e = e, .axes = conic_axes(&plane, 35, 110, -70)};
}

static void elements_come_back_from_their_state(void **state) {
    (void)state;
    for (int i = 2; i < COUNT_OF(ECCENTRICITIES); i++) {
        const Conic conic = tilted(ECCENTRICITIES[i]);
        for (int degrees = -170; degrees < 180; degrees += 17) {
            Conic found;
            double anomaly_deg;
            if (!conic_reaches(&conic, degrees)) {
                continue;
            }
            const Orbiter body = conic_at_true(&conic, degrees);
            assert_true(conic_through(&body, conic.gm, &found, &anomaly_deg));
            assert_between(found.e / conic.e - 1, -1e-13, 1e-13);
            assert_between(found.periapsis / conic.periapsis - 1, -1e-13, 1e-13);
            assert_between(anomaly_deg - degrees, -1e-11, 1e-11);
            assert_vector_near(found.axes.x, conic.axes.x, 1e-13);
            assert_vector_near(found.axes.z, conic.axes.z, 1e-13);
        }
    }
}

static void the_angles_mean_what_astronomers_mean(void **state) {
    (void)state;
    const Basis plane = basis_unturned();
    const Basis axes = conic_axes(&plane, 30, 90, 90);
    assert_vector_near(axes.x, vec3d(-sqrt(0.75), 0, 0.5), 3e-16);
    assert_vector_near(axes.y, vec3d(0, -1, 0), 0);
    assert_vector_near(axes.z, vec3d(0.5, 0, sqrt(0.75)), 3e-16);
}

/* Kepler's equation is easy forwards, in long doubles. */
static void assert_kepler_solved(long double e, long double x) {
    const Conic conic = {.gm = 1, .periapsis = 1, .e = (double)e, .axes = basis_unturned()};
    const long double a = 1 / fabsl(1 - e);
    const long double sine = e < 1 ? sinl(x) : sinhl(x);
    const long double half = e < 1 ? sinl(x / 2) : sinhl(x / 2);
    const long double mean = e < 1 ? x - e * sine : e * sine - x;
    const Vec3d wanted = {(double)(1 - 2 * a * half * half), (double)(sqrtl(a * (1 + e)) * sine),
                          0};
    const Orbiter body = conic_at_mean(&conic, (double)(mean * 180 / acosl(-1)));
    assert_vector_near(body.at, wanted, 3e-15 * (double)(1 + fabsl(x)) * vec3d_length(wanted));
}

static void keplers_equation_is_solved_to_round_off(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(ECCENTRICITIES); i++) {
        const long double e = (long double)ECCENTRICITIES[i];
        for (int k = -50; k <= 50 && e != 1; k++) {
            assert_kepler_solved(e, k * 0.0628L);
            assert_kepler_solved(e, k * (e > 1 ? 1.1L : 0.02L));
        }
    }
}

static void energy_and_angular_momentum_hold_all_along(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(ECCENTRICITIES); i++) {
        Conic conic = tilted(ECCENTRICITIES[i]);
        conic.axes = basis_unturned();
        for (int power = -30; power <= 50; power++) {
            const Orbiter body = conic_at_mean(&conic, pow(-10, power));
            const double pull = conic.gm / vec3d_length(body.at);
            const double kinetic = vec3d_dot(body.velocity, body.velocity) / 2;
            const double energy = conic.gm * (conic.e - 1) / (2 * conic.periapsis);
            assert_between((kinetic - pull - energy) / (kinetic + pull), -3e-15, 3e-15);
            const double turning = vec3d_cross(body.at, body.velocity).z -
                                   sqrt(conic.gm * conic.periapsis * (1 + conic.e));
            assert_between(turning / vec3d_length(body.at) / sqrt(2 * kinetic), -2e-15, 2e-15);
        }
    }
}

static void orbits_either_side_of_a_parabola_meet_it(void **state) {
    (void)state;
    const Conic parabola = tilted(1);
    const Orbiter wanted = conic_at_mean(&parabola, 200);
    for (int side = -1; side <= 1; side += 2) {
        const Conic near = tilted(1 + side * 0x1p-46);
        const Orbiter body = conic_at_mean(&near, 200 * sqrt(2) * 0x1p-69);
        assert_vector_near(body.at, wanted.at, 1e-12);
        assert_vector_near(body.velocity, wanted.velocity, 1e-12);
    }
}

static void a_nearly_straight_hyperbola_is_passed_at_one_speed(void **state) {
    (void)state;
    const Conic conic = {.gm = 1, .periapsis = 1, .e = 1e18, .axes = basis_unturned()};
    const Orbiter body = conic_at_mean(&conic, -5e18 / PRECISE_DEGREE);
    assert_vector_near(body.at, vec3d(1, -5, 0), 1e-14);
    assert_vector_near(body.velocity, vec3d(0, 1e9, 0), 1e-6);
    assert_true(conic_reaches(&conic, 90));
    assert_false(conic_reaches(&conic, 90.000001));
}

static void both_anomalies_give_one_place(void **state) {
    (void)state;
    const Conic conic = tilted(0.6);
    for (int degrees = -540; degrees <= 540; degrees += 30) {
        assert_vector_near(conic_at_mean(&conic, conic_mean_of(&conic, degrees)).at,
                           conic_at_true(&conic, degrees).at, 1e-14);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elements_come_back_from_their_state),
        cmocka_unit_test(the_angles_mean_what_astronomers_mean),
        cmocka_unit_test(keplers_equation_is_solved_to_round_off),
        cmocka_unit_test(energy_and_angular_momentum_hold_all_along),
        cmocka_unit_test(orbits_either_side_of_a_parabola_meet_it),
        cmocka_unit_test(a_nearly_straight_hyperbola_is_passed_at_one_speed),
        cmocka_unit_test(both_anomalies_give_one_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
