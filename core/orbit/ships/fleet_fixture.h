/* A fleet for tests, among bodies that do not pull on each other. */
#pragma once
#include "orbit/ships/fleet.h"

#define TEST_EARTH_GM 3.986004418e14

/* A ball of that GM, in a system whose G is 1. */
#define TEST_EARTH "'bodies': [{'name': 'earth', 'mass': 3.986004418e14, 'radius': 6.371e6}]"

enum { TEST_FLEET_MOST_BODIES = 4 };

typedef struct {
    Preset preset;
    Roster roster;
    Armada armada;
    Device *device;
    Embodiment embodiment; /* of the first body, if it has a guise */
    const Embodiment *embodiments[TEST_FLEET_MOST_BODIES];
    Surroundings surroundings;
    Impacts impacts;
    Fleet *fleet; /* NULL if the preset is refused */
    double G, asked_time;
    int asked_count;
    Error error;
} TestFleet;

/* From a preset's text, with single quotes and without its braces. G is 1 unless it says otherwise.
 * Bodies keep their velocities, but the first circles the second if there is one. It stays where it
 * is opened. */
void test_fleet_open(TestFleet *test, const char *format, ...) PRINTF_LIKE(2, 3);
void test_fleet_close(TestFleet *test);

FleetState test_fleet_at(TestFleet *test, double time);
Attractor test_fleet_body(const TestFleet *test, int body, double time);

/* Of that kind, in order; fails the test if there are too few. */
const Impact *test_fleet_impact(const TestFleet *test, ImpactKind kind, int index);
int test_fleet_impact_count(const TestFleet *test, ImpactKind kind);

/* Of the parts and the knots, about the origin. `kinetic` is the only energy that it gives. */
Totals test_fleet_totals(TestFleet *test, double time);

double test_apart(Vec3d one, Vec3d other);
