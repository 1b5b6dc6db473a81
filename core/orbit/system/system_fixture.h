/* A system for tests, from a preset's text with single quotes and without its braces or its kind.
 */
#pragma once
#include "orbit/system/system.h"

typedef struct {
    Preset preset;
    Charter charter;
    Device *device;
    System *system;
    Totals first;
} TestSystem;

/* It stays where it is opened. */
void test_system_open(TestSystem *test, const char *format, ...) PRINTF_LIKE(2, 3);
void test_system_close(TestSystem *test);

/* Seeks that time, and gives that body. */
Orbiter test_system_body(TestSystem *test, double time, int body);

/* As a share of the first, at the time last sought. */
double test_system_energy_drift(TestSystem *test);

/* From that body to that place. */
double test_distance(Orbiter one, Vec3d at);
