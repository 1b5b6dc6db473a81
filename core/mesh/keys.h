/* Finds which of many things are the same. */
#pragma once
#include "math/vector.h"

#include <stddef.h>

typedef struct {
    uint32_t words[3];
} MeshKey;

/* For each key, the place of the first that equals it. Takes `keys` over; the caller frees these.
 */
uint32_t *keys_match(MeshKey *keys, size_t count);

/* The same for vectors, which stay the caller's. The two zeros are equal. */
uint32_t *vectors_match(const Vec3 *vectors, size_t count);
