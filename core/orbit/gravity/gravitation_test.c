/* Direct sums against the formula, and the tree against direct sums. */
#include "orbit/gravity/gravitation.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/sort.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "orbit/gravity/throng_fixture.h"

static const Laws DIRECT = {.G = 1, .gravity = GRAVITY_DIRECT};
static const Laws TREE = {.G = 1, .gravity = GRAVITY_TREE, .theta = 0.5};

static double miss_of(Vec3d seen, Vec3d wanted) {
    return vec3d_length(vec3d_sub(seen, wanted)) / maxd(vec3d_length(wanted), 1e-300);
}

typedef struct {
    double median, worst, worst_potential;
} Misses;

/* Of the tree's pulls, each relative to the direct one. */
static Misses tree_misses(Laws laws, const Orbiter *bodies, int count) {
    Pull *seen = test_pulls(&laws, bodies, count);
    laws.gravity = GRAVITY_DIRECT;
    Pull *wanted = test_pulls(&laws, bodies, count);
    float *misses = memory_new((size_t)count, sizeof *misses);
    double worst_potential = 0;
    for (int i = 0; i < count; i++) {
        misses[i] = (float)miss_of(seen[i].acceleration, wanted[i].acceleration);
        assert_between(misses[i], 0, 1e9);
        worst_potential = maxd(fabs(seen[i].potential / wanted[i].potential - 1), worst_potential);
    }
    floats_sort(misses, (size_t)count);
    const Misses result = {(double)misses[count / 2], (double)misses[count - 1], worst_potential};
    free(misses);
    free(wanted);
    free(seen);
    return result;
}

static void direct_sums_follow_plummers_law(void **state) {
    (void)state;
    enum { COUNT = 75 };
    Orbiter *bodies = test_cluster(COUNT, 0);
    bodies[3].mass = bodies[40].mass = 0;
    bodies[9].at = bodies[8].at;
    const Laws laws = {.G = 3, .gravity = GRAVITY_DIRECT, .softening = 0.1};
    Pull *pulls = test_pulls(&laws, bodies, COUNT);
    for (int i = 0; i < COUNT; i++) {
        Pull wanted = {0};
        for (int j = 0; j < COUNT; j++) {
            const Vec3d apart = vec3d_sub(bodies[j].at, bodies[i].at);
            const double distance = sqrt(vec3d_dot(apart, apart) + 0.01);
            const double gm = j == i ? 0 : 3 * bodies[j].mass;
            wanted.acceleration = vec3d_step(wanted.acceleration, apart, gm / pow(distance, 3));
            wanted.potential += gm / distance;
        }
        assert_between(miss_of(pulls[i].acceleration, wanted.acceleration), 0, 1e-13);
        assert_between(pulls[i].potential / wanted.potential - 1, -1e-13, 1e-13);
    }
    free(pulls);
    free(bodies);
}

static void the_median_error_at_theta_a_half_is_under_three_in_a_thousand(void **state) {
    (void)state;
    enum { COUNT = 4096 };
    Orbiter *bodies = test_cluster(COUNT, 0);
    const Misses misses = tree_misses(TREE, bodies, COUNT);
    assert_between(misses.median, 1e-4, 0.003);
    assert_between(misses.worst_potential, 0, 0.001);
    free(bodies);
}

/* Cells taken as mere points would fail this. */
static void a_flat_disc_is_as_accurate_softened_or_not(void **state) {
    (void)state;
    enum { COUNT = 2000 };
    Orbiter *bodies = test_cluster(COUNT, 0);
    for (int i = 0; i < COUNT; i++) {
        bodies[i].at.z = 0.02 * bodies[i].at.z + 0.3 * bodies[i].at.x;
    }
    const Laws softened = {.G = 1, .gravity = GRAVITY_TREE, .theta = 0.5, .softening = 0.05};
    assert_between(tree_misses(TREE, bodies, COUNT).median, 1e-4, 0.003);
    assert_between(tree_misses(softened, bodies, COUNT).median, 1e-4, 0.003);
    free(bodies);
}

static void a_tree_that_opens_every_cell_is_direct_summation(void **state) {
    (void)state;
    const int counts[] = {2, 3, 4, 5, 16, 17, 64, 301};
    Orbiter *bodies = test_cluster(301, 0);
    bodies[2].mass = bodies[200].mass = 0;
    bodies[11].at = bodies[10].at;
    bodies[12].at = vec3d(0, 0, 0);
    for (int n = 0; n < COUNT_OF(counts); n++) {
        const Laws laws = {.G = 2, .gravity = GRAVITY_TREE, .softening = n % 2 * 0.05};
        const Misses misses = tree_misses(laws, bodies, counts[n]);
        assert_between(misses.worst, 0, 1e-8);
        assert_between(misses.worst_potential, 0, 1e-9);
    }
    free(bodies);
}

static void no_body_pulls_on_itself_at_any_theta(void **state) {
    (void)state;
    const Orbiter bodies[] = {{.at = {1.001, 1.001, 1.001}, .mass = 1e-3},
                              {.at = {1.999, 1.999, 1.999}, .mass = 1}};
    const Laws laws = {.G = 1, .gravity = GRAVITY_TREE, .theta = 100};
    assert_between(tree_misses(laws, bodies, 2).worst, 0, 1e-9);
}

static void the_tree_works_in_any_units(void **state) {
    (void)state;
    enum { COUNT = 600 };
    const double lengths[] = {1e-20, 3e19, 1e50};
    for (int n = 0; n < COUNT_OF(lengths); n++) {
        Orbiter *bodies = test_cluster(COUNT, 0);
        for (int i = 0; i < COUNT; i++) {
            bodies[i].at = vec3d_scale(bodies[i].at, lengths[n]);
            bodies[i].mass *= lengths[n];
        }
        assert_between(tree_misses(TREE, bodies, COUNT).median, 1e-4, 0.003);
        free(bodies);
    }
}

