/* Holds clusters, belts and rings to the distributions that they promise. */
#include "base/memory.h"
#include "base/test.h"
#include "orbit/bodies/conic.h"
#include "orbit/bodies/plummer.h"
#include "orbit/bodies/roster_fixture.h"

#include <omp.h>
#include <stdlib.h>

static void a_plummer_sphere_has_its_energy_and_its_half_mass_radius(void **state) {
    (void)state;
    enum { COUNT = 100000, PARTNERS = 20 };
    const double G = 2;
    const Plummer plummer = {.count = COUNT, .mass = 3, .scale = 5};
    Orbiter *bodies = memory_new(COUNT, sizeof *bodies);
    plummer_fill(&plummer, G, 1, bodies);
    Orbiter sum = {0};
    double kinetic = 0;
    double nearness = 0;
    double within = 0;
    for (int i = 0; i < COUNT; i++) {
        const Orbiter *body = &bodies[i];
        sum.at = vec3d_step(sum.at, body->at, body->mass);
        sum.velocity = vec3d_step(sum.velocity, body->velocity, body->mass);
        kinetic += body->mass * vec3d_dot(body->velocity, body->velocity) / 2;
        within += vec3d_length(body->at) < 1.304766 * plummer.scale;
        for (int k = 1; k <= PARTNERS; k++) {
            nearness += 1 / vec3d_length(vec3d_sub(body->at, bodies[(i + k) % COUNT].at));
        }
    }
    const double unit = G * plummer.mass * plummer.mass;
    const double potential = -unit / 2 * nearness / (COUNT * PARTNERS);
    assert_between((kinetic + potential) / (-3 * PRECISE_PI / 64 * unit / plummer.scale), 0.98,
                   1.02);
    assert_between(-2 * kinetic / potential, 0.99, 1.01);
    assert_between(within / COUNT, 0.495, 0.505);
    assert_vector_near(sum.at, vec3d(0, 0, 0), 1e-12);
    assert_vector_near(sum.velocity, vec3d(0, 0, 0), 1e-12);
    free(bodies);
}

static void a_belt_has_the_elements_that_it_was_given(void **state) {
    (void)state;
    enum { COUNT = 20000 };
    TestRoster test;
    test_roster_read(&test, "{'bodies':[{'mass':2},{'type':'belt','count':20000,'a':[2,3],"
                            "'e':0.1,'inclination_deg':5}]}");
    double e_squares = 0;
    double tilt_squares = 0;
    Vec3d middle = {0};
    for (int i = 1; i <= COUNT; i++) {
        Conic conic;
        double anomaly_deg;
        assert_true(conic_through(&test.roster.bodies[i], 2, &conic, &anomaly_deg));
        assert_between(conic.periapsis / (1 - conic.e), 2, 3);
        e_squares += conic.e * conic.e;
        tilt_squares += pow(acos(conic.axes.z.z) / PRECISE_DEGREE, 2);
        middle = vec3d_step(middle, test.roster.bodies[i].at, 1.0 / COUNT);
    }
    assert_between(sqrt(e_squares / COUNT), 0.098, 0.102);
    assert_between(sqrt(tilt_squares / COUNT), 4.9, 5.1);
    assert_vector_near(middle, vec3d(0, 0, 0), 0.05);
    test_roster_free(&test);
}

static void sixty_degrees_ahead_of_a_body_is_its_l4(void **state) {
    (void)state;
    TestRoster test;
    test_roster_read(&test, "{'bodies':[{'mass':1},{'name':'j','mass':0.02,'orbit':{'a':5,'e':0.2,"
                            "'inclination_deg':20,'node_deg':70,'mean_anomaly_deg':230}},"
                            "{'type':'belt','count':1,'with':'j','longitude_deg':60,'e':0,"
                            "'inclination_deg':0}]}");
    const Orbiter *planet = &test.roster.bodies[1];
    const Vec3d pole = vec3d_unit(vec3d_cross(planet->at, planet->velocity));
    assert_vector_near(
        test.roster.bodies[2].at,
        vec3d_step(vec3d_scale(planet->at, 0.5), vec3d_cross(pole, planet->at), sqrt(0.75)), 1e-13);
    assert_vector_near(test.roster.bodies[2].velocity,
                       vec3d_step(vec3d_scale(planet->velocity, 0.5),
                                  vec3d_cross(pole, planet->velocity), sqrt(0.75)),
                       1e-14);
    test_roster_free(&test);
}

static void a_ring_circles_its_planets_equator(void **state) {
    (void)state;
    TestRoster test;
    test_roster_read(&test, "{'bodies':[{'mass':1,'radius':2,'spin_axis':[0,3,4]},"
                            "{'type':'ring','count':200}]}");
    for (int i = 1; i < test.roster.count; i++) {
        const Orbiter *body = &test.roster.bodies[i];
        const double r = vec3d_length(body->at);
        assert_between(r, 3, 4.6);
        assert_vector_near(vec3d_cross(body->at, body->velocity),
                           vec3d_scale(vec3d(0, 0.6, 0.8), sqrt(r)), 1e-14);
    }
    test_roster_free(&test);
}

#define SWARMS "{'type':'belt','a':[1,2],'count':5000},{'type':'plummer','mass':0.5,'count':5000}]}"

static void only_the_seed_and_its_name_change_a_swarm(void **state) {
    (void)state;
    TestRoster tests[3];
    omp_set_num_threads(1);
    test_roster_read(&tests[0], "{'bodies':[{'mass':1}," SWARMS);
    omp_set_num_threads(3);
    test_roster_read(&tests[1],
                     "{'bodies':[{'mass':1},{'type':'belt','name':'b','a':[1,2]}," SWARMS);
    test_roster_read(&tests[2], "{'seed':2,'bodies':[{'mass':1}," SWARMS);
    const Orbiter *first = test_roster_body(&tests[0], "belt-1");
    assert_memory_equal(first, test_roster_body(&tests[1], "belt-1"), 10000 * sizeof *first);
    assert_memory_not_equal(first, test_roster_body(&tests[1], "b-1"), sizeof *first);
    assert_memory_not_equal(first, test_roster_body(&tests[2], "belt-1"), sizeof *first);
    for (int i = 0; i < 3; i++) {
        test_roster_free(&tests[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plummer_sphere_has_its_energy_and_its_half_mass_radius),
        cmocka_unit_test(a_belt_has_the_elements_that_it_was_given),
        cmocka_unit_test(sixty_degrees_ahead_of_a_body_is_its_l4),
        cmocka_unit_test(a_ring_circles_its_planets_equator),
        cmocka_unit_test(only_the_seed_and_its_name_change_a_swarm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
