/* Refuses a generated system that cannot fit in memory before its bodies are made, which for
 * millions takes seconds. */
#pragma once
#include "device/device.h"
#include "stack/draft.h"

/* Whether `device` could take what moving the draft's bodies needs. That is a lower bound, so the
 * job's own plan may still refuse it. What is wrong with the draft is left for its reading. */
bool system_forecast(const Draft *draft, const DeviceOptions *device, Error *error);
