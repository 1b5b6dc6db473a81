/* What each type of parameter accepts, for param.c. */
#pragma once
#include "base/param.h"

/* False if `node` is not what param_describe says. */
bool param_convert(const Param *param, cJSON *node, void *value);

/* Sets what a parameter with no fallback has when it is left out. */
void param_leave_unset(const Param *param, void *value);

/* A preset's colours are written in sRGB, from 0 to 1 here, and kept as linear light. */
float light_of_srgb(float level);
