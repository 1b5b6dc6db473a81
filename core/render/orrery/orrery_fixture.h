/* Tiny pictures of a system for tests, from a preset's text as test_system_open takes it. */
#pragma once
#include "orbit/system/system_fixture.h"
#include "render/orrery/orrery.h"

enum { TEST_ORRERY_SIDE = 41, TEST_ORRERY_PIXELS = TEST_ORRERY_SIDE * TEST_ORRERY_SIDE };
enum { TEST_ORRERY_MIDDLE = TEST_ORRERY_PIXELS / 2 };

typedef struct {
    TestSystem world;
    Scene scene;
    Outlook outlook;
    Orrery *orrery;
} TestOrrery;

/* As an EXR has them. */
typedef struct {
    float red[TEST_ORRERY_PIXELS], green[TEST_ORRERY_PIXELS], blue[TEST_ORRERY_PIXELS];
    float depth[TEST_ORRERY_PIXELS], normal[3][TEST_ORRERY_PIXELS], object[TEST_ORRERY_PIXELS];
} TestPlanes;

/* It stays where it is opened. Its film has no glare, and its nights and its sky are black. */
void test_orrery_open(TestOrrery *test, const char *keys);
void test_orrery_close(TestOrrery *test);

void test_orrery_shoot(TestOrrery *test, int frame, TestPlanes *planes);

/* All three, for the first frame. */
void test_orrery_still(TestPlanes *planes, const char *format, ...) PRINTF_LIKE(2, 3);

/* The pixels that show that object. */
int test_planes_count(const TestPlanes *planes, int object);
