/* Takes a preset's text to a fleet, with no system behind it. */
#include "orbit/ships/fleet_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "orbit/ships/rigging.h"
#include "volume/quoted_fixture.h"

enum { TEST_BYTES = 256 << 20 };

Attractor test_fleet_body(const TestFleet *test, int body, double time) {
    const Orbiter *start = &test->roster.bodies[body];
    const Cohort *cohort = roster_cohort(&test->roster, body);
    Attractor attractor = {.body = body,
                           .at = vec3d_step(start->at, start->velocity, time),
                           .velocity = start->velocity,
                           .gm = test->G * start->mass,
                           .radius = start->radius,
                           .axes = cohort_axes(cohort, time),
                           .spin = vec3d_scale(cohort->spin_axis, cohort->spin_rate),
                           .field = test->embodiments[body] ? test->embodiment.host_field : NULL};
    if (body == 0 && test->roster.count > 1) {
        const double radius = start->at.x;
        const double rate = sqrt(test->G * test->roster.bodies[1].mass / radius) / radius;
        const Vec3d out = vec3d(precise_cos(rate * time), precise_sin(rate * time), 0);
        attractor.at = vec3d_scale(out, radius);
        attractor.velocity = vec3d_scale(vec3d(-out.y, out.x, 0), radius * rate);
        attractor.acceleration = vec3d_scale(out, -radius * rate * rate);
    }
    return attractor;
}

static bool bodies_at(void *context, double time, Attractor *attractors, Error *error) {
    (void)error;
    TestFleet *test = context;
    assert_true(time >= test->asked_time);
    test->asked_time = time;
    test->asked_count++;
    for (int i = 0; i < test->roster.count; i++) {
        attractors[i] = test_fleet_body(test, i, time);
    }
    return true;
}

static double number_or(const cJSON *root, const char *key, double otherwise) {
    const cJSON *node = cJSON_GetObjectItem(root, key);
    return node ? node->valuedouble : otherwise;
}

void test_fleet_open(TestFleet *test, const char *format, ...) {
    *test = (TestFleet){0};
    va_list arguments;
    va_start(arguments, format);
    char *keys = text_new_from(format, arguments);
    va_end(arguments);
    assert_ok(test_quoted_parse(&test->preset, "test", &test->error, "{%s}", keys), test->error);
    free(keys);
    const cJSON *root = test->preset.draft.root;
    test->G = number_or(root, "G", 1);
    assert_ok(roster_read(&test->roster, &test->preset, json_member(root, "bodies"), test->G,
                          &test->error),
              test->error);
    assert_in_range(test->roster.count, 0, TEST_FLEET_MOST_BODIES);
    for (int i = 0; i < test->roster.count; i++) {
        test->roster.bodies[i].velocity = test_fleet_body(test, i, 0).velocity;
    }
    if (!armada_read(&test->armada, &test->preset, json_member(root, "ships"),
                     json_member(root, "ropes"), &test->roster, test->G, &test->error)) {
        return;
    }
    test->device = test_device_open(TEST_BYTES);
    if (test->roster.count && test->roster.cohorts->guise) {
        embodiment_begin(&test->embodiment, test->device, test->roster.cohorts->guise);
        test->embodiments[0] = &test->embodiment;
    }
    test->surroundings = (Surroundings){.count = test->roster.count,
                                        .at = bodies_at,
                                        .context = test,
                                        .embodiments = test->embodiments,
                                        .roster = &test->roster};
    test->fleet = fleet_begin(test->device, &test->armada, &test->surroundings,
                              number_or(root, "tick", (double)NAN), &test->impacts);
}

void test_fleet_close(TestFleet *test) {
    if (test->fleet) {
        fleet_end(test->fleet);
        if (test->embodiments[0]) {
            embodiment_end(&test->embodiment);
        }
        test_device_close(test->device);
    }
    impacts_free(&test->impacts);
    armada_free(&test->armada);
    roster_free(&test->roster);
    preset_free(&test->preset);
}

FleetState test_fleet_at(TestFleet *test, double time) {
    assert_ok(test->fleet && fleet_seek(test->fleet, time, &test->error), test->error);
    return fleet_state(test->fleet);
}

const Impact *test_fleet_impact(const TestFleet *test, ImpactKind kind, int index) {
    const Impact *kept = test->impacts.kept.items;
    for (size_t i = 0; i < test->impacts.kept.count; i++) {
        if (kept[i].kind == kind && index-- == 0) {
            return &kept[i];
        }
    }
    fail_msg("there are too few impacts of kind %d", (int)kind);
    abort();
}

int test_fleet_impact_count(const TestFleet *test, ImpactKind kind) {
    const Impact *kept = test->impacts.kept.items;
    int count = 0;
    for (size_t i = 0; i < test->impacts.kept.count; i++) {
        count += kept[i].kind == kind;
    }
    return count;
}

static void totals_add_point(Totals *totals, double mass, Vec3d at, Vec3d velocity) {
    const Vec3d angular = vec3d_cross(at, velocity);
    totals->kinetic += 0.5 * mass * vec3d_dot(velocity, velocity);
    totals->momentum = vec3d_step(totals->momentum, velocity, mass);
    totals->angular_momentum = vec3d_step(totals->angular_momentum, angular, mass);
    totals->momentum_size += mass * vec3d_length(velocity);
    totals->angular_size += mass * vec3d_length(angular);
}

Totals test_fleet_totals(TestFleet *test, double time) {
    const FleetState state = test_fleet_at(test, time);
    Totals totals = {0};
    for (int i = 0; i < test->armada.part_count; i++) {
        const PartState *part = &state.parts[i];
        const double mass = test->armada.parts[i].mass;
        const ConvexMass spread = convex_mass(&test->armada.parts[i].shape);
        const Basis tensor = {spread.inertia[0], spread.inertia[1], spread.inertia[2]};
        const Vec3d arm = basis_out_of(&part->axes, spread.center);
        const Vec3d own =
            basis_out_of(&part->axes, basis_into(&tensor, basis_into(&part->axes, part->spin)));
        totals_add_point(&totals, mass, vec3d_add(part->at, arm),
                         vec3d_add(part->velocity, vec3d_cross(part->spin, arm)));
        totals.kinetic += 0.5 * mass * vec3d_dot(own, part->spin);
        totals.angular_momentum = vec3d_step(totals.angular_momentum, own, mass);
        totals.angular_size += mass * vec3d_length(own);
    }
    for (int i = 0; i < test->armada.tether_count; i++) {
        const Tether *tether = &test->armada.tethers[i];
        const Cordage *cordage = &test->armada.rigging->cordages[i];
        const int count =
            tether->knot_count - 1 - (cordage->ends[1].part >= 0 || cordage->ends[1].body >= 0);
        for (int k = 1; k <= count; k++) {
            const KnotState *knot = &state.knots[tether->first_knot + k];
            totals_add_point(&totals, cordage->mass / count, knot->at, knot->velocity);
        }
    }
    return totals;
}

double test_apart(Vec3d one, Vec3d other) {
    return sqrt(vec3d_chord2(one, other));
}
