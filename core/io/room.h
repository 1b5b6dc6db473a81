/* Whether what a file's header promises can be held. */
#pragma once
#include "base/error.h"

#include <stddef.h>

/* Refuses samples of so many bytes, before they are allocated, if the memory is not free. */
bool samples_room_check(size_t bytes, const char *advice, Error *error);
