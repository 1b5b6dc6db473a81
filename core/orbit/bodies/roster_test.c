/* Single bodies: where they start, what they are called, and how a preset changes them. */
#include "base/array.h"
#include "io/raster_fixture.h"
#include "orbit/bodies/roster_fixture.h"

#include <stdlib.h>

#define SUN "{'name':'Sun','mass':3,'position':[10,0,0],'velocity':[0,0,1]}"
#define ORBITING(keys) "{'bodies':[" SUN ",\n{'orbit':{" keys "}}]}"

static void elements_use_both_masses_and_the_heaviest_earlier_body(void **state) {
    (void)state;
    TestRoster test;
    test_roster_read(&test, "{'bodies':[{'mass':2}," SUN ",{'name':'p','mass':1,'orbit':{'a':1}},"
                            "{'name':'m','around':'p','orbit':{'period':6.283185307179586}},"
                            "{'name':'s','around':'p','position':[0,1,0]},{'mass':9}]}");
    assert_vector_near(test_roster_body(&test, "p")->at, vec3d(11, 0, 0), 0);
    assert_vector_near(test_roster_body(&test, "p")->velocity, vec3d(0, 2, 1), 0);
    assert_vector_near(test_roster_body(&test, "m")->at, vec3d(12, 0, 0), 1e-15);
    assert_vector_near(test_roster_body(&test, "m")->velocity, vec3d(0, 3, 1), 1e-15);
    assert_vector_near(test_roster_body(&test, "s")->at, vec3d(11, 1, 0), 0);
    assert_true(test_roster_body(&test, "body-6")->mass == 9);
    test_roster_free(&test);
}

static void an_orbit_may_be_about_a_barycenter_or_over_an_equator(void **state) {
    (void)state;
    TestRoster test;
    test_roster_read(&test, "{'bodies':[{'mass':3,'spin_axis':[0,-2,0]},"
                            "{'mass':1,'position':[4,0,0]},{'around':'barycenter','orbit':{'a':4}},"
                            "{'orbit':{'a':3,'plane':'equator'}}]}");
    assert_vector_near(test.roster.bodies[2].at, vec3d(5, 0, 0), 0);
    assert_vector_near(test.roster.bodies[2].velocity, vec3d(0, 1, 0), 0);
    assert_vector_near(test.roster.bodies[3].velocity, vec3d(0, 0, 1), 1e-15);
    test_roster_free(&test);
}

static void axes_stay_square_and_in_step_for_very_many_turns(void **state) {
    (void)state;
    TestRoster test;
    test_roster_read(&test, "{'bodies':[{'spin_period':-4,'spin_phase_deg':180},"
                            "{'spin_period':3,'spin_axis':[1,2,-2]},{'spin_axis':[0,0,-1]}]}");
    const Cohort *cohorts = test.roster.cohorts;
    assert_vector_near(cohort_axes(cohorts, 1).x, vec3d(0, 1, 0), 1e-15);
    assert_vector_near(cohort_axes(cohorts, 4e9 + 1).x, vec3d(0, 1, 0), 1e-5);
    for (int i = 1; i < 3; i++) {
        const Basis axes = cohort_axes(cohorts + i, 1e80);
        assert_vector_near(vec3d_cross(axes.x, axes.y), cohorts[i].spin_axis, 1e-15);
        assert_vector_near(vec3d_cross(axes.y, axes.z), axes.x, 1e-15);
    }
    test_roster_free(&test);
}

static void a_volume_lends_its_mass_and_its_spin(void **state) {
    (void)state;
    TestRoster test;
    test_roster_read(&test, "{'G':6.6743e-11,'bodies':[{'planet':'luna','radius':5},{'volume':{"
                            "'size':16,'spin_period_s':100,'layers':[{'type':'sphere'}]}}]}");
    assert_between(test.roster.bodies[0].mass, 7.2e22, 7.5e22);
    assert_true(test.roster.bodies[0].radius == 5);
    assert_true(test.roster.bodies[1].mass > 0 && test.roster.bodies[1].radius > 0);
    assert_between(test.roster.cohorts[1].spin_rate, 0.0628, 0.0629);
    test_roster_free(&test);
}

