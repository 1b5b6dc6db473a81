/* Union and find, with path halving. */
#include "mesh/forest.h"

#include "base/memory.h"

#include <stdlib.h>

Forest forest_new(size_t count) {
    const Forest forest = {memory_new(count, sizeof(uint32_t)), memory_new(count, sizeof(bool))};
    for (uint32_t i = 0; i < count; i++) {
        forest.parents[i] = i;
    }
    return forest;
}

void forest_free(const Forest *forest) {
    free(forest->parents);
    free(forest->is_turned);
}

/* Flips `is_turned` if the item is turned from its root. */
static uint32_t root_climb(const Forest *forest, uint32_t item, bool *is_turned) {
    while (forest->parents[item] != item) {
        const uint32_t parent = forest->parents[item];
        forest->is_turned[item] ^= forest->is_turned[parent];
        forest->parents[item] = forest->parents[parent];
        *is_turned ^= forest->is_turned[item];
        item = forest->parents[item];
    }
    return item;
}

uint32_t forest_root(const Forest *forest, uint32_t item) {
    bool is_turned = false;
    return root_climb(forest, item, &is_turned);
}

bool forest_is_turned(const Forest *forest, uint32_t item) {
    bool is_turned = false;
    root_climb(forest, item, &is_turned);
    return is_turned;
}

bool forest_join(const Forest *forest, uint32_t a, uint32_t b, bool is_turned) {
    a = root_climb(forest, a, &is_turned);
    b = root_climb(forest, b, &is_turned);
    if (a != b) {
        forest->parents[a < b ? b : a] = a < b ? a : b;
        forest->is_turned[a < b ? b : a] = is_turned;
    }
    return a != b || !is_turned;
}
