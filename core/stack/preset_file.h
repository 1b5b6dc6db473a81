/* The files that a preset reads without naming them itself. */
#pragma once
#include "stack/preset.h"

/* Counts one among its inputs, which no output may replace. */
void preset_file_add(Preset *preset, const char *path);
