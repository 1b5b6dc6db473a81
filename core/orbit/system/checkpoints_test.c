/* Each engine goes on from a checkpoint to the very state that it reaches without one. */
#include "base/digest.h"
#include "base/test.h"
#include "io/logbook_fixture.h"
#include "orbit/system/system_fixture.h"

enum { STARTS = 7 };

#define CRASH                                                                                      \
    "{'mass': 1, 'radius': 0.2}, {'mass': 0.01, 'radius': 0.05, 'orbit': {'a': 2, 'e': 0.5}},"     \
    "{'mass': 0.02, 'radius': 0.1, 'position': [0, 0, 3]},"                                        \
    "{'mass': 0.01, 'radius': 0.1, 'position': [0, 0, -5]}"
#define BELT "{'type': 'belt', 'count': 80, 'a': [0.3, 1], 'e': 0.3}"
#define CLUSTER "{'type': 'plummer', 'count': 260, 'mass': 1, 'radius': 0.04}"
#define WORLD                                                                                      \
    "'G': 1, 'bodies': [{'name': 'world', 'mass': 1e13, 'radius': 1e6, 'spin_period': 1e5}]"

static const char RADAU[] = "'G': 1, 'duration': 40, 'bodies': [" CRASH "]";
static const char SYMPLECTIC[] =
    "'G': 1, 'duration': 20, 'integrator': 'symplectic', 'step': 0.03, 'bodies': [" CRASH "]";
static const char HERMITE[] =
    "'G': 1, 'duration': 40, 'integrator': 'hermite', 'bodies': [" CRASH "," BELT "]";
static const char SWARM[] = "'G': 1, 'duration': 14, 'bodies': [" CRASH "," BELT "]";
static const char THRONG[] = "'G': 1, 'duration': 0.5, 'step': 0.03, 'bodies': [" CLUSTER "]";
static const char TREE[] =
    "'G': 1, 'duration': 0.5, 'step': 0.03, 'gravity': 'tree', 'bodies': [" CLUSTER "]";

/* It falls, bounces on a sprung leg, lies moored with its rope, and then lifts off. */
static const char LANDER[] =
    WORLD ", 'duration': 30, 'ships': [{'name': 'a', 'on': 'world', 'site_deg': [50, 0],"
          "'height': 1, 'parts': [{'name': 'hull', 'mass': 100, 'size': [2, 2, 1]},"
          "{'name': 'mast', 'mass': 5, 'size': [0.3, 0.3, 0.3], 'position': [0, 0, 1]}],"
          "'links': [{'from': 'hull', 'to': 'mast', 'stiffness': 2000, 'damping': 60}],"
          "'burns': [{'start': 26, 'duration': 4, 'force': 1400}]}],"
          "'ropes': [{'from': 'a', 'length': 4, 'knots': 5, 'to_at': [1, 0, 0], 'damping': 1}]";

/* With no body at all: a hit that breaks a link, and a rope that parts. */
static const char WRECK[] =
    "'duration': 12, 'tick': 0.004, 'ships': [{'name': 'a', 'velocity': [2, 0, 0],"
    "'spin_deg': [5, 9, 30], 'parts': [{'name': 'bow', 'mass': 2},"
    "{'name': 'stern', 'mass': 2, 'position': [-1.5, 0, 0]}],"
    "'links': [{'from': 'bow', 'to': 'stern', 'breaking_load': 10}]},"
    "{'name': 'b', 'position': [6, 0.4, 0.2], 'parts': [{'mass': 5}]},"
    "{'name': 'c', 'position': [0, 9, 0], 'velocity': [0, 1, 0], 'parts': [{'mass': 50}]}],"
    "'ropes': [{'from': 'b', 'to': 'c', 'length': 16, 'knots': 5, 'breaking_load': 5}]";

static const char ALL_AT_ONCE[] =
    "'G': 1, 'duration': 14, 'bodies': [" CRASH "," BELT "], 'ships': [{'orbit': {'a': 1.3},"
    "'parts': [{'mass': 1e-9, 'size': [0.02, 0.01, 0.01]}]}]";

static uint64_t fleet_digest(uint64_t digest, const Armada *armada, FleetState fleet) {
    digest = digest_bytes(digest, fleet.parts, (size_t)armada->part_count * sizeof(PartState));
    for (int i = 0; i < armada->knot_count; i++) {
        digest = digest_bytes(digest, &fleet.knots[i], offsetof(KnotState, is_parted));
        digest = digest_join(digest, fleet.knots[i].is_parted);
    }
    return digest;
}

/* Of all that can be asked of it at its duration. */
static uint64_t end_digest(TestSystem *test) {
    const Charter *charter = &test->charter;
    Error error;
    assert_ok(system_seek(test->system, charter->regime.laws.duration, &error), error);
    const Totals totals[] = {system_totals(test->system), system_step_totals(test->system)};
    uint64_t digest = digest_bytes(0, totals, sizeof totals);
    for (int i = 0; i < charter->roster.count; i++) {
        Orbiter body;
        system_read(test->system, i, 1, &body);
        digest = digest_bytes(digest, &body, sizeof body);
    }
    Impacts impacts = system_impacts_new(test->system);
    assert_true(impacts.count > 1);
    for (size_t i = 0; i < impacts.kept.count; i++) {
        const Impact *it = (const Impact *)impacts.kept.items + i;
        const double numbers[] = {it->time, it->kind, it->at.x, it->speed, it->load};
        digest = digest_bytes(digest, numbers, sizeof numbers);
        digest = digest_text(digest_text(digest, it->one), it->other);
    }
    digest = digest_join(digest, (uint64_t)impacts.count);
    impacts_free(&impacts);
    return fleet_digest(digest, &charter->armada, system_fleet(test->system));
}

