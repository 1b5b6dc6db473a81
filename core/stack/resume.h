/* The state of a stack after a step, as an entry of the cache. */
#pragma once
#include "stack/cache.h"
#include "stack/preset.h"

/* Makes the preset's next job start from the latest state that the cache has for it, and leave its
 * own there. Call it once all its masks have been read. The preset owns what this makes. */
void preset_resume(Preset *preset, Cache *cache);

/* Looks in that cache anew, if there is one, for a job that starts over. */
void preset_resume_again(const Preset *preset);

/* Waits while another process builds the same terrain for that cache. If none does, others wait for
 * this one until its next evaluation ends. True if it looked anew, so that a plan is out of date.
 */
bool preset_await_builder(const Preset *preset);

/* Whether that spares the layer of this id. */
bool preset_has_cached(const Preset *preset, const char *id);