static void what_cannot_be_is_refused_with_its_place(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {ORBITING("'e':0.1"), "system.json:2: bodies[1]: give an orbit's size by just one"},
        {ORBITING("'a':1,'period':1"), "just one"},
        {ORBITING("'a':1,'e':1"), "parabola"},
        {ORBITING("'period':1,'e':2"), "has no period"},
        {ORBITING("'a':-1"), "only a hyperbola's"},
        {ORBITING("'periapsis':0"), "through the centre"},
        {ORBITING("'a':1,'e':2,'true_anomaly_deg':121"), "within ±120°"},
        {ORBITING("'periapsis':1,'e':1,'true_anomaly_deg':180"), "never reaches"},
        {ORBITING("'a':1,'true_anomaly_deg':1,'mean_anomaly_deg':1"), "either the mean"},
        {ORBITING("'a':1e80,'e':2,'mean_anomaly_deg':1e50"), "more than 1e+90"},
        {ORBITING("'a':1,'inclination':1"), "did you mean \"inclination_deg\""},
        {"{'bodies':[{'orbit':{'a':1}}]}", "list that one first"},
        {"{'bodies':[{},{'orbit':{'a':1}}]}", "has mass"},
        {"{'bodies':[" SUN ",{'around':'Sum'}]}", "did you mean \"Sun\""},
        {"{'bodies':[" SUN ",{'position':[1,0,0],'orbit':{'a':1}}]}", "give either"},
        {"{'bodies':[" SUN ",{},\n" SUN "]}", ":2: bodies[2]: two are named \"Sun\""},
        {"{'bodies':[{'type':'plummer'},{'name':'plummer-7'}]}", "bodies[1]: a body of the group"},
        {"{'bodies':[{'type':'plummer'},{'around':'plummer'}]}", "such as \"plummer-1\""},
        {"{'bodies':[{'name':''}]}", "from 1 to"},
        {"{'bodies':[{'type':'blet'}]}", "unknown type"},
        {"{'bodies':[7]}", "expected an object"},
        {"{'bodies':[{'spin_axis':[0,0,0]}]}", "no length"},
        {"{'bodies':[{'planet':'luna'}]}", "in SI"},
        {"{'bodies':[{},{'type':'ring','count':16777216}]}", "16777217 bodies"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_roster_refused(CASES[i][0], CASES[i][1]);
    }
}

static void a_set_finds_a_body_by_any_name(void **state) {
    (void)state;
    static const char *const ASSIGNMENTS[] = {"bodies.St.mass=5", "bodies.St. Ives.mass=5",
                                              "bodies.0.mass=5", "bodies.body-4.mass=5",
                                              "bodies.plummer.mass=5"};
    for (int i = 0; i < COUNT_OF(ASSIGNMENTS); i++) {
        TestRoster test;
        test_roster_try(&test,
                        "{'bodies':[{'name':'St'},{'name':'St. Ives'},{'name':'0'},{},"
                        "{'type':'plummer','count':1}]}",
                        ASSIGNMENTS[i]);
        assert_ok(test.is_read, test.error);
        assert_true(test.roster.bodies[i].mass == 5);
        test_roster_free(&test);
    }
}

static void extending_merges_by_name_and_a_recipe_rebuilds_it(void **state) {
    (void)state;
    const char *base = "{\"bodies\":[{\"name\":\"a\",\"mass\":1,\"radius\":2},{\"name\":\"b\"},"
                       "{\"type\":\"ring\",\"count\":5}]}";
    scratch_put("in/base.json", base, strlen(base));
    TestRoster test;
    test_roster_read(&test, "{'extends':'base.json','bodies':[{'orbit':{'a':0.3,'e':0.1}},"
                            "{'name':'b','remove':true},{'name':'a','mass':4}]}");
    assert_int_equal(test.roster.count, 7);
    assert_true(test.roster.bodies[0].mass == 4 && test.roster.bodies[0].radius == 2);
    char *recipe = preset_recipe(&test.preset, "in/system.json");
    TestRoster again;
    test_roster_read(&again, recipe);
    assert_int_equal(again.roster.count, 7);
    assert_memory_equal(again.roster.bodies, test.roster.bodies, 7 * sizeof(Orbiter));
    free(recipe);
    test_roster_free(&again);
    test_roster_free(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elements_use_both_masses_and_the_heaviest_earlier_body),
        cmocka_unit_test(an_orbit_may_be_about_a_barycenter_or_over_an_equator),
        cmocka_unit_test(axes_stay_square_and_in_step_for_very_many_turns),
        scratch_test(a_volume_lends_its_mass_and_its_spin),
        scratch_test(what_cannot_be_is_refused_with_its_place),
        cmocka_unit_test(a_set_finds_a_body_by_any_name),
        scratch_test(extending_merges_by_name_and_a_recipe_rebuilds_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
