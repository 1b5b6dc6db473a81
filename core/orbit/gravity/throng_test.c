/* A throng's steps, merges and totals. */
#include "orbit/gravity/throng.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "orbit/gravity/throng_fixture.h"

static const Laws LEAPFROG = {
    .G = 1, .integrator = INTEGRATOR_LEAPFROG, .step = 0.01, .gravity = GRAVITY_DIRECT};

typedef struct {
    Orbiter *bodies;
    Totals before, after;
    Impacts impacts;
    Error error;
    Plan used;
} Outcome;

/* Seeks that time in so many stops. The bodies are named b-1, b-2 and so on. */
static Outcome outcome_on(Device *device, Laws laws, Orbiter *bodies, int count, double time,
                          int stops) {
    Cohort cohort = {.name = "b", .count = count};
    const Roster roster = {.bodies = bodies, .count = count, .cohorts = &cohort, .cohort_count = 1};
    Outcome outcome = {.bodies = memory_new((size_t)count, sizeof *bodies)};
    Throng *throng = throng_begin(device, &roster, &laws, &outcome.impacts);
    outcome.before = throng_totals(throng);
    for (int stop = stops - 1; stop >= 0 && !outcome.error.kind; stop--) {
        throng_seek(throng, time - time * stop / stops, &outcome.error);
    }
    outcome.after = throng_totals(throng);
    device_download(device, outcome.bodies, throng_bodies(throng), sizeof *bodies * (size_t)count);
    throng_end(throng);
    outcome.used = device_record(device).used;
    test_device_close(device);
    return outcome;
}

static Outcome outcome_of(Laws laws, Orbiter *bodies, int count, double time) {
    return outcome_on(test_throng_device(count), laws, bodies, count, time, 1);
}

static void outcome_free(Outcome *outcome) {
    free(outcome->bodies);
    impacts_free(&outcome->impacts);
}

static double energy_drift(const Outcome *outcome) {
    return fabs((outcome->after.kinetic + outcome->after.potential) /
                    (outcome->before.kinetic + outcome->before.potential) -
                1);
}

static double apart(Vec3d a, Vec3d b) {
    return sqrt(vec3d_chord2(a, b));
}

/* Of one of two equal masses on a circle, at a time between steps. */
static double circle_miss(IntegratorKind integrator, double step) {
    Orbiter bodies[] = {{{1, 0, 0}, {0, 1, 0}, 4, 0}, {{-1, 0, 0}, {0, -1, 0}, 4, 0}};
    Laws laws = LEAPFROG;
    laws.integrator = integrator;
    laws.step = step;
    Outcome outcome = outcome_of(laws, bodies, 2, 6.03);
    const double miss = apart(outcome.bodies[0].at, vec3d(cos(6.03), sin(6.03), 0));
    assert_between(outcome.before.kinetic, 4, 4);
    assert_between(outcome.before.potential, -8, -8);
    assert_between(outcome.after.angular_momentum.z, 8 - 1e-13, 8 + 1e-13);
    outcome_free(&outcome);
    return miss;
}

static void leapfrog_is_of_order_two_and_the_composition_of_order_eight(void **state) {
    (void)state;
    assert_between(circle_miss(INTEGRATOR_LEAPFROG, 0.1) / circle_miss(INTEGRATOR_LEAPFROG, 0.05),
                   3.8, 4.2);
    assert_between(circle_miss(INTEGRATOR_SYMPLECTIC, 0.4) /
                       circle_miss(INTEGRATOR_SYMPLECTIC, 0.2),
                   200, 320);
}

static void a_cluster_keeps_its_energy_under_the_tree(void **state) {
    (void)state;
    Orbiter *bodies = test_cluster(300, 0);
    Laws laws = LEAPFROG;
    laws.gravity = GRAVITY_TREE;
    laws.theta = 0.5;
    laws.softening = 0.1;
    laws.step = 0.05;
    Outcome outcome = outcome_of(laws, bodies, 300, 2);
    assert_between(energy_drift(&outcome), 0, 1e-3);
    assert_between(apart(outcome.bodies[0].at, bodies[0].at), 0.1, 3);
    outcome_free(&outcome);
    free(bodies);
}

