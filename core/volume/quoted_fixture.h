/* Presets for tests, written with ' for ". */
#pragma once
#include "stack/preset.h"

/* Parses the preset's draft, as if from a file of that name. */
bool test_quoted_parse(Preset *preset, const char *name, Error *error, const char *format, ...)
    PRINTF_LIKE(4, 5);
