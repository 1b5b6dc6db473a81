/* What must be known of a guise before a job has a device. */
#pragma once
#include "orbit/bodies/guise.h"

/* Sets its mass, its radius, its reach and its centre, on a CPU device of its own. */
bool heft_take(Guise *guise, Error *error);
