/* Mapbox's Terrain-RGB, Mapzen's Terrarium, and 16 bits in red and green. */
#include "io/packing.h"

#include <strings.h>

const Packing PACKINGS[PACKING_COUNT] = {
    [PACKING_TERRAIN_RGB] = {"terrain-rgb", {true, -10000, -10000 + 0xffffff / 10.0}, 0},
    [PACKING_TERRARIUM] = {"terrarium", {true, -32768, -32768 + 0xffffff / 256.0}, 0},
    [PACKING_RG16] = {"rg16", {false, 0, 0}, 1},
};

const Packing *packing_named(const char *name) {
    for (int i = 0; name && i < PACKING_COUNT; i++) {
        if (strcasecmp(PACKINGS[i].name, name) == 0) {
            return &PACKINGS[i];
        }
    }
    return NULL;
}