static Orbiter *sticky_cluster(int count, Laws *laws) {
    Orbiter *bodies = test_cluster(count, 0);
    for (int i = 0; i < count; i++) {
        bodies[i].radius = 0.05;
        bodies[i].mass *= i % 4;
    }
    *laws = LEAPFROG;
    laws->merge = true;
    laws->step = 0.03;
    return bodies;
}

static void neither_state_nor_impacts_depend_on_earlier_stops(void **state) {
    (void)state;
    Laws laws;
    Orbiter *bodies = sticky_cluster(150, &laws);
    laws.gravity = GRAVITY_TREE;
    laws.theta = 0.7;
    Outcome once = outcome_of(laws, bodies, 150, 0.5);
    Outcome often = outcome_on(test_throng_device(150), laws, bodies, 150, 0.5, 23);
    assert_memory_equal(once.bodies, often.bodies, 150 * sizeof *bodies);
    assert_memory_equal(&once.after, &often.after, sizeof once.after);
    assert_in_range(once.impacts.count, 3, 149);
    assert_int_equal(once.impacts.count, often.impacts.count);
    outcome_free(&often);
    outcome_free(&once);
    free(bodies);
}

static void merges_keep_mass_volume_and_the_books(void **state) {
    (void)state;
    Laws laws;
    Orbiter *bodies = sticky_cluster(200, &laws);
    laws.integrator = INTEGRATOR_SYMPLECTIC;
    Outcome outcome = outcome_of(laws, bodies, 200, 12 * laws.step);
    double mass = 0;
    double volume = 0;
    int gone = 0;
    for (int i = 0; i < 200; i++) {
        mass += outcome.bodies[i].mass - bodies[i].mass;
        volume += i % 4 ? pow(maxd(outcome.bodies[i].radius, 0) / 0.05, 3) - 1 : 0;
        gone += orbiter_is_gone(&outcome.bodies[i]);
    }
    assert_in_range(gone, 5, 199);
    assert_int_equal(gone, outcome.impacts.count);
    assert_between(mass, -1e-14, 1e-14);
    assert_between(volume, -1e-12, 1e-12);
    assert_between(apart(outcome.after.momentum, outcome.before.momentum), 0, 1e-14);
    assert_between(apart(outcome.after.angular_momentum, outcome.before.angular_momentum), 0,
                   1e-13);
    assert_between(energy_drift(&outcome), 0, 1e-7);
    outcome_free(&outcome);
    free(bodies);
}

static void bodies_that_would_cross_within_a_step_merge_into_the_heavier(void **state) {
    (void)state;
    Orbiter bodies[] = {{{-10, 0, 0}, {1000, 0, 0}, 1e-9, 0.25},
                        {{0, 0, 0}, {0, 0, 0}, 3e-9, 0.75},
                        {{10, 1.01, 0}, {-1000, 0, 0}, 0, 0.25}};
    Laws laws = LEAPFROG;
    laws.merge = true;
    laws.step = 1;
    Outcome early = outcome_of(laws, bodies, 3, 0.008);
    assert_false(orbiter_is_gone(&early.bodies[0]));
    Outcome late = outcome_of(laws, bodies, 3, 1);
    assert_true(orbiter_is_gone(&late.bodies[0]));
    assert_between(late.bodies[1].velocity.x, 249.999, 250.001);
    assert_int_equal(late.impacts.count, 1);
    const Impact *impact = late.impacts.kept.items;
    assert_string_equal(impact->one, "b-1");
    assert_string_equal(impact->other, "b-2");
    assert_between(impact->time, 0.009 - 1e-9, 0.009 + 1e-9);
    assert_between(impact->speed, 999.999, 1000.001);
    assert_between(apart(impact->at, vec3d(-1, 0, 0)), 0, 1e-6);
    outcome_free(&late);
    outcome_free(&early);
}

