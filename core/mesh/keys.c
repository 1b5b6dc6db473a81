/* Finds what is equal by hashing, so the first of each kind stays whatever the table's layout. */
#include "mesh/keys.h"

#include "base/memory.h"
#include "math/hash.h"

#include <stdlib.h>
#include <string.h>

uint32_t *keys_match(MeshKey *keys, size_t count) {
    size_t slots = 16;
    while (slots < count + count / 2) {
        slots *= 2;
    }
    uint32_t *table = memory_new(slots, sizeof *table); /* places, from 1 */
    uint32_t *first = memory_new(count, sizeof *first);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *words = keys[i].words;
        first[i] =
            hash_mix(hash_mix(hash_mix(words[0]) + words[1]) + words[2]) & (uint32_t)(slots - 1);
    }
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&table[first[i + 16 < count ? i + 16 : i]]);
        size_t slot = first[i];
        while (table[slot] && memcmp(&keys[table[slot] - 1], &keys[i], sizeof *keys) != 0) {
            slot = (slot + 1) & (slots - 1);
        }
        table[slot] = table[slot] ? table[slot] : (uint32_t)i + 1;
        first[i] = table[slot] - 1;
    }
    free(table);
    free(keys);
    return first;
}

uint32_t *vectors_match(const Vec3 *vectors, size_t count) {
    MeshKey *keys = memory_new(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        const Vec3 v = vec3_add(vectors[i], vec3_all(0)); /* without the sign of a zero */
        keys[i] = (MeshKey){{float_bits(v.x), float_bits(v.y), float_bits(v.z)}};
    }
    return keys_match(keys, count);
}