/* A tree that had come down to direct sums would have no error, so each has a least one too. */
static void far_bodies_and_far_clusters_change_neither_error_nor_method(void **state) {
    (void)state;
    enum { COUNT = 1000 };
    Orbiter *bodies = test_cluster(COUNT, 3);
    const double alone = tree_misses(TREE, bodies, COUNT).median;
    bodies[COUNT] = (Orbiter){.at = {1e12, 3, -2}, .mass = 1};
    bodies[COUNT + 1] = (Orbiter){.at = {-1e30, 1e29, 5e29}, .mass = 1};
    bodies[COUNT + 2] = (Orbiter){.at = {1e90, 1e90, 1e90}, .mass = 1};
    assert_between(tree_misses(TREE, bodies, COUNT + 3).median, 0.9 * alone, 1.1 * alone);
    for (int i = 0; i < COUNT; i++) {
        bodies[i].at.y += i % 2 ? 1e12 : -3e11;
    }
    assert_between(tree_misses(TREE, bodies, COUNT + 3).median, 1e-4, 0.003);
    free(bodies);
}

static void a_close_pair_in_a_wide_cluster_keeps_its_precision(void **state) {
    (void)state;
    Orbiter *bodies = test_cluster(200, 0);
    bodies[1].at = vec3d_add(bodies[0].at, vec3d(1e-13, -2e-13, 0));
    Pull *seen = test_pulls(&TREE, bodies, 200);
    Pull *wanted = test_pulls(&DIRECT, bodies, 200);
    assert_between(miss_of(seen[0].acceleration, wanted[0].acceleration), 0, 1e-9);
    free(wanted);
    free(seen);
    free(bodies);
}

/* Were they opened, these would take minutes. */
static void a_heap_of_coincident_bodies_is_one_point(void **state) {
    (void)state;
    enum { HEAP = 1 << 16 };
    Orbiter *bodies = memory_new(HEAP + 1, sizeof *bodies);
    for (int i = 0; i < HEAP; i++) {
        bodies[i] = (Orbiter){.at = {0.1, -0.7, 0.3}, .mass = 1.0 / HEAP};
    }
    bodies[HEAP] = (Orbiter){.at = {2.1, -0.7, 0.3}, .mass = 8};
    Pull *pulls = test_pulls(&TREE, bodies, HEAP + 1);
    assert_between(miss_of(pulls[HEAP / 3].acceleration, vec3d(2, 0, 0)), 0, 1e-9);
    assert_between(miss_of(pulls[HEAP].acceleration, vec3d(-0.25, 0, 0)), 0, 1e-9);
    free(pulls);
    free(bodies);
}

static void massless_bodies_feel_the_others_and_change_nothing(void **state) {
    (void)state;
    enum { COUNT = 700, SOURCES = 500 };
    Orbiter *bodies = test_cluster(COUNT, 0);
    for (int i = SOURCES; i < COUNT; i++) {
        bodies[i].mass = 0;
    }
    assert_between(tree_misses(TREE, bodies, COUNT).worst, 0, 0.1);
    Pull *with = test_pulls(&TREE, bodies, COUNT);
    Pull *without = test_pulls(&TREE, bodies, SOURCES);
    assert_memory_equal(with, without, sizeof(Pull) * SOURCES);
    Pull *none = test_pulls(&TREE, bodies + SOURCES, COUNT - SOURCES);
    assert_true(vec3d_length(none[0].acceleration) == 0);
    free(none);
    free(without);
    free(with);
    free(bodies);
}

static void no_pull_depends_on_how_many_launches_it_takes(void **state) {
    (void)state;
    enum { COUNT = 150 };
    Orbiter *bodies = test_cluster(COUNT, 0);
    bodies[3].mass = 0;
    bodies[9].at = bodies[8].at;
    for (int n = 0; n < 4; n++) {
        Laws laws = n % 2 ? TREE : DIRECT;
        laws.softening = 0.01;
        Pull *at_once = test_pulls(&laws, bodies, COUNT);
        Device *device = test_throng_device(2 * COUNT);
        Gravitation gravitation = gravitation_new(device, &laws, bodies, COUNT);
        gravitation.most_visits = n < 2 ? 1 : 37;
        Pull *pulls = DEVICE_NEW(device, Pull, COUNT);
        gravitation_pull(&gravitation, test_upload(device, bodies, COUNT * sizeof *bodies), pulls);
        Pull *in_legs = test_download(device, pulls, COUNT * sizeof *pulls);
        test_device_close(device);
        assert_memory_equal(at_once, in_legs, COUNT * sizeof *pulls);
        free(in_legs);
        free(at_once);
    }
    free(bodies);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(direct_sums_follow_plummers_law),
        cmocka_unit_test(the_median_error_at_theta_a_half_is_under_three_in_a_thousand),
        cmocka_unit_test(a_flat_disc_is_as_accurate_softened_or_not),
        cmocka_unit_test(a_tree_that_opens_every_cell_is_direct_summation),
        cmocka_unit_test(no_body_pulls_on_itself_at_any_theta),
        cmocka_unit_test(the_tree_works_in_any_units),
        cmocka_unit_test(far_bodies_and_far_clusters_change_neither_error_nor_method),
        cmocka_unit_test(a_close_pair_in_a_wide_cluster_keeps_its_precision),
        cmocka_unit_test(a_heap_of_coincident_bodies_is_one_point),
        cmocka_unit_test(massless_bodies_feel_the_others_and_change_nothing),
        cmocka_unit_test(no_pull_depends_on_how_many_launches_it_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