/* Without gravity the paths are straight, and every pair can be tried. */
static void the_search_finds_just_the_bodies_that_touch(void **state) {
    (void)state;
    enum { COUNT = 900 };
    Laws laws;
    Orbiter *bodies = sticky_cluster(COUNT, &laws);
    laws.G = 0;
    laws.step = 0.5;
    Outcome outcome = outcome_of(laws, bodies, COUNT, laws.step);
    for (int i = 0; i < COUNT; i++) {
        bool is_taken = false;
        for (int j = 0; j < COUNT; j++) {
            const Vec3d from = vec3d_sub(bodies[j].at, bodies[i].at);
            const Vec3d along = vec3d_sub(bodies[j].velocity, bodies[i].velocity);
            if (j % 4 > i % 4 || (j % 4 == i % 4 && j % 4 && j < i)) {
                const double t = clampd(-vec3d_dot(from, along) / vec3d_dot(along, along), 0, 0.5);
                is_taken |= vec3d_length(vec3d_step(from, along, t)) <= 0.1;
            }
        }
        assert_int_equal(orbiter_is_gone(&outcome.bodies[i]), is_taken);
    }
    outcome_free(&outcome);
    free(bodies);
}

static void coincident_bodies_fall_together_or_merge(void **state) {
    (void)state;
    enum { COUNT = IMPACTS_MOST_KEPT + 50 };
    Orbiter *bodies = memory_new(COUNT, sizeof *bodies);
    for (int i = 0; i < COUNT; i++) {
        bodies[i] = (Orbiter){{1, 2, 3}, {0, 0, 100}, 1, 0.1};
    }
    Outcome together = outcome_of(LEAPFROG, bodies, 40, 0.02);
    assert_int_equal(together.error.kind, ERROR_NONE);
    assert_between(apart(together.bodies[39].at, vec3d(1, 2, 5)), 0, 1e-14);
    Laws laws = LEAPFROG;
    laws.gravity = GRAVITY_TREE;
    laws.theta = 0.5;
    laws.merge = true;
    Outcome merged = outcome_of(laws, bodies, COUNT, 0.02);
    assert_between(merged.bodies[0].mass, COUNT, COUNT);
    assert_int_equal(merged.impacts.count, COUNT - 1);
    outcome_free(&merged);
    outcome_free(&together);
    free(bodies);
}

static void a_state_that_overflows_fails_with_the_bodys_name(void **state) {
    (void)state;
    Orbiter bodies[] = {
        {.at = {1e80, 0, 0}, .mass = 1, .radius = 1}, {.mass = 1e90}, {.at = {1e-90, 0, 0}}};
    for (int n = 0; n < 4; n++) {
        Laws laws = LEAPFROG;
        laws.gravity = n % 2 ? GRAVITY_TREE : GRAVITY_DIRECT;
        laws.merge = n / 2;
        Outcome outcome = outcome_of(laws, bodies, COUNT_OF(bodies), 1e6);
        assert_int_equal(outcome.error.kind, ERROR_RUNNING);
        assert_contains(outcome.error.message, "\"b-3\"");
        outcome_free(&outcome);
    }
}

static void a_plan_has_the_memory_and_the_work_without_the_steps(void **state) {
    (void)state;
    Laws laws;
    Orbiter *bodies = sticky_cluster(150, &laws);
    for (int n = 0; n < 2; n++) {
        laws.gravity = n ? GRAVITY_TREE : GRAVITY_DIRECT;
        Outcome plan = outcome_on(device_open_planner(), laws, bodies, 150, 0.18, 1);
        Outcome run = outcome_on(test_device_open(plan.used.peak_bytes), laws, bodies, 150, 0.2, 1);
        Outcome ages = outcome_on(device_open_planner(), laws, bodies, 150, 1e9, 1);
        assert_in_range(run.impacts.count, 1, 149);
        assert_between(run.used.work_ns / plan.used.work_ns, 1, 2.5);
        assert_between(ages.used.work_ns / plan.used.work_ns, 3e9, 7e9);
        outcome_free(&ages);
        outcome_free(&run);
        outcome_free(&plan);
    }
    free(bodies);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leapfrog_is_of_order_two_and_the_composition_of_order_eight),
        cmocka_unit_test(a_cluster_keeps_its_energy_under_the_tree),
        cmocka_unit_test(neither_state_nor_impacts_depend_on_earlier_stops),
        cmocka_unit_test(merges_keep_mass_volume_and_the_books),
        cmocka_unit_test(bodies_that_would_cross_within_a_step_merge_into_the_heavier),
        cmocka_unit_test(the_search_finds_just_the_bodies_that_touch),
        cmocka_unit_test(coincident_bodies_fall_together_or_merge),
        cmocka_unit_test(a_state_that_overflows_fails_with_the_bodys_name),
        cmocka_unit_test(a_plan_has_the_memory_and_the_work_without_the_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
