/* The catalogues that a scene and its keyframes name. */
#pragma once
#include "io/stars.h"

enum { SHELF_MOST_NAMES = 256 };

/* Names that are spelt alike may lie in different presets, and so go by their address. */
typedef struct StarShelf {
    struct {
        const char *name;
        const StarCatalog *catalog;
    } entries[SHELF_MOST_NAMES];
    int count;
} StarShelf;

/* NULL stands for procedural stars. The shelf may be NULL too. */
static inline const StarCatalog *star_shelf_find(const StarShelf *shelf, const char *name) {
    for (int i = 0; shelf && i < shelf->count; i++) {
        if (shelf->entries[i].name == name) {
            return shelf->entries[i].catalog;
        }
    }
    return NULL;
}
