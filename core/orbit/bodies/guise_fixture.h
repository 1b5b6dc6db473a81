/* A guise for tests, with the preset that owns it. */
#pragma once
#include "orbit/bodies/guise.h"

typedef struct {
    Preset owner;
    Guise *guise; /* NULL if it is refused */
    Error error;
} TestGuise;

/* `value` is JSON with single quotes. The owner is called in/system.json. */
TestGuise test_guise_load(GuiseKind kind, const char *value);
void test_guise_free(TestGuise *test);
