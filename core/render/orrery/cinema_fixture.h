/* A system's camera for tests, from a preset's text as test_system_open takes it. */
#pragma once
#include "orbit/system/system_fixture.h"
#include "render/orrery/cinema.h"

enum { TEST_CINEMA_WIDTH = 320, TEST_CINEMA_HEIGHT = 180 };

typedef struct {
    TestSystem world;
    Scene scene;
    Outlook outlook;
    Cinema *cinema;
    Viewpoint viewpoint; /* of the last frame sought */
} TestCinema;

/* It stays where it is opened. */
void test_cinema_open(TestCinema *test, const char *bodies, const char *scene);
void test_cinema_close(TestCinema *test);

/* The message with which that scene is refused, until the next call. */
const char *test_cinema_refusal(const char *bodies, const char *scene);

void test_cinema_seek(TestCinema *test, int frame);

/* Where a place or a body is on that frame: x and y in pixels, and z its depth. */
Vec3d test_cinema_place(const TestCinema *test, Vec3d at);
Vec3d test_cinema_body(const TestCinema *test, int body);

/* That frame's trails and labels on black, before a wall so far away. The caller frees it. */
Vec3 *test_cinema_draw(TestCinema *test, int frame, float depth, bool is_sharp);
