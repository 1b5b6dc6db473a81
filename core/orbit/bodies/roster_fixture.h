/* A roster for tests, with the preset that owns it. */
#pragma once
#include "orbit/bodies/roster.h"

typedef struct {
    Preset preset;
    Roster roster;
    bool is_read;
    Error error;
} TestRoster;

/* `text` is a preset called in/system.json, with single quotes, of which only G, the seed and the
 * bodies are read; G is 1 unless it says. `assignment` is as for --set, or NULL. */
void test_roster_try(TestRoster *test, const char *text, const char *assignment);

/* The same, but the test fails if it is refused. */
void test_roster_read(TestRoster *test, const char *text);

void test_roster_free(TestRoster *test);

const Orbiter *test_roster_body(const TestRoster *test, const char *name);

void assert_roster_refused(const char *text, const char *reason);
void assert_vector_near(Vec3d seen, Vec3d wanted, double tolerance);
