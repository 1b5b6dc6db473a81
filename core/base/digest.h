/* 64-bit digests that tell whether something has changed. Each function adds to one made so far. */
#pragma once
#include "base/json.h"

#include <stdint.h>

uint64_t digest_bytes(uint64_t digest, const void *data, size_t size);
uint64_t digest_text(uint64_t digest, const char *text);
uint64_t digest_join(uint64_t digest, uint64_t other);

/* Of the values alone: the order of keys and the spelling of numbers do not count. Nor do the
 * members of `node` itself that `ignored` lists, up to a NULL. */
uint64_t digest_json(uint64_t digest, const cJSON *node, const char *const *ignored);

/* As 16 hexadecimal digits. Returns `text`. */
enum { DIGEST_TEXT_SIZE = 17 };
const char *digest_print(char text[DIGEST_TEXT_SIZE], uint64_t digest);
