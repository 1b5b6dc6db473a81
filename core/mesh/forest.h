/* Disjoint sets of numbered items, each known by its least. An item may also be turned from the
 * others, as a triangle is that is wound the other way. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t *parents;
    bool *is_turned; /* from the parent */
} Forest;

/* Each item starts in a set of its own. */
Forest forest_new(size_t count);
void forest_free(const Forest *forest);

uint32_t forest_root(const Forest *forest, uint32_t item);
/* From its root. */
bool forest_is_turned(const Forest *forest, uint32_t item);

/* False if they are joined already, and the other way round. */
bool forest_join(const Forest *forest, uint32_t a, uint32_t b, bool is_turned);
