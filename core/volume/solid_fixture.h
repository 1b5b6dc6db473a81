/* A sculpture for tests, on the host. */
#pragma once
#include "volume/volume_fixture.h"

typedef struct {
    TestVolume test;
    Sculpture sculpture;
    Cuboid region; /* the bounds of its matter, or the grid */
} TestSolid;

/* From the keys of a preset, without their braces. */
TestSolid *test_solid_new(const char *format, ...) PRINTF_LIKE(1, 2);
void test_solid_free(TestSolid *solid);

/* Seeded points: in and round its region, a unit vector, and on its surface. */
Vec3 test_solid_point(const TestSolid *solid, int number);
Vec3 test_bearing(int number);
Vec3 test_solid_surface(const TestSolid *solid, int number);