static uint64_t run_digest(const char *keys, CheckpointStore *store, double *work_ns) {
    TestSystem test;
    test_system_open(&test, "%s", keys);
    system_keep(test.system, store);
    const uint64_t digest = end_digest(&test);
    *work_ns = device_record(test.device).used.work_ns;
    test_system_close(&test);
    return digest;
}

/* Where it is without a step, on its way to that time. It then goes on without checkpoints. */
static double time_recalled(TestSystem *test, CheckpointStore *store, double time) {
    system_keep(test->system, store);
    logbook_recall(system_logbook(test->system), (double)INFINITY, time);
    assert_true(system_logbook(test->system)->is_used);
    system_keep(test->system, NULL);
    return system_time(test->system);
}

static void resumed_equals_uninterrupted(void **state) {
    const char *keys = *state;
    TestShelf shelf = test_shelf_open();
    double whole_ns;
    double rest_ns;
    const uint64_t expected = run_digest(keys, NULL, &whole_ns);
    assert_int_equal(run_digest(keys, shelf.eager, &rest_ns), expected);
    assert_int_equal(run_digest(keys, shelf.reader, &rest_ns), expected);
    assert_true(rest_ns <= 0.5 * whole_ns);

    TestSystem test;
    test_system_open(&test, "%s", keys);
    const double part = test.charter.regime.laws.duration / (STARTS + 1);
    assert_true(time_recalled(&test, shelf.reader, STARTS * part) > 0);
    system_keep(test.system, shelf.eager);
    for (int n = 1; n <= STARTS; n++) {
        assert_true(system_seek(test.system, n * part, &(Error){0}));
    }
    /* Each is loaded over a later state. */
    for (int n = 1; n <= STARTS; n++) {
        assert_between(time_recalled(&test, shelf.reader, n * part), (n - 0.9) * part, n * part);
        assert_int_equal(end_digest(&test), expected);
    }
    test_system_close(&test);
    test_shelf_close(&shelf);
}

typedef struct {
    TestSystem test;
    TestShelf shelf;
    double time;
} Trial;

static void forgery_try(void *context, Forgery forgery) {
    Trial *trial = context;
    System *system = trial->test.system;
    system_seek(system, 0, &(Error){0});
    system_keep(system, trial->shelf.reader);
    logbook_recall(system_logbook(system), 0, trial->time);
    if (system_logbook(system)->is_distrusted) {
        assert_true(system_time(system) == 0);
        return;
    }
    assert_int_not_equal(forgery, FORGE_MISSING);
    system_keep(system, NULL);
    if (system_seek(system, trial->time * 1.001, &(Error){0})) {
        Impacts impacts = system_impacts_new(system);
        impacts_free(&impacts);
    }
}

static void forged_checkpoints_do_no_harm(void **state) {
    Trial trial = {.shelf = test_shelf_open()};
    test_system_open(&trial.test, "%s", (const char *)*state);
    const uint64_t expected = end_digest(&trial.test);
    trial.time = 0.95 * trial.test.charter.regime.laws.duration;
    system_keep(trial.test.system, trial.shelf.eager);
    assert_true(system_seek(trial.test.system, trial.time, &(Error){0}));
    test_shelf_forge(&trial.shelf, forgery_try, &trial);
    system_seek(trial.test.system, 0, &(Error){0});
    system_keep(trial.test.system, NULL);
    assert_int_equal(end_digest(&trial.test), expected);
    test_system_close(&trial.test);
    test_shelf_close(&trial.shelf);
}

#define CASE(law, keys)                                                                            \
    { #law " " #keys, law, NULL, NULL, (void *)(keys) }

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(resumed_equals_uninterrupted, RADAU),
        CASE(resumed_equals_uninterrupted, SYMPLECTIC),
        CASE(resumed_equals_uninterrupted, HERMITE),
        CASE(resumed_equals_uninterrupted, SWARM),
        CASE(resumed_equals_uninterrupted, THRONG),
        CASE(resumed_equals_uninterrupted, TREE),
        CASE(resumed_equals_uninterrupted, LANDER),
        CASE(resumed_equals_uninterrupted, WRECK),
        CASE(resumed_equals_uninterrupted, ALL_AT_ONCE),
        CASE(forged_checkpoints_do_no_harm, HERMITE),
        CASE(forged_checkpoints_do_no_harm, SWARM),
        CASE(forged_checkpoints_do_no_harm, THRONG),
        CASE(forged_checkpoints_do_no_harm, TREE),
        CASE(forged_checkpoints_do_no_harm, LANDER),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
